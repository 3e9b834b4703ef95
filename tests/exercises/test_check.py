"""What `check`, `hint` and `solution` do with all that a learner may hand them."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import course_lib as cl
from course_lib.exercises import Exercise, check, examples, feedback, hint, running, solution
from course_lib.exercises.catalogue import find
from course_lib.exercises.cells import without_markers, without_solutions
from course_lib.exercises.judging import judge
from course_lib.explorers import Algorithm

pytestmark = pytest.mark.filterwarnings("error")
double = Exercise("double", lambda v: 2 * v, lambda: [(np.ones(2),), (np.arange(3.0),)])


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(feedback, "display", lambda data, **options: outputs.append(data))
    monkeypatch.delenv("COURSE_STRICT")
    return outputs


@pytest.mark.parametrize(
    "answer",
    [
        lambda v: v + v,
        lambda v: [2 * int(x) for x in v],
        lambda v: (2 * Fraction(x) for x in v),
        lambda v, factor=2: tuple(np.float32(factor * v)),
        np.vectorize(lambda x: 2 * x),
    ],
)
def test_a_right_answer_passes_however_it_is_written(answer):
    assert judge(double, answer).status == "right"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda v: print(2 * v), "returns nothing"),
        (lambda v: 2 * v[:, None], "a column"),
        (lambda v: -2 * v, "sign is flipped"),
        (lambda v: 2 * v * np.log(2), "in nats"),
        (lambda v: v, "0.5 times"),
        (lambda v: v / 0, "`nan` or `inf`"),
        (lambda v: ["2", "2"], "should return real numbers"),
        (lambda: 0, "the arguments `(v)`"),
        (3.0, "no brackets"),
    ],
)
def test_common_slips_are_named_in_any_exercise(answer, words):
    verdict = judge(double, answer)
    assert verdict.status == "wrong" and words in verdict.diagnosis


def test_the_smallest_failing_case_is_shown_with_both_values():
    evidence = dict(judge(double, lambda v: v + 1).evidence)
    assert evidence == {"v": "[0., 1., 2.]", "Yours": "[1., 2., 3.]", "Expected": "[0., 2., 4.]"}


def test_an_error_is_reported_at_the_learners_line():
    def answer(v):
        print("got here")
        return np.linalg.inv(v)

    evidence = dict(judge(double, answer).evidence)
    assert "LinAlgError" in evidence["Error"] and "return np.linalg.inv(v)" in evidence["At"]
    assert evidence["It printed"] == "got here"


def test_an_endless_loop_is_stopped_and_its_printing_is_bounded(monkeypatch, capsys):
    def answer(v):
        while True:
            try:
                print("again")
            except Exception:
                continue

    monkeypatch.setattr(running, "SECONDS", 0.2)
    verdict = judge(double, answer)
    assert "still running" in verdict.diagnosis and capsys.readouterr().out == ""
    assert len(dict(verdict.evidence)["It printed"]) <= running.MAX_PRINTED


def test_changing_the_input_passes_with_a_remark():
    verdict = judge(double, lambda v: np.multiply(v, 2, out=v))
    assert verdict.status == "right" and "changes the caller's `v`" in verdict.diagnosis


def test_an_overflow_on_the_way_is_wrong_where_the_task_forbids_it():
    exercise, naive = find("stable_sigmoid"), lambda p: 1 / (1 + np.exp(-p))
    assert judge(exercise, naive).status == "wrong"
    verdict = judge(replace(exercise, rules=()), naive)
    assert verdict.status == "right" and "overflow encountered in exp" in verdict.diagnosis


def test_ignoring_the_seed_is_wrong():
    exercise = find("shuffled_batches")

    def unseeded(n, size, epochs, seed):
        rng = np.random.default_rng()
        return [
            b for _ in range(epochs) for b in np.split(rng.permutation(n), range(size, n, size))
        ]

    assert "same `seed`" in judge(exercise, unseeded).diagnosis


def test_a_known_mistake_is_recognised_by_its_properties_too():
    exercise = find("copy_groups")
    diagnosis, version = exercise.mistakes[2]
    assert judge(exercise, lambda X, radius: 7 - version(X, radius)).diagnosis == diagnosis


def test_a_missed_target_is_named():
    target = examples(
        "rate", {"gives": {"it is small": True}}, view=lambda r: {"it is small": r < 1}
    )
    assert judge(target, lambda: 0.5).status == "right"
    assert judge(target, lambda: 2).diagnosis.endswith("not yet: it is small.")


def test_calling_the_librarys_version_does_not_pass():
    alias = cl.numerical_gradient
    verdict = judge(find("estimate_gradient"), lambda loss, w, h: alias(loss, w, h))
    assert verdict.status == "wrong" and "numerical_gradient" in verdict.diagnosis


def test_an_unwritten_helper_is_named():
    def helper(v):
        raise NotImplementedError

    verdict = judge(double, lambda v: helper(v))
    assert (verdict.status, verdict.diagnosis) == ("not attempted", "Write `helper` first.")


def test_check_stops_only_a_strict_run(shown, monkeypatch):
    check(double, lambda v: "<script>")
    assert "not right yet" in shown[0]["text/plain"] and "<script>" not in shown[0]["text/html"]
    monkeypatch.setenv("COURSE_STRICT", "1")
    with pytest.raises(AssertionError, match="not right yet"):
        check(double, lambda v: v)


def test_hints_come_one_after_another(shown):
    first, second = find("rate_limit").hints
    for _ in range(3):
        hint("rate_limit")
    assert [(first in s["text/plain"], second in s["text/plain"]) for s in shown] == [
        (True, False),
        (True, True),
        (True, True),
    ]


def test_the_solution_shown_is_one_that_passes(shown):
    solution("rate_limit")
    code, names = shown[0]["text/markdown"].removeprefix("```python").strip("`"), {"np": np}
    exec(code, names)
    assert "###" not in code and judge(find("rate_limit"), names["rate_limit"]).status == "right"


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'rate_limit'"):
        hint("rate_limt")


def test_a_solution_is_replaced_by_a_stub():
    source = "def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\nf"
    assert without_markers(source) == "def f():\n    return 1\nf"
    assert without_solutions(source).splitlines()[2:] == ["    raise NotImplementedError", "f"]


@pytest.mark.parametrize(
    "source",
    [
        "### BEGIN SOLUTION\nx = 1",
        "x = 1\n### END SOLUTION",
        "### BEGIN SOLUTOIN\nx = 1\n### END SOLUTOIN",
        "# begin solution\nx = 1\n# end solution",
        "### BEGIN SOLUTION\n### BEGIN SOLUTION\n### END SOLUTION",
        "### BEGIN HIDDEN TESTS\n### END SOLUTION",
    ],
)
def test_a_broken_marker_is_refused(source):
    with pytest.raises(ValueError, match="###"):
        without_solutions(source)


def test_an_ordinary_heading_comment_is_not_a_marker():
    assert without_solutions("## Starting point\nw = 0") == "## Starting point\nw = 0"


def unwritten(hessian):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("answer", "value", "words"),
    [
        (unwritten, 0.5, "library's version. Write rate_limit"),
        (lambda H: 2 / np.linalg.eigvalsh(H).max(), 0.5, "Running your rate_limit."),
        (lambda H: 7, 7, "does not pass its check"),
        (lambda H: 1 / 0, 0.5, "ZeroDivisionError"),
        (lambda H: H, 0.5, "another shape"),
    ],
)
def test_a_scene_runs_the_learners_code_or_says_why_not(answer, value, words):
    algorithm = Algorithm("rate_limit", answer)
    assert algorithm(np.diag([1.0, 4.0])) == pytest.approx(value) and words in algorithm.note
