"""What is said of wrong answers that no author foresaw, and that looking for it does no harm."""

import linecache
import math
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
import pytest

import course_lib as cl
from course_lib.exercises import Exercise, check, feedback, running
from course_lib.exercises.catalogue import find
from course_lib.exercises.diagnosis import inquiry
from course_lib.exercises.diagnosis.code import Code
from course_lib.exercises.diagnosis.trials import Runner, Trial, compiled
from course_lib.exercises.judging import judge
from course_lib.tools.grading.marker import Marker

from ..quizzes import QUIZ, submission

pytestmark = pytest.mark.filterwarnings("error")
CELLS = count()


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """So that a busy machine finds what an idle one does."""
    monkeypatch.setattr(inquiry, "SECONDS", dict.fromkeys(inquiry.SECONDS, 60))


def defined(source, **names):
    """The function `f`, as if it had been typed into a cell."""
    file, names = f"<typed {next(CELLS)}>", {"np": np, "cl": cl} | names
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec"), names)
    return names["f"]


def one_line(arguments, result):
    return f"def f({arguments}):\n    return {result}"


# A heading gives the exercise, the cause, and words that the diagnosis must have.
WRONG = """
== brightness | line | has no `lenght`
def f(im):
    return im.sum() / im.lenght
== brightness | line | Did you mean `im`?
def f(im):
    return imm.mean()
== as_rows | line | array with shape (2, 2, 2)
def f(ims):
    return ims.reshape(-1, 64)
== nearest | line | the axis of
def f(X, x):
    return np.argmin(np.linalg.norm(X - x))
== error_rate | line | different operator
def f(p, y):
    return np.sum(p != y) // len(y)
== error_rate | mistake | not a power
def f(p, y):
    return np.mean((p - y) ^ 2)
== curvature_along | line | line 3. `np.linalg.norm(H @ u)` does not give
def f(H, v):
    u = v / np.linalg.norm(v)
    return np.linalg.norm(H @ u)
== remove_brightness | mistake | whole numbers
def f(X):
    Y = X.copy()
    Y[:] = X - X.mean(1)[:, None]
    return Y
== remove_brightness | mistake | whole numbers
def f(X):
    X[:] = X - X.mean(1)[:, None]
    return X * 1.0
== descent_path | mistake | inside the loop
def f(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - rate * gradient(path[-1]))
        return path
    return np.array(path)
== descent_path | symptom | every row is the same
def f(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(start - rate * gradient(start))
    return np.array(path)
== descent_path | mistake | throws it away
def f(gradient, start, rate, steps):
    path = [start]
    for _ in range(steps):
        np.append(path, start)
    return np.array(path)
== brightness | mistake | no `return`
def f(im):
    print(im.mean())
== brightness | mistake | Line 3 of `f`
def f(im):
    m = im.mean()
    raise NotImplementedError
== confusion_counts | mistake | same inner list
def f(t, p, k):
    M = [[0] * k] * k
    for a, b in zip(t, p):
        M[a][b] += 1
    return M
== momentum_path | mistake | uphill
def f(d, w, r, b, n):
    P, g = [w], 0
    for _ in range(n):
        g = b * g + d(P[-1])
        P.append(P[-1] + r * g)
    return P
== shuffled_batches | mistake | whatever the `seed`
def f(n, b, epochs, seed):
    r = np.random.default_rng(0)
    return [x for _ in range(epochs) for x in np.split(r.permutation(n), range(b, n, b))]
== brightness | line | never uses its argument `im`
def f(im):
    return 0.25
== perceptron_predict | line | sign of `w[0]`
def f(X, w):
    return np.where(X @ w[1:] > w[0], 1, -1)
== rate_limit | line | out of `e[0] + e[-1]`
def f(H):
    e = np.linalg.eigvalsh(H)
    return 2 / (e[0] + e[-1])
"""

# Each is right but for a corner.
NEARLY = Path(__file__).with_name("nearly_right.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("entry", WRONG.split("\n== ")[1:], ids=lambda entry: entry.split("\n")[0])
def test_the_slip_or_its_line_is_named(entry):
    heading, _, source = entry.partition("\n")
    exercise, cause, words = heading.split(" | ")
    verdict = judge(find(exercise), defined(source))
    assert (verdict.status, verdict.cause) == ("wrong", cause) and words in verdict.diagnosis
    assert "-=" not in verdict.diagnosis


@pytest.mark.parametrize("entry", NEARLY.split("\n== ")[1:], ids=lambda entry: entry.split("\n")[0])
def test_an_answer_that_fails_only_in_a_corner_is_not_accepted(entry, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.5)  # some never end
    exercise, _, source = entry.partition("\n")
    answer = defined(f"{source}\nf = {exercise}")
    verdict = judge(find(exercise), answer, searching=False)
    assert verdict.status == "wrong" and "NameError" not in str(verdict.evidence)


def test_a_second_change_is_never_to_what_the_first_put_in():
    result = "-cl.with_ones(X).T @ (y * (np.where(cl.with_ones(X) @ w > 0, 1, -1) != y))"
    verdict = judge(find("criterion_gradient"), defined(one_line("w, X, y", result)))
    assert verdict.status == "wrong" and "`-2`" not in verdict.diagnosis


def test_two_slips_at_once_are_found_in_an_exercise_with_no_known_mistakes():
    cases = [
        (np.array([1.0, 5, 2]), np.array([2.5, 2, 7])),
        (np.array([0.3, 4]), np.array([2.0, 9])),
    ]
    exercise = Exercise("gap", lambda a, b: np.sum((a - b) ** 2) * np.ones(2), lambda: cases)
    source = "def f(a, b):\n    d = np.sum((a - b) ** 2)\n    return np.ones(3) * -d"
    assert "two changes" in judge(exercise, defined(source)).diagnosis


def test_a_repair_that_only_fits_the_cases_is_not_offered():
    exercise = Exercise("square", lambda x: x * x, lambda: [(2.0,)])
    assert not judge(exercise, defined(one_line("x", "x + 1"))).diagnosis.startswith("Look at")


def test_code_that_is_not_plain_is_run_only_as_it_was_written(tmp_path):
    source = "def f(im):\n    open(log, 'a').close()\n    calls.append(1)\n    return 1 - im.sum()"
    exercise, calls = find("brightness"), []
    assert judge(exercise, defined(source, calls=calls, log=str(tmp_path / "log"))).cause in (
        "symptom",
        "none",
    )
    assert len(calls) == len(list(exercise.cases())) and len(list(tmp_path.iterdir())) == 1


def test_altered_code_leaves_the_learners_variables_alone():
    source = "def f(im):\n    seen.append(1)\n    return im.mean() + table[0]"
    seen, table, exercise = [], np.ones(3), find("brightness")
    assert judge(exercise, defined(source, seen=seen, table=table)).cause == "line"
    assert len(seen) == len(list(exercise.cases())) and table.tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    "result",
    [
        "np.array_split(np.ones(3), math.ceil(np.exp(n)))",
        "np.arange(0, n, 1 / n**6)",
        "np.ones((n**3, n**3))",
        "np.bincount(np.array([n**7]))",
        "sum(range(n**9))",
        "[0] * n**7",
        "n ** n**n",
    ],
)
def test_altered_code_is_stopped_before_it_asks_for_too_much(result):
    code = Code(defined(one_line("n", result), math=math))
    function, runner = compiled(code.functions, code.names), Runner(quietly=False)
    assert runner.result(function, Trial((2,), None, bool)) is not None
    with pytest.raises(BaseException, match="^$") as stopped:
        function(21)
    assert stopped.typename == "_RunsAway"


def test_altered_code_is_stopped_before_numpy_sees_a_list_that_holds_itself():
    source = "def f(n):\n    rows = [0] * n\n    rows[0] = rows[-1] = rows\n    return len(rows)"
    code = Code(defined(source))
    function = compiled(code.functions, code.names)
    assert function(3) == 3 and Runner(False).result(function, Trial((3,), 3, bool)) is None


def test_a_fresh_case_that_is_outside_the_task_does_not_hide_the_one_repair():
    source = """def f(y, size):
    B = len(y) // size
    shares, q = y.reshape(B, size).mean(axis=1), y.mean()
    return np.var(shares) / (q * (1 - q) / B)"""
    assert judge(find("batch_imbalance"), defined(source)).diagnosis.startswith("Look at line 4.")


def test_a_result_that_cannot_be_copied_is_wrong_and_not_a_crash():
    verdict = judge(find("shortest_code"), defined(one_line("weights", "weights.items()")))
    assert verdict.status == "wrong"


def test_after_an_error_no_sign_is_changed_to_pass_by_accident():
    source = "def f(images):\n    n, side = images.shape[:2]\n    return images.reshape(n, side**2)"
    verdict = judge(find("as_rows"), defined(source))
    assert verdict.cause == "line" and "sign" not in verdict.diagnosis


def test_an_error_that_the_answer_raises_itself_is_not_misread():
    verdict = judge(find("brightness"), defined("def f(image):\n    raise KeyError"))
    assert "reaches `raise KeyError` on line 2" in verdict.diagnosis


def test_a_finaliser_that_runs_at_the_deadline_does_not_lift_the_limit(monkeypatch):
    monkeypatch.setattr(running, "GRACE", 60)
    source = "def f():\n    while True:\n        pause(0.06), Doomed()"
    doomed = type("Doomed", (), {"__del__": lambda self: None})
    function = defined(source, pause=time.sleep, Doomed=doomed)
    assert running.attempt(function, (), seconds=0.05).stopped


def test_cases_are_tried_as_integers_only_under_that_rule_and_where_the_reference_can():
    def halved(x):
        out = x.copy()
        out[:] = x / 2
        return out

    strict = Exercise(
        "half", lambda x: x / 2, lambda: [(np.array([1.0, 4]),)], rules=["whole numbers"]
    )
    assert "`x` holds whole numbers" in judge(strict, halved).diagnosis
    assert judge(replace(strict, rules=()), halved).status == "right"
    assert judge(replace(strict, reference=halved), lambda x: x / 2).status == "right"


def test_a_complex_result_with_no_imaginary_part_is_real():
    for shift, status in (("0j", "right"), ("1e-3j", "wrong")):
        answer = defined(one_line("H", f"2 / np.linalg.eigvalsh(H).max() + {shift}"))
        assert judge(find("rate_limit"), answer).status == status


def test_changing_an_argument_is_named_even_if_it_first_shows_on_integers():
    source = "def f(counts):\n    counts /= counts.sum()\n    return cl.entropy(counts)"
    exercise = replace(find("entropy_of_counts"), forbidden=())
    assert "changes the caller's `counts`" in judge(exercise, defined(source)).diagnosis


def test_an_early_step_is_not_blamed_because_the_answer_could_be_put_there():
    source = """def f(x, c):
    grid = np.linspace(x.min(), x.max(), 20)
    return grid[np.argmax([cl.mutual_information(cl.joint_table(c, x > t)) for t in grid])]"""
    assert "`x.min()`" not in judge(find("telling_threshold"), defined(source)).diagnosis


def test_an_error_inside_a_given_function_is_placed_there():
    source = one_line("optimiser", "optimiser(np.ones(1), np.zeros(1), [1.0], 0.5)")
    words = judge(find("identify_momentum"), defined(source)).diagnosis
    assert "Inside that call: Something that is not a function" in words


def test_a_second_change_is_placed_on_a_line_that_the_learner_wrote():
    source = """def f(counts):
    values, freq = np.unique(counts, return_counts=True)
    shares = freq / freq.sum()
    return -np.sum(shares * np.log2(shares))"""
    assert "line 1" not in judge(find("entropy_of_counts"), defined(source)).diagnosis


def test_no_repair_does_away_with_an_argument():
    source = """def f(gradient, w, rows, most):
    pieces = np.array_split(rows, int(np.ceil(len(rows) / most)))
    return np.mean([gradient(w, piece) for piece in pieces], axis=0)"""
    assert "out of" not in judge(find("accumulated_gradient"), defined(source)).diagnosis


def test_labels_are_integers_as_in_the_lessons():
    share = "np.bincount(y) / len(y)"
    result = f"cl.entropy({share}) + np.log2(np.c_[1 - p, p][np.arange(len(y)), y]).mean()"
    assert judge(find("bits_delivered"), defined(one_line("p, y", result))).status == "right"


def test_a_stub_among_given_lines_is_not_attempted():
    stub = "\n    # Your code here.\n    raise NotImplementedError\n    return np.array(path)"
    for first, status in (("path = [start]", "not attempted"), ("path = []", "wrong")):
        source = f"def descent_path(gradient, start, rate, steps):\n    {first}{stub}"
        answer = defined(f"{source}\nf = descent_path")
        verdict = judge(find("descent_path"), answer)
        assert verdict.status == status and "Line 4" in verdict.diagnosis


def test_a_loop_on_one_line_is_stopped(monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.1)
    assert judge(find("brightness"), defined("def f(im):\n    while True: pass")).stopped


def test_a_small_constant_inside_a_logarithm_is_right():
    source = "def f(counts):\n    p = counts / counts.sum()\n    return -p @ np.log2(p + 1e-9)"
    assert judge(find("entropy_of_counts"), defined(source)).status == "right"


def test_the_record_has_the_cause_and_the_text_has_no_address(monkeypatch):
    shown = []
    monkeypatch.setattr(
        feedback, "display", lambda data, metadata, raw: shown.extend([data, metadata])
    )
    monkeypatch.delenv("COURSE_STRICT")
    check(
        Exercise("apply", lambda g: g(1), lambda: [(defined(one_line("x", "x")),)]),
        lambda g: np.inf,
    )
    assert "0x" not in shown[0]["text/plain"]
    assert shown[1][feedback.RECORD] == {"name": "apply", "status": "wrong", "cause": "symptom"}


def test_feedback_has_help_from_the_public_cases_and_none_from_the_hidden_ones():
    slip = "def mean_error(p, t):\n    return np.mean(np.abss(p - t))"
    spy = "seen = []\ndef mean_error(p, t):\n    seen.append(p)\n    return seen[99]"
    with Marker(QUIZ, sandbox=False) as marker:
        helped, spying = (
            marker.mark(submission(s)).marks["mean_error"].reason for s in (slip, spy)
        )
    assert "own examples: On line 2" in helped and "Did you mean `abs`?" in helped
    lengths = len(list(filter(str.isdigit, spying.partition("list of length ")[2][:2])))
    assert lengths == 1 and int(spying.partition("list of length ")[2][0]) <= 3
