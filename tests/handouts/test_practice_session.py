"""What an answer on the page is told. This code runs in the browser, but needs none."""

import html
import re
import sys

import pytest

from course_lib.exercises import Exercise, catalogue
from course_lib.tools.handouts.practice.session import MAX_PRINTED, Cell, Question, run

IMPORTS = Cell("import numpy as np\nimport course_lib as cl\n%matplotlib inline")
HEAD = "def rate_limit(hessian):\n"
RIGHT = HEAD + "    return 2 / np.linalg.eigvalsh(hessian).max()"
USES_TOP = HEAD + "    return 2 / top(hessian)"
TOP = "def top(H):\n    return np.linalg.eigvalsh(H).max()"
TOP_STUB = "def top(H):\n    raise NotImplementedError"


@pytest.fixture(autouse=True)
def like_a_browser(monkeypatch):
    monkeypatch.setattr(catalogue, "without_sources", {})
    for name in ("scipy", "scipy.linalg", "scipy.linalg.lapack"):
        monkeypatch.setitem(sys.modules, name, None)


def told(code, *above, checks='check("rate_limit", rate_limit)'):
    cells = [IMPORTS, *above, Cell(code, "Exercise 5.3")]
    reply = run(Question(cells, checks, {"rate_limit": "learning_rate"}))
    return reply.status, html.unescape(re.sub(r"<[^>]+>", "", reply.html)), reply.printed


def earlier(code):
    return Cell(code, "Exercise 5.1", TOP_STUB)


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (RIGHT, "right", "rate_limit: right."),
        (HEAD + "    raise NotImplementedError", "not attempted", "open a hint below"),
        (HEAD + "    x = 1\n    return hessian @ [1, 2, 3]", "wrong", "On line 3"),
        (HEAD + "    return (2 /\n\n", "wrong", "cannot read line 2. '(' was never closed"),
        (HEAD + "    # to do", "wrong", "cannot read line 2. expected an indented block"),
        (RIGHT + "\nreturn 1", "wrong", "cannot read line 3"),
        (RIGHT + "\n\nnp.ones(2) @ np.ones(3)", "wrong", "Line 4 stops with an error"),
        (RIGHT + "\nraise SystemExit", "wrong", "Line 3 stops with an error"),
        (RIGHT.replace("rate_limit", "limit"), "wrong", "There is no rate_limit to check"),
        ("", "wrong", "There is no rate_limit to check"),
        ("import scipy\n" + RIGHT, "not checked", "It needs scipy"),
        (HEAD + "    from scipy.linalg import eigh", "not checked", "It needs scipy"),
        (HEAD + "    cl.logistic_regression([[0], [1]], [0, 1], l2=1)", "not checked", "scipy"),
        (HEAD + "    open('absent.csv')", "not checked", "the file absent.csv"),
        ("try:\n    import scipy\nexcept ImportError:\n    pass\n" + RIGHT, "right", "right."),
    ],
)
def test_what_an_answer_is_told(code, status, words):
    said = told(code)
    assert said[0] == status and words in said[1] and "hint(" not in said[1]


def test_printing_is_shown_within_a_limit():
    assert told(RIGHT + "\nprint(rate_limit(np.eye(2)))")[2] == "2.0\n"
    assert "It printedhere" in told(HEAD + "    print('here')\n    return 0")[1]
    assert "folded away" in told(RIGHT + "\nhint('rate_limit')")[2]
    printed = told(RIGHT + "\nfor _ in range(10**4): print('many')")[2]
    assert printed.endswith("and more.") and len(printed) < MAX_PRINTED + 20


def test_only_the_given_code_that_an_answer_needs_is_run(tmp_path):
    given = [
        Cell(f"import scipy, math\nopen({str(tmp_path / 'ran')!r}, 'w')\nprint('noise')"),
        Cell("twos = [1]\ntwos[0] = math.sqrt(4)\n" + TOP),
    ]
    status, _, printed = told(HEAD + "    return twos[0] / top(hessian)", *given)
    assert (status, printed) == ("right", "") and not (tmp_path / "ran").exists()


def test_a_given_name_that_cannot_be_made_is_not_held_against_the_answer():
    given = Cell("H = 1\nimport scipy\nH = scipy.eye(2)\nbest = H.max()")
    status, words, _ = told(HEAD + "    return 2 / best", given)
    assert status == "not checked" and "best comes from the lesson's own cells" in words
    assert told(RIGHT + "\nH = np.eye(2)\nH = 2 * H\nprint(rate_limit(H))", given)[2] == "1.0\n"


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (TOP + "\nwhile True: pass", "right", "right."),
        (TOP_STUB, "not attempted", "Write top first."),
        (TOP + "(", "not checked", "top comes from your answer to Exercise 5.1, which does not"),
        ("\n\ndef top(H):\n    return H[9]", "wrong", "line 4, in top"),
        ("import scipy\ndef top(H):\n    scipy.e", "not checked", "Exercise 5.1. It needs scipy"),
    ],
)
def test_an_answer_may_build_on_an_earlier_one(code, status, words):
    said = told(USES_TOP, earlier(code))
    assert said[0] == status and words in said[1]


def test_an_earlier_answer_that_is_not_used_does_no_harm():
    assert told(RIGHT, earlier("def top(:"))[0] == "right"


def test_an_exercise_whose_own_reference_needs_more_is_not_judged(monkeypatch):
    exercise = Exercise("rate_limit", lambda H: __import__("scipy"), lambda: [([[1.0]],)])
    monkeypatch.setattr(catalogue, "listed", lambda topic: [exercise])
    status, words, _ = told(RIGHT)
    assert status == "not checked" and "It needs scipy" in words


def test_an_exercise_with_no_check_only_runs():
    assert told("print(1)", checks="") == (
        "not checked",
        "It ran. This exercise has no check.",
        "1\n",
    )
