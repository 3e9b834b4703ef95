"""Calling a learner's function so that whatever it does comes back as a report.

This guards against slips, such as an endless loop. It is not a sandbox.
"""

import inspect
import linecache
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from io import StringIO
from types import FrameType
from typing import Any

import numpy as np

SECONDS = 8.0  # for one call
MAX_PRINTED = 1500


@dataclass(frozen=True)
class Outcome:
    """What one call did. `arguments` are the function's own copies, as it left them."""

    value: Any = None
    arguments: tuple[Any, ...] = ()
    printed: str = ""
    error: str = ""
    line: str = ""
    unwritten: str = ""  # the function that raised NotImplementedError
    stopped: bool = False  # for running too long, or for calling what is forbidden
    warning: str = ""  # NumPy's first complaint about the arithmetic


class _Stop(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


class _Printed(StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


def attempt(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    forbidden: Sequence[Callable[..., Any]] = (),
    seconds: float | None = None,
) -> Outcome:
    """Call `function` on copies of `arguments`, with warnings held back and a limit on time."""
    seconds = seconds or SECONDS
    banned = {inspect.unwrap(f).__code__: f.__qualname__ for f in forbidden}
    home = getattr(function, "__globals__", None)
    copies, printed = deepcopy(arguments), _Printed()
    deadline, earlier_trace = time.monotonic() + seconds, sys.gettrace()

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if event == "call" and frame.f_code in banned:
            name = banned[frame.f_code]
            raise _Stop(f"It calls `{name}`, which does the very thing that you are to write.")
        if time.monotonic() > deadline:
            raise _Stop(f"It was still running after {seconds:g} s. Can every loop end?")
        return watch if home is None or frame.f_globals is home else None

    try:
        with (
            warnings.catch_warnings(record=True, action="default") as caught,
            np.errstate(all="warn", under="ignore"),
            redirect_stdout(printed),
        ):
            sys.settrace(watch)
            try:
                value = function(*copies)
                value = list(value) if isinstance(value, Iterator) else value
            finally:
                sys.settrace(earlier_trace)
    except (Exception, SystemExit, _Stop) as error:
        frames = list(traceback.walk_tb(error.__traceback__))
        own = [(frame.f_code, number) for frame, number in frames if frame.f_globals is home]
        stopped, line = isinstance(error, _Stop), ""
        if own:
            code, number = own[-1]
            text = linecache.getline(code.co_filename, number).strip()
            line = f"line {number}, in {code.co_name}:  {text}"
        unwritten = frames[-1][0].f_code.co_name if isinstance(error, NotImplementedError) else ""
        message = str(error) if stopped else f"{type(error).__name__}: {error}"
        return Outcome(None, copies, printed.getvalue(), message, line, unwritten, stopped)
    arithmetic = (str(w.message) for w in caught or () if w.category is RuntimeWarning)
    return Outcome(value, copies, printed.getvalue(), warning=next(arithmetic, ""))
