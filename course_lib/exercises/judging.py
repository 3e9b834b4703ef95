"""Deciding whether an attempt is right and, if it is not, what the mistake is."""

import ast
import inspect
import linecache
import pprint
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from .catalogue import worked_solution
from .cells import STUB
from .comparing import same
from .diagnosis.code import definition
from .diagnosis.fresh import Case
from .diagnosis.inquiry import Cause, Inquiry, test_of
from .diagnosis.slips import unset_entries
from .exercise import Exercise
from .integers import failing_case
from .running import Outcome, attempt

Status = Literal["not attempted", "right", "wrong"]


@dataclass(frozen=True)
class Verdict:
    """`evidence` is labelled text about the smallest failing case."""

    status: Status
    diagnosis: str = ""
    evidence: tuple[tuple[str, str], ...] = ()
    stopped: bool = False  # for running too long, or for calling what is forbidden
    cause: Cause = "none"  # how much the diagnosis tells


def judge(exercise: Exercise, function: Callable[..., Any], searching: bool = True) -> Verdict:
    """Try `function` on the exercise's cases. `searching` for a slip may take two seconds."""
    if not callable(function):
        return _mistake("Give `check` the function itself, with no brackets after it.")
    cases = list(exercise.cases())
    if complaint := _wrong_signature(function, exercise, cases[0]):
        return _mistake(complaint)
    outcomes: list[Outcome] = []
    for case in cases:
        outcomes.append(outcome := attempt(function, case, exercise.forbidden))
        if outcome.unwritten:
            return _unwritten(exercise, function, outcome)
        if outcome.stopped:
            evidence = _evidence(exercise, case, outcome, None)
            return Verdict("wrong", outcome.error, evidence, stopped=True, cause="mistake")
    expected = [_trusted(exercise.reference, case) for case in cases]
    for place, (case, outcome, wanted) in enumerate(zip(cases, outcomes, expected)):
        if outcome.error or not test_of(exercise, case, wanted)(outcome.value):
            evidence = _evidence(exercise, case, outcome, wanted)
            inquiry = Inquiry(exercise, function, cases, outcomes, expected, place)
            cause, diagnosis = inquiry.diagnosis(searching)
            return Verdict("wrong", diagnosis.strip(), evidence, cause=cause)
    if complaint := _ignored_seed(exercise, function, cases[-1], outcomes[-1]):
        return _mistake(complaint)
    tree = definition(function.__code__) if inspect.isfunction(function) else None
    if tree and (complaint := unset_entries(tree)):
        return _mistake(complaint)
    slips = {
        "arguments unchanged": _changed_input(exercise, cases, outcomes),
        "no warnings": _warning(outcomes),
    }
    if broken := next(filter(None, map(slips.get, exercise.rules)), ""):
        return _mistake(f"The results are right, but {broken}")
    if "whole numbers" in exercise.rules and (whole := failing_case(exercise, function, cases)):
        return judge(replace(exercise, cases=lambda: [whole], mistakes=(), rules=()), function)
    remark = next(filter(None, slips.values()), "")
    return Verdict("right", remark and f"One thing to mend: {remark}")


def _mistake(diagnosis: str) -> Verdict:
    return Verdict("wrong", diagnosis, cause="mistake")


def _unwritten(exercise: Exercise, function: Callable[..., Any], outcome: Outcome) -> Verdict:
    """For a function that raised NotImplementedError, which may be left over beside an answer."""
    assert outcome.raised
    frame, line = list(traceback.walk_tb(outcome.raised.__traceback__))[-1]
    tree = definition(frame.f_code)
    is_stub = linecache.getline(frame.f_code.co_filename, line).strip().startswith(STUB[-1])
    if is_stub and tree and len(tree.body) > 1 + bool(ast.get_docstring(tree)):
        words = (
            f"Line {line} of `{tree.name}` still says `raise NotImplementedError`, and it "
            "stops there. Your code should take the place of that line."
        )
        is_marked = linecache.getline(frame.f_code.co_filename, line - 1).strip() == STUB[0]
        is_given = is_marked and _has_only_given_lines(exercise, tree)
        return Verdict("not attempted", words) if is_given else _mistake(words)
    is_helper = outcome.unwritten != getattr(function, "__name__", outcome.unwritten)
    return Verdict("not attempted", f"Write `{outcome.unwritten}` first." if is_helper else "")


def _has_only_given_lines(exercise: Exercise, tree: ast.FunctionDef) -> bool:
    """A stub may come with some of the solution's lines around it."""
    solution = worked_solution(exercise)
    whole = solution and definition(solution.__code__)
    own, right = ({*map(str.strip, ast.unparse(t).splitlines())} for t in (tree, whole or tree))
    return bool(whole) and own - {STUB[1]} < right


def _ignored_seed(
    exercise: Exercise, function: Callable[..., Any], case: Case, first: Outcome
) -> str:
    if "seed" not in (names := _parameters(exercise)):
        return ""
    if not same(attempt(function, case).value, first.value):
        return "The same `seed` must give the same result every time."
    place = names.index("seed")
    others = [(*case[:place], case[place] + step, *case[place + 1 :]) for step in (1, 2, 3)]

    def varies(version: Callable[..., Any]) -> bool:
        return not all(
            same(attempt(version, c).value, attempt(version, case).value) for c in others
        )

    if exercise.computes and varies(exercise.reference) and not varies(function):
        return "It gives the same result whatever the `seed`. Make your generator from `seed`."
    return ""


def _trusted(reference: Callable[..., Any], case: Case) -> Any:
    outcome = attempt(reference, case, seconds=np.inf)
    if outcome.error:
        raise ValueError(f"The exercise's own reference fails on a case. {outcome.error}")
    return outcome.value


def _parameters(exercise: Exercise) -> list[str]:
    return list(inspect.signature(exercise.reference).parameters)


def _wrong_signature(function: Callable[..., Any], exercise: Exercise, case: Case) -> str:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return f"It should take the arguments `({', '.join(_parameters(exercise))})`."
    except ValueError:  # a built-in function may not say what it takes
        pass
    return ""


def _changed_input(exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> str:
    for case, outcome in zip(cases, outcomes):
        for name, before, after in zip(_parameters(exercise), case, outcome.arguments):
            if isinstance(before, np.ndarray | list | dict) and not same(after, before, 0, 0):
                return f"it changes the caller's `{name}`. Work on a copy."
    return ""


def _warning(outcomes: Sequence[Outcome]) -> str:
    warning = next(filter(None, (outcome.warning for outcome in outcomes)), "")
    return warning and (
        f"on the way, NumPy warns of `{warning}`. Keep the troublesome values out of that step. "
        "An expression is worked out for every entry, even inside `np.where`."
    )


def _evidence(
    exercise: Exercise, case: Case, outcome: Outcome, wanted: Any
) -> tuple[tuple[str, str], ...]:
    rows = [(name, _text(value)) for name, value in zip(_parameters(exercise), case)]
    if outcome.error:
        rows += [("Error", "" if outcome.stopped else outcome.error), ("At", outcome.line)]
    else:
        rows.append(("Yours", _text(outcome.value)))
        if exercise.view:
            yours, right = (attempt(exercise.view, (v, *case)) for v in (outcome.value, wanted))
            found = "not the form that the task asks for" if yours.error else _text(yours.value)
            rows += [("Yours has", found), ("Should have", _text(right.value))]
        else:
            rows.append(("Expected", _text(wanted)))
    rows.append(("It printed", outcome.printed.rstrip()))
    return tuple((label, text[:3000]) for label, text in rows if text)


def _text(value: Any) -> str:
    with np.printoptions(precision=7, threshold=400, edgeitems=3, linewidth=70, legacy="1.25"):
        if isinstance(value, np.ndarray):
            return np.array2string(value, separator=", ")
        if inspect.isfunction(value):
            return f"the function {value.__name__}"
        if isinstance(value, float):
            return f"{value:.10g}"
        return pprint.pformat(value, width=70, compact=True, sort_dicts=False)
