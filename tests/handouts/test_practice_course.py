"""Every exercise of the course, answered rightly and wrongly on its page."""

import ast
import linecache

import numpy as np
import pytest

import course_lib as cl
from course_lib.exercises.catalogue import exercises_of, solution_code
from course_lib.exercises.diagnosis.mutations import LIKELY, mutations
from course_lib.exercises.judging import judge
from course_lib.exercises.running import time_limit

from ..shipped import COURSE
from .practice_pages import Box, build_unrun, need_runtime, reader, served, visit


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need_runtime()
    build_unrun(COURSE, out := tmp_path_factory.mktemp("site"))
    (out / "static/mathjax/tex-chtml-full.js").write_bytes(b"")  # typesetting only takes time here
    with served(out) as url:
        yield url


@pytest.fixture
def context(browser, site):
    with reader(browser, site) as context:
        yield context


def judged_here(exercise, code):
    file, names = f"<{hash(code)}>", {"np": np, "cl": cl}
    linecache.cache[file] = (len(code), None, f"{code}\n".splitlines(True), file)
    exec(compile(code, file, "exec"), names)
    with time_limit(0.2):
        return judge(exercise, names[exercise.name], searching=False)


def a_slip_in(solution, exercise):
    """The solution with a small change that CPython finds wrong, and that verdict.

    One that it can name is preferred, which spares the browser a search.
    """
    tree, wrong = ast.parse(solution), []
    (function,) = [node for node in tree.body if getattr(node, "name", "") == exercise.name]
    for change in (change for change in mutations(function) if change.rank == LIKELY):
        with change.made():
            code = ast.unparse(tree)
        try:
            verdict = judged_here(exercise, code)
        except SyntaxError:  # such as a `break` that was moved out of its loop
            continue
        if verdict.status == "wrong" and not verdict.stopped:
            if verdict.cause == "mistake":
                return code, verdict
            wrong.append((code, verdict))
        if len(wrong) == 25:
            break
    return wrong[0]


@pytest.mark.parametrize("source", COURSE.lessons, ids=lambda path: path.stem)
def test_each_solution_passes_and_a_slip_fails_as_in_cpython(context, site, source):
    page, exercises = visit(context, f"{site}{source.stem}.html"), exercises_of(source, COURSE)
    assert page.locator(".answer-box").count() == len(exercises) > 0
    for exercise in exercises:
        box, solution = Box(page, exercise.name), solution_code(exercise.name, COURSE)
        code, verdict = a_slip_in(solution, exercise)
        status, words = box.check(code)
        assert status == "wrong" and not box.is_solved, code
        if verdict.cause == "mistake":  # other diagnoses depend on how far a timed search gets
            assert " ".join(verdict.diagnosis.replace("`", "").split()) in words, code
        assert box.check(solution) == ("right", f"✓ {exercise.name}: right.")
        assert box.is_solved
