"""Finding the step at which a learner's values part from those of a right version.

A step is to blame if all that it reads is right, and if every case passes once it is made to give
what some step of the right version gives.
"""

import ast
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from ..comparing import same
from .code import Code, is_a_value, quoted
from .trials import Runner, Trial, compiled

_MOST_NOTES = 3000  # in one call
_STEPS = (ast.Call, ast.BinOp, ast.List, ast.Subscript, ast.Compare, ast.IfExp, ast.ListComp)
_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Return)

Values = dict[int, list[Any]]  # for each step, what it gave each time


class _Watched(ast.NodeTransformer):
    """A function whose every step notes its value. One step may be made to give other values."""

    def __init__(self, functions: Sequence[ast.FunctionDef], names: dict[str, Any]) -> None:
        self.steps: list[Any] = []
        module = ast.Module(list(functions), [])
        copied = deepcopy(module)
        self._originals = {id(a): b for a, b in zip(ast.walk(copied), ast.walk(module))}
        self._wanted = {
            id(child)
            for parent in ast.walk(copied)
            for field, value in ast.iter_fields(parent)
            for child in (value if isinstance(value, list) else [value])
            if is_a_value(child, parent, field)
            and not isinstance(child, ast.Slice | ast.Tuple | ast.Starred | ast.Constant)
        }
        self.values: Values = defaultdict(list)
        self._step, self._given, self._count = -1, list[Any](), 0
        noting = ast.fix_missing_locations(self.visit(copied))
        self.function = compiled(noting.body, names | {"_note": self._note})

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        if id(node) not in self._wanted:
            return node
        self.steps.append(self._originals[id(node)])
        return ast.Call(
            ast.Name("_note", ast.Load()), [ast.Constant(len(self.steps) - 1), node], []
        )

    def run(self, runner: Runner, trial: Trial, step: int = -1, given: Sequence[Any] = ()) -> bool:
        """Does it pass, if that step gives those values in turn?"""
        self.values, self._step, self._given, self._count = defaultdict(list), step, list(given), 0
        result = runner.result(self.function, trial)
        return result is not None and len(self.values[step]) == len(given) and trial.passes(result)

    def _note(self, step: int, value: Any) -> Any:
        self._count += 1
        if self._count > _MOST_NOTES:
            raise OverflowError
        if step == self._step:
            value = _copy(self._given[len(self.values[step])])
        self.values[step].append(_copy(value))
        return value


def first_wrong_step(code: Code, model: Code, trials: Sequence[Trial], runner: Runner) -> str:
    """Words for the smallest step that is to blame, unless that is the whole of the answer."""
    ours, theirs = _Watched(model.functions, model.names), _Watched(code.functions, code.names)
    right = [(trial, ours.values) for trial in trials[:12] if ours.run(runner, trial)]
    if len(right) < 2 or right[0][0] is not trials[0]:
        return ""
    given = {argument.arg for argument in model.functions[0].args.args}
    made = [i for i, node in enumerate(ours.steps) if getattr(node, "id", "") not in given]
    sources = [i for i, node in enumerate(ours.steps) if not isinstance(node, ast.Name)]
    result, unaided = runner.result(theirs.function, trials[0]), []
    for trial, values in right[:4]:
        theirs.run(runner, trial)
        unaided.append((theirs.values, {i: values[i] for i in made}))
    steps = [
        (i, node)
        for i, node in enumerate(theirs.steps)
        if isinstance(node, _STEPS) and not _is_right(i, unaided)
    ]
    whole = [s.value for f in code.functions for s in ast.walk(f) if isinstance(s, _STATEMENTS)]
    own, wanted = unaided[0][0], right[0][1]
    answers = {i for i in sources if _ends_as(wanted[i], trials[0].wanted)}
    for step, node in sorted(steps, key=lambda pair: len(list(ast.walk(pair[1])))):
        is_returned = _ends_as(own[step], result)
        for source in sources:
            if runner.is_late:
                return ""
            # A value with fewer axes would stand in for a reduction that belongs further out.
            if node not in whole and _axes(own[step]) > _axes(wanted[source]):
                continue
            # The whole right answer, put in at an early step, may simply be handed on.
            if source in answers and not is_returned:
                continue
            seen = []
            for trial, values in right:
                if not theirs.run(runner, trial, step, values[source]):
                    break
                seen.append((theirs.values, {i: values[i] for i in made}))
            if len(seen) == len(right) and (words := _blame(code, theirs.steps, node, seen)):
                return words
    return ""


def _ends_as(values: list[Any], result: Any) -> bool:
    return bool(values) and _equal(values[-1], result)


def _axes(values: list[Any]) -> int:
    return values[0].ndim if values and isinstance(values[0], np.ndarray) else 0


def _blame(code: Code, steps: list[Any], node: Any, seen: list[tuple[Values, Values]]) -> str:
    made = {
        n.id
        for f in code.functions
        for n in ast.walk(f)
        if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    inside = [part for part in ast.walk(node) if part is not node and part in steps]
    variables = [part for part in inside if isinstance(part, ast.Name) and part.id in made]
    if not all(_is_right(steps.index(part), seen[:4]) for part in variables):
        return ""
    worked = [p for p in inside if isinstance(p, ast.BinOp | ast.Call) and p in _operands(node)]
    sound = [p for p in worked if _is_always_right(steps.index(p), seen)]
    answer = code.functions[0]
    is_all = any(isinstance(s, ast.Return) and s.value is node for s in ast.walk(answer))
    if is_all and not (sound or variables):
        return ""
    within = f" Within it, {quoted(sound[0])} is as in our solution." if sound else ""
    return (
        f"Look at {code.where(node)}. {quoted(node)} does not give what is needed there: with the "
        f"right value in its place, every case would pass.{within}"
    )


def _operands(node: ast.AST) -> list[ast.AST]:
    """What it works on directly, which for a method is the object."""
    return [*ast.iter_child_nodes(node), getattr(getattr(node, "func", None), "value", node)]


def _is_always_right(step: int, seen: list[tuple[Values, Values]]) -> bool:
    """Does one step of the right version give all the same values, in every run?"""
    return any(
        all(
            len(theirs[step]) == len(model[i]) and all(map(_equal, theirs[step], model[i]))
            for theirs, model in seen
        )
        for i in seen[0][1]
    )


def _is_right(step: int, seen: list[tuple[Values, Values]]) -> bool:
    """In each run, are the step's first values among those that the right version has?"""
    return all(
        any(_equal(value, other) for others in model.values() for other in others)
        for theirs, model in seen
        for value in theirs[step][:2]
    )


def _equal(value: Any, other: Any) -> bool:
    return callable(other) if callable(value) else same(value, other)


def _copy(value: Any) -> Any:
    return deepcopy(value) if isinstance(value, np.ndarray | list | dict | set) else value
