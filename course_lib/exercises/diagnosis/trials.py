"""Running altered code, which may never end or may fill the memory, so that it does no harm."""

import ast
import math
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from ..running import can_stop, watched
from .allowed import SIZED
from .mutations import edited

_SECONDS_FOR_A_CALL = 0.05  # an altered loop may never end
_MOST_VALUES = 4000  # in a variable: an altered loop may square its size at every pass
_LARGEST_SIZE, _DEEPEST = 10_000, 20
FILE = "<altered>"


class Trial(NamedTuple):
    """A case, its right result, and the test of any other."""

    case: tuple[Any, ...]
    wanted: Any
    passes: Callable[[Any], bool]


class _RunsAway(BaseException):
    pass


def compiled(functions: Sequence[ast.FunctionDef], names: dict[str, Any]) -> Any:
    """The first of these functions, with a check on each size that it asks for.

    One call such as `np.arange(10**10)` can fill the memory before any trace function sees it.
    """
    module, names = ast.Module(list(functions), []), names | {"_modest": _modest}
    names["print"] = lambda *_, **__: None
    with edited([edit for node in ast.walk(module) for edit in _checks(node)]):
        exec(compile(module, FILE, "exec"), names)
    return names[functions[0].name]


def _checks(node: ast.AST) -> list[tuple[ast.AST, str, Any]]:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments) if name in SIZED:
            named = [(each, "value", _checked(each.value)) for each in node.keywords]
            return [(node, "args", list(map(_checked, arguments))), *named]
        case ast.BinOp(_, ast.Pow(), right) | ast.BinOp(ast.List() | ast.Constant(str()), _, right):
            return [(node, "right", _checked(right))]
        case ast.BinOp(left, ast.Mult(), ast.List()):
            return [(node, "left", _checked(left))]
    return []


def _checked(size: ast.expr) -> ast.expr:
    if isinstance(size, ast.Constant | ast.Starred):
        return size
    name = ast.copy_location(ast.Name("_modest", ast.Load()), size)
    return ast.copy_location(ast.Call(name, [size], []), size)


def _modest(value: Any) -> Any:
    """A tiny number may be the step of a range, and an array's entries may be counted in bins."""
    is_modest: Any
    if isinstance(value, int | float | np.integer | np.floating):
        is_modest = not value or 1 / _LARGEST_SIZE <= math.fabs(value) <= _LARGEST_SIZE
    elif isinstance(value, tuple):
        is_modest = math.prod(n for n in value if isinstance(n, int | np.integer)) <= 10**6
    else:
        is_whole = isinstance(value, np.ndarray) and value.dtype.kind in "iu"
        is_modest = not is_whole or value.max(initial=0) <= _LARGEST_SIZE
    if not is_modest:
        raise _RunsAway
    return value


class Runner:
    """Nothing runs after the `deadline`. To run `quietly` is to take NumPy's warnings for errors,
    so that no repair passes by way of a `nan`.
    """

    def __init__(self, quietly: bool, deadline: float = math.inf) -> None:
        self._quietly, self._deadline, self._stop = quietly, deadline, 0.0

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def result(self, function: Callable[..., Any], trial: Trial) -> Any:
        """None if it raises an error, or runs away."""
        self._stop = min(time.monotonic() + _SECONDS_FOR_A_CALL, self._deadline)
        earlier = sys.gettrace()
        arguments = [a.copy() if isinstance(a, np.ndarray) else deepcopy(a) for a in trial.case]
        sys.settrace(self._watch)
        try:
            with np.errstate(all="raise" if self._quietly else "ignore", under="ignore"):
                result = function(*arguments)
            result = list(result) if isinstance(result, Iterator) else result
            return None if isinstance(result, list | tuple) and _is_huge(result) else result
        except (Exception, _RunsAway):
            return None
        finally:
            sys.settrace(earlier)

    def _watch(self, frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code.co_filename != FILE:
            return None
        if can_stop(frame, event) and (
            time.monotonic() > self._stop or any(map(_is_huge, frame.f_locals.values()))
        ):
            raise _RunsAway
        return watched(frame, self._watch)


def _is_huge(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.size > _MOST_VALUES
    if isinstance(value, list | tuple | str):
        return len(value) > _MOST_VALUES or _is_tangled(value)
    return isinstance(value, int | np.integer) and not -(10**7) < value < 10**7


def _is_tangled(value: Any) -> bool:
    """NumPy takes minutes to give up on a list that holds itself, or is nested as deeply."""
    level = [value]
    for _ in range(_DEEPEST):
        level = [part for each in level for part in each if isinstance(part, list | tuple)]
        if not level or len(level) > _MOST_VALUES:
            break
    return bool(level)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Altered code warns of much, and may draw on NumPy's shared random numbers."""
    state = np.random.get_state()  # noqa: NPY002
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            yield
        finally:
            np.random.set_state(state)  # noqa: NPY002
