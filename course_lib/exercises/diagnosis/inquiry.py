"""Putting the ways of diagnosing in order, from the one that says most."""

import inspect
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

import numpy as np

from ..catalogue import worked_solution
from ..comparing import same
from ..exercise import Exercise
from ..running import Outcome, attempt
from . import errors, fresh, slips
from .code import Code
from .fresh import Case
from .repairs import Search
from .symptoms import common_factor, first_difference, symptom
from .trials import Runner, Trial, compiled, undisturbed
from .values import first_wrong_step

Cause = Literal["mistake", "line", "symptom", "none"]
# From the start of a diagnosis, when each part must end.
SECONDS = {"known mistakes": 1.0, "repairs": 1.7, "values": 2.4}
_SECONDS = 0.2  # for a call on a fresh input


def test_of(exercise: Exercise, case: Case, wanted: Any) -> Callable[[Any], bool]:
    """The test of whether a result for this case is as good as the `wanted` one."""

    def seen(value: Any) -> Any:
        return attempt(exercise.view, (value, *case)).value if exercise.view else value

    if (right := seen(wanted)) is None and exercise.view:
        raise ValueError("The exercise's view fails on its own reference's result.")
    return lambda value: same(seen(value), right, exercise.rtol, exercise.atol)


class Inquiry:
    """Into a function whose `outcomes` first differ from the `expected` at the place `failing`."""

    def __init__(
        self,
        exercise: Exercise,
        function: Callable[..., Any],
        cases: Sequence[Case],
        outcomes: Sequence[Outcome],
        expected: Sequence[Any],
        failing: int,
    ) -> None:
        self.exercise, self.function, self._start = exercise, function, time.monotonic()
        self.cases, self.outcomes, self.expected = cases, outcomes, expected
        self.case, self.outcome, self.wanted = cases[failing], outcomes[failing], expected[failing]

    def diagnosis(self, searching: bool) -> tuple[Cause, str]:
        """Without `searching`, only known mistakes and symptoms are looked for."""
        if words := self._known_mistake(searching) or self._uphill():
            return "mistake", words
        with suppress(Exception):  # code that is too odd to take apart must still get its verdict
            if searching and (found := self._from_the_code()):
                return found
        if self.outcome.error:
            return "none", "It stops with an error."
        if words := self._symptom() or first_difference(
            self.outcome.value, self.wanted, self.exercise
        ):
            return "symptom", words
        return "none", "Work this case through on paper, and see where your code goes another way."

    def _from_the_code(self) -> tuple[Cause, str] | None:
        if not self.code.functions:
            return None
        if words := self._truncation() or self._certain_slip():
            return "mistake", words
        words = " ".join(filter(None, [self._error(), self._search()]))
        if not (words := words or next(slips.likely_slips(self.code), "")):
            return None
        return "line", words if self.outcome.error else f"{self._symptom()} {words}"

    @cached_property
    def code(self) -> Code:
        return Code(self.function)

    @cached_property
    def fresh(self) -> list[tuple[Case, Any]]:
        """New cases that the reference takes in its stride, each with its result."""
        if not self.exercise.computes:
            return []
        cases = self._in_time(fresh.like(self.cases[:6]))
        return [(c, o.value) for c in cases if (o := fresh.solved(self.exercise, c, _SECONDS))]

    def _in_time(self, cases: Iterable[Case]) -> Iterator[Case]:
        end = self._start + SECONDS["known mistakes"]
        return takewhile(lambda _: time.monotonic() < end, cases)

    def _known_mistake(self, confirming: bool) -> str:
        """The diagnosis of a wrong version that behaves like the learner's, on fresh inputs too."""
        known = [
            (text, version, [attempt(version, case) for case in self.cases])
            for text, version in self.exercise.mistakes
        ]
        matches = [(t, v) for t, v, results in known if self._alike(self.outcomes, results)]
        seeing: Callable[..., Any] = lambda _, results: results  # noqa: E731
        if not matches and self._properties_tell():
            seeing = self._viewed
            seen = seeing(self.cases, self.outcomes)
            matches = [(t, v) for t, v, r in known if self._alike(seen, seeing(self.cases, r))]
            matches = matches if len(matches) == 1 else []
        if not (matches and confirming):
            return matches[0][0] if matches else ""
        for text, version in matches:
            agreeing = []
            for case in self._in_time(case for case, _ in self.fresh):
                both = [attempt(f, case, seconds=_SECONDS) for f in (self.function, version)]
                ours, theirs = seeing([case, case], both)
                agreeing.append(self._alike([ours], [theirs]))
            if agreeing.count(False) <= len(agreeing) // 5:
                return text
        return ""

    def _uphill(self) -> str:
        """The slip of every exercise that takes a `rate`: it does what the negative rate would."""
        names = list(inspect.signature(self.exercise.reference).parameters)
        if not self.exercise.computes or "rate" not in names or self.outcome.error:
            return ""
        place, opposite = names.index("rate"), []
        for case in self.cases:
            rate = case[place]
            back = (lambda k, rate=rate: -rate(k)) if callable(rate) else -rate
            opposite.append(
                attempt(
                    self.exercise.reference,
                    (*case[:place], back, *case[place + 1 :]),
                    seconds=_SECONDS,
                )
            )
        if not self._alike(self.outcomes, opposite):
            return ""
        return "It gives what a negative rate would, which leads uphill. Check the rate's sign."

    def _alike(self, ours: Iterable[Outcome], theirs: Iterable[Outcome]) -> bool:
        return all(
            type(a.raised).__name__ == type(b.raised).__name__
            and same(a.value, b.value, self.exercise.rtol, self.exercise.atol)
            for a, b in zip(ours, theirs)
        )

    def _viewed(self, cases: Sequence[Case], results: Sequence[Outcome]) -> list[Outcome]:
        assert self.exercise.view
        return [attempt(self.exercise.view, (r.value, *case)) for r, case in zip(results, cases)]

    def _properties_tell(self) -> bool:
        """Results may differ, as by a tie broken the other way, and yet have the same properties.

        That is evidence only if more than a yes or no is wrong.
        """
        if not self.exercise.view:
            return False
        seen = self._viewed(self.cases, self.outcomes)
        right = self._viewed(self.cases, [Outcome(value) for value in self.expected])
        return not any(each.error for each in seen) and any(
            not same(_measures(ours.value), _measures(wanted.value))
            for ours, wanted in zip(seen, right)
        )

    def _truncation(self) -> str:
        whole = [i for i, a in enumerate(self.case) if getattr(a, "dtype", None) == np.dtype(int)]
        singly = [[place] for place in whole]
        for places in [*singly, whole] if len(whole) > 1 else singly:
            case = tuple(a.astype(float) if i in places else a for i, a in enumerate(self.case))
            outcome = attempt(self.function, case, seconds=_SECONDS)
            if not outcome.error and test_of(self.exercise, self.case, self.wanted)(outcome.value):
                names = " or ".join(f"`{self.code.functions[0].args.args[i].arg}`" for i in places)
                if not all(same(outcome.arguments[i], case[i], 0, 0) for i in places):
                    return (
                        f"It changes the caller's {names}, and so also fails when that holds whole "
                        "numbers. Work on a copy, made with `.astype(float)`."
                    )
                return (
                    f"It fails when {names} holds whole numbers, and gives the right result when "
                    "they are floats. An array that is copied from one, or made like it, keeps its "
                    "type, and cannot hold fractions. Convert it with `.astype(float)`."
                )
        return ""

    def _certain_slip(self) -> str:
        returned_nothing = self.outcome.value is None and not self.outcome.error
        found = next(slips.certain_slips(self.code), "")
        return found or (slips.missing_return(self.code) if returned_nothing else "")

    def _error(self) -> str:
        raised = self.outcome.raised
        return errors.explain(raised, getattr(self.function, "__globals__", None)) if raised else ""

    def _search(self) -> str:
        if not self.code.is_plain:
            return ""
        own, new = (
            [Trial(*pair, test_of(self.exercise, *pair)) for pair in pairs]
            for pairs in ([(self.case, self.wanted), *zip(self.cases, self.expected)], self.fresh)
        )
        is_quiet = not any(outcome.warning for outcome in self.outcomes)
        quietly = is_quiet or "no warnings" in self.exercise.rules
        early, late = (Runner(quietly, self._start + SECONDS[k]) for k in ("repairs", "values"))
        with undisturbed():
            if not any(outcome.error for outcome in self.outcomes):
                # A fresh case that is the first to make it raise may lie outside the task.
                copy, lax = compiled(self.code.functions, self.code.names), Runner(quietly=False)
                new = [t for t in new if early.is_late or lax.result(copy, t) is not None]
            trials = own + new
            if (words := Search(self.code, trials, early).repair()) or self.outcome.error:
                return words
            models = (model for model in self._models() if not late.is_late)
            found = (first_wrong_step(self.code, model, trials, late) for model in models)
            return next(filter(None, found), "")

    def _models(self) -> list[Code]:
        """Right versions: the lesson's, which is most like a learner's, and the reference."""
        if not self.exercise.computes:
            return []
        versions = worked_solution(self.exercise), self.exercise.reference
        return [code for f in versions if (code := Code(f, trusted=True)).functions]

    def _symptom(self) -> str:
        value = self.outcome.value
        if self.exercise.view and value is not None:
            return self._missed_property()
        values = [each.value for each in self.outcomes]
        return (symptom(value, self.wanted) or common_factor(values, self.expected)).strip()

    def _missed_property(self) -> str:
        ours, right = (
            o.value for o in self._viewed([self.case] * 2, [self.outcome, Outcome(self.wanted)])
        )
        if isinstance(ours, dict) and isinstance(right, dict):
            for words, holds in right.items():
                if isinstance(holds, bool | np.bool_) and holds and not ours.get(words):
                    return f"This should be so, and is not yet: {words}."
            for words, value in right.items():
                if not same(ours.get(words), value, self.exercise.rtol, self.exercise.atol):
                    return f"Where it differs from a right result: {words}."
        return ""


def _measures(properties: Any) -> list[Any]:
    values = properties.values() if isinstance(properties, dict) else [properties]
    return [value for value in values if not isinstance(value, bool | np.bool_)]
