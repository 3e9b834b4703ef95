"""No small change to a solution passes its exercise's cases and yet fails on inputs like them."""

import ast

import numpy as np
import pytest

from course_lib.exercises.catalogue import worked_solution
from course_lib.exercises.diagnosis import fresh, inquiry
from course_lib.exercises.diagnosis.code import Code
from course_lib.exercises.diagnosis.mutations import LIKELY, mutations
from course_lib.exercises.diagnosis.trials import Runner, Trial, compiled, undisturbed
from course_lib.exercises.running import attempt

from ..shipped import exercises

EXERCISES = exercises()


@pytest.mark.parametrize("name", EXERCISES)
def test_no_wrong_mutant_of_its_solution_passes(name):
    exercise, runner = EXERCISES[name], Runner(quietly=False)
    code = Code(solution := worked_solution(exercise), trusted=True)

    def trials(cases):
        for case in cases:
            right = attempt(exercise.reference, case, seconds=2)
            seen = attempt(exercise.view, (right.value, *case)) if exercise.view else right
            if not (right.error or right.warning or seen.error):
                yield Trial(case, right.value, inquiry.test_of(exercise, case, right.value))

    def passes(function, trial):
        result = runner.result(function, trial)
        return result is not None and trial.passes(result)

    def is_wrong(function, trial):
        """Judged without the runner's haste, so that a busy machine finds no fault."""
        outcome = attempt(function, trial.case)
        return bool(outcome.error) or not trial.passes(outcome.value)

    cases = list(exercise.cases())
    own = list(trials(cases))
    others = [trial for trial in trials(fresh.like(cases[:6])) if not is_wrong(solution, trial)]
    changes = [c for tree in code.functions for c in mutations(tree) if c.rank <= LIKELY]
    assert changes
    with undisturbed():
        for change in changes:
            with change.made():
                text = ast.unparse(ast.Module(code.functions, []))
                try:
                    mutant = compiled(code.functions, code.names | {"_np": np})
                except (SyntaxError, ValueError, TypeError):
                    continue
            if all(passes(mutant, trial) for trial in own):
                failed = [t for t in others if not passes(mutant, t)]
                assert not [t.case for t in failed if is_wrong(mutant, t)], text
