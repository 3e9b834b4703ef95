"""Searching the words of the whole course, from disk. No lesson is run, so none has outputs."""

import json
from unittest.mock import patch

import pytest

from course_lib.courses import read_course
from course_lib.tools.handouts import reading
from course_lib.tools.handouts.passages import searchable

from ..handout_pages import PHONE, opened, wait_until_ready
from .practice_pages import build_unrun

BEST = """query => {
    const [best] = ranked(query).found;
    if (!best) return null;
    const { page, title, fold, text } = best.passage;
    return [page.title, title.text, fold, text].join(" | ");
}"""
IN_VIEW = """element => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
}"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    home, lessons = tmp_path_factory.mktemp("search"), [s.stem for s in read_course().lessons]
    (home / "course.toml").write_text(f"title = 'All'\nlessons = {lessons}\nwithhold = ['07']")
    with patch.object(reading, "read_slides", lambda *_: []):  # they would miss their explorers
        build_unrun(read_course(home / "course.toml"), home / "site")
    return home / "site"


@pytest.fixture(scope="module")
def best(browser, out):
    """The best passage for a query, after its lesson, its section and what it is folded under."""
    with opened(browser, out / "search.html") as page:
        yield lambda query: page.evaluate(BEST, query)


@pytest.mark.parametrize(
    "queries, words",
    [
        (["Newton's method", "newtons method", "Newton‐Raphson"], "This is Newton’s method"),
        (["Kullback-Leibler", "kullback leibler", "relative entropy"], "is the Kullback–Leibler"),
        (['"learning rate"', "“Learning Rates”", "step size", "η", "eta"], "is the learning rate"),
        (["perceptrons", "percepton", "perceptr"], "03 · The perceptron |"),
        (["minibatch", "mini batches", "mini-batch"], "They are a mini-batch"),
        (["over fitting", "over-fitting"], "| Overfitting: the space"),
        (["neighbor", "nearest neighbors"], "This is the nearest neighbour"),
        (["QR factorisation", "qr factorization"], "The result is the QR factorisation"),
        (["naïve Bayes", "NAIVE BAYES"], "is naive Bayes."),
        (["local minima"], "A local minimum has nothing lower"),
        (["Exercise 5.2", "ex5.2", "lesson 5 exercise 2"], "| Exercise 5.2 "),
        (["Figure 5.3", "fig. 5.3"], "| Figure 5.3. "),
        (["equation (5.4)", "eq 5.4"], r"\tag{5.4}"),
        (["Problem 12.3"], "| Problem 12.3. "),
        (["lesson 5", "Lesson 05"], "05 · The learning rate | The learning rate |"),
        (["κ", "kappa", r"\kappa"], "condition number"),
        (["rate_limit", "rate_limit()"], "def rate_limit("),
        (["np.linalg.eigvalsh"], "np.linalg.eigvalsh finds the eigenvalues"),
        (["what does convex mean?", "What is a convex function"], "A function is convex if"),
        (["how do I choose the learning rate"], "| Tuning the learning rate |"),
        (['"hops between 1 and -1 for ever"'], "| Answer | One step is enough"),
        (['"that is 346 steps"'], "| Solution |"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_the_defining_passage_comes_first(best, queries, words):
    for query in queries:
        assert words in (best(query) or ""), query


@pytest.mark.parametrize(
    "query", ["", '"', "\\", "zzzqq", '"rate learning the"', "Exercise 5.99", "学习率", "x" * 400]
)
def test_what_is_not_there_is_not_found(best, query):
    assert best(query) is None


def test_withheld_solutions_are_not_searched_and_their_hints_are(best, out):
    assert "07 · " in best('"40 patients"')
    assert best('"probability of recovery is only three times"') is None
    script = (out / "search/07_logistic_regression.js").read_text()
    passages = json.loads(script.removeprefix("addToSearch(").removesuffix(");\n"))["passages"]
    folds = {passage["fold"] for passage in passages}
    assert {"Hint 1", "Answer"} <= folds and "Solution" not in folds


def test_a_section_goes_on_after_an_exercise_and_controls_are_not_searched():
    page = b"""<p>Menu</p><main><h1>Fruit</h1><div class="exercise" id="e">
    <h3><span>Exercise 1.1</span> Peel</h3><p>A <strong>pear</strong> &lt;p&gt;</p>
    <pre>def peel():</pre></div><p>Plums</p><template><p>Run</p></template>"""
    files = searchable(page, "fruit")
    passages = json.loads(files["search/fruit.js"][len("addToSearch(") : -3])["passages"]
    assert [(p["id"], p["section"], p["text"], p["names"]) for p in passages] == [
        ("p0", "p0", "Fruit", []),
        ("p1", "p1", "Exercise 1.1 Peel", ["Exercise 1.1"]),
        ("p2", "p1", "A pear <p>", ["pear"]),
        ("e", "p1", "def peel():", ["peel"]),
        ("p3", "p0", "Plums", []),
    ]
    assert b'<p id="p3">Plums</p><template><p>Run' in files["fruit.html"]


def test_from_a_phones_menu_to_a_passage_in_a_fold(browser, out):
    with opened(browser, out / "credits.html", viewport=PHONE) as page:
        page.get_by_text("Contents").click()
        page.get_by_role("searchbox").fill("346 steps")
        page.keyboard.press("Enter")
        page.wait_for_selector("#results li")
        wait_until_ready(page)
        assert "346" not in page.locator("#results").inner_text()  # it would give the answer away
        page.locator("#results a").first.click()
        page.wait_for_url("**/05_learning_rate.html*")
        wait_until_ready(page)
        marks = page.locator("details[open] .found mark")
        assert marks.all_inner_texts() == ["346", "steps"] and marks.first.evaluate(IN_VIEW)


def test_a_symbol_is_marked_in_its_formula(browser, out):
    with opened(browser, out / "search.html", "?q=η", PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        page.locator("#results a").first.click()
        page.wait_for_selector(".found")
        wait_until_ready(page)
        assert page.locator(".found .marked:has(mjx-container)").first.evaluate(IN_VIEW)


def test_what_is_typed_or_put_in_an_address_stays_text(browser, out):
    typed = "(<img src=x onerror=alert(1)> [*"
    with opened(browser, out / "search.html", f"?q={typed}") as page:
        assert page.locator("#query").input_value() == typed
        assert page.locator("#count").inner_text() == "No sections found."
    with opened(browser, out / "glossary.html", f"?mark={typed} Glossary#p0") as page:
        assert page.locator("h1 mark").all_inner_texts() == ["Glossary"]
        assert not page.locator("img").count()
