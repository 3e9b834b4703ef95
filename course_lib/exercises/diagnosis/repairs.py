"""Searching for a small change that makes an answer right, to tell where its slip is."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ...features import with_ones
from ...objectives import sigmoid
from ..comparing import numbers
from .code import Code, quoted
from .mutations import FORM, LIKELY, POSSIBLE, REMOTE, Mutation, mutations
from .trials import Runner, Trial, compiled

_MOST_LEADS = 6  # changes that help without curing, from which a second is sought
_COMMON_FACTORS = (1, 2, 0.5, np.log(2), 1 / np.log(2))
_FAILS, _RUNS, _IN_SHAPE, _IN_PROPORTION, _PASSES, _CURED = range(6)


class Search:
    """A cure passes all the `trials`, of which the first is one that the answer fails."""

    def __init__(self, code: Code, trials: Sequence[Trial], runner: Runner) -> None:
        self._code, self._trials, self._runner = code, trials, runner
        self._names = code.names | {"_np": np, "_with_ones": with_ones, "_sigmoid": sigmoid}

    def repair(self) -> str:
        """Words for the change, or the two, that make every case pass, if any are found in time."""
        start = self._nearness(self._runner.result(self._compiled(), self._trials[0]))
        leads: list[tuple[int, int, int, Mutation]] = []
        for change, function in self._changed(FORM if start == _FAILS else REMOTE):
            if (nearness := self._nearness_of(function)) == _CURED:
                return (
                    f"Look at {self._words(change)} would make every case pass.{self._or(change)}"
                )
            if _FAILS < start < nearness and change.rank <= LIKELY:
                leads.append((-nearness, change.rank, len(leads), change))
        written = {node: ast.unparse(node) for f in self._code.functions for node in ast.walk(f)}
        for distance, *_, first in sorted(leads)[:_MOST_LEADS]:
            with first.made():
                # The second must be to the learner's own code, and not to what the first put in.
                cures = (
                    c
                    for c, f in self._changed(REMOTE if -distance == _PASSES else POSSIBLE)
                    if written.get(c.subject) == ast.unparse(c.subject)
                    if self._nearness_of(f) == _CURED
                )
                second = next((self._words(cure) for cure in cures), "")
            if second:
                return (
                    f"It needs two changes. Look at {self._words(first)} is one. Then look at "
                    f"{second} is the other. Together they would make every case pass."
                )
        return ""

    def _or(self, cure: Mutation) -> str:
        """A sign, for one, can often be mended in several places. Only one may be the slip."""
        others = (
            c
            for c, f in self._changed(cure.rank, cure.words)
            if c.subject.lineno != cure.subject.lineno and self._nearness_of(f) == _CURED
        )
        other = next(others, None)
        return (
            f" So would one in {quoted(other.subject)}, on {self._code.where(other.subject)}."
            if other
            else ""
        )

    def _changed(self, rank: int, kind: str = "") -> Iterator[tuple[Mutation, Callable[..., Any]]]:
        """Each change up to that rank, the likeliest first, with the function that it gives."""
        changes = [
            c
            for f in self._code.functions
            for c in mutations(f)
            if c.rank <= rank and kind in ("", c.words)
        ]
        used = self._arguments_used()
        for change in sorted(changes, key=lambda change: change.rank):
            if self._runner.is_late:
                return
            with change.made():
                # A change that does away with an argument dodges the task, even if it passes.
                function = used <= self._arguments_used() and self._compiled()
            if function:
                yield change, function

    def _arguments_used(self) -> set[str]:
        answer = self._code.functions[0]
        names = {node.id for node in ast.walk(answer) if isinstance(node, ast.Name)}
        return names & {argument.arg for argument in answer.args.args}

    def _compiled(self) -> Any:
        try:
            return compiled(self._code.functions, self._names)
        except Exception:
            return None

    def _nearness_of(self, function: Callable[..., Any]) -> int:
        nearness = self._nearness(self._runner.result(function, self._trials[0]))
        rest = (trial.passes(self._runner.result(function, trial)) for trial in self._trials[1:])
        return _CURED if nearness == _PASSES and all(rest) else nearness

    def _nearness(self, result: Any) -> int:
        """How close a result on the first trial is to the right one."""
        trial = self._trials[0]
        if result is None:
            return _FAILS
        if trial.passes(result):
            return _PASSES
        given, wanted = numbers(result), numbers(trial.wanted)
        if (
            given is None
            or wanted is None
            or given.shape != wanted.shape
            or not np.isfinite(given).all()
        ):
            return _RUNS
        ratios = given[wanted != 0] / wanted[wanted != 0]
        is_round = ratios.size > 1 or np.isclose(abs(ratios[:, None]), _COMMON_FACTORS).any()
        return (
            _IN_PROPORTION
            if is_round and ratios.all() and np.allclose(ratios, ratios[0])
            else _IN_SHAPE
        )

    def _words(self, change: Mutation) -> str:
        words = change.words.format(quoted(change.subject))
        return f"{self._code.where(change.subject)}. {words}"
