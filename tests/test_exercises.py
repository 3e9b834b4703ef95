"""Every exercise: its known wrong answers are told apart, and its stub is not an attempt.

That each solution passes is proved by the notebooks, where a check that does not pass is an error.
"""

import ast
from dataclasses import replace

import pytest

from course_lib.exercises.catalogue import catalogue
from course_lib.exercises.cells import checked_names, without_checks, without_solutions
from course_lib.exercises.judging import judge
from course_lib.exercises.running import attempt
from course_lib.paths import lesson_sources
from course_lib.tools.pairs import read_source

CELLS = [
    (name, cell.source)
    for path in lesson_sources()
    for cell in read_source(path).cells
    if cell.cell_type == "code"
    for name in checked_names(cell.source)
]
each_exercise = pytest.mark.parametrize("exercise", catalogue().values(), ids=catalogue())


def test_each_exercise_is_set_in_exactly_one_cell():
    assert sorted(name for name, _ in CELLS) == sorted(catalogue())


@pytest.mark.parametrize(("name", "source"), CELLS, ids=[name for name, _ in CELLS])
def test_the_stub_reads_as_not_attempted(name, source):
    stub, namespace = without_checks(without_solutions(source)), {}
    functions = [node for node in ast.parse(stub).body if isinstance(node, ast.FunctionDef)]
    exec(compile(ast.Module(functions, []), name, "exec"), namespace)
    assert judge(catalogue()[name], namespace[name]).status == "not attempted"


@each_exercise
def test_it_has_hints_and_known_mistakes(exercise):
    assert len(exercise.hints) >= 2
    assert len({mistake.diagnosis for mistake in exercise.mistakes}) >= 2


@each_exercise
def test_each_wrong_answer_gets_its_own_diagnosis(exercise):
    for diagnosis, version in exercise.mistakes:
        verdict = judge(replace(exercise, forbidden=()), version)
        assert (verdict.status, verdict.diagnosis) == ("wrong", diagnosis)
        assert verdict.evidence


@each_exercise
def test_no_known_mistake_is_merely_a_crash(exercise):
    # One that always raised would lend its diagnosis to any attempt with that kind of error.
    for diagnosis, version in exercise.mistakes:
        assert any(not attempt(version, case).error for case in exercise.cases()), diagnosis


@each_exercise
@pytest.mark.parametrize("answer", [None, 0, 1.0, "text", [], [[1, 2], [3]], {}], ids=repr)
def test_a_constant_answer_is_wrong(exercise, answer):
    assert judge(exercise, lambda *arguments: answer).status == "wrong"
