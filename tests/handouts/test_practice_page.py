"""Answering exercises on the page: the editor, the worker, saved answers and the download."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from course_lib.courses import read_course
from course_lib.tools.learner.folder import make_workspace
from course_lib.tools.learner.progress import progress_report

from ..handout_pages import PHONE, opened
from .practice_pages import Box, build_unrun, reader, served, visit

CENTRED = "def centred(x):\n    return x - x.mean()"
SPREAD = "def spread(x):\n    return (centred(x) ** POWER).mean()"
OWN = "17_spread.html"
PATIENCE = {"timeout": 60_000}


@pytest.fixture(scope="module")
def site(home):
    with served(home / "site") as url:
        yield url


@pytest.fixture
def context(browser, site):
    with reader(browser, site) as context:
        yield context


@pytest.fixture
def typist(context):
    """For tests that check nothing, and so need no Python."""
    context.route("**/practice-worker.js", lambda route: route.fulfill(status=404))
    return context


def test_a_lesson_is_solved_kept_counted_and_taken_to_a_learners_folder(browser, home, tmp_path):
    home = shutil.copytree(home, tmp_path / "copy")
    with served(home / "site") as site, reader(browser, site) as context:
        fetched = []
        context.on("request", lambda request: fetched.append(request.url))
        page = visit(context, site + OWN)
        centred, spread = Box(page, "centred"), Box(page, "spread")
        assert not page.workers and not [url for url in fetched if "pyodide" in url]
        with page.expect_worker():
            spread.editor.fill(SPREAD)
        assert spread.check() == ("not attempted", "○ spread: not attempted. Write centred first.")
        assert centred.check(CENTRED)[0] == spread.check()[0] == "right"
        with page.expect_download() as download:
            page.get_by_role("button", name="Download as a notebook").click()
        make_workspace(folder := tmp_path / "mine", home / "course.toml")
        download.value.save_as(notebook := folder / download.value.suggested_filename)
        page.close()

        # The lesson is reworded, and its exercises change places.
        cells = (lesson := home / "17_spread.py").read_text(encoding="utf-8").split("\n\n# %%")
        text = "\n\n# %%".join([*cells[:2], *cells[5:], *cells[2:5]])
        lesson.write_text(text.replace("Write", "Now write"), encoding="utf-8")
        build_unrun(read_course(home / "course.toml"), home / "site")
        front, page = visit(context, site), visit(context, site + OWN)
        assert page.locator("textarea").first.input_value() == SPREAD
        assert "2 of 2 solved" in front.locator("[id='17_spread']").inner_text()
        Box(page, "centred").editor.fill(CENTRED + " + 1")
        assert not Box(page, "centred").is_solved
        expect(front.locator(".progress-total")).to_contain_text("1 of 12", **PATIENCE)

    nbformat.validate(nbformat.read(notebook, 4))
    assert "2 of 12 exercises solved" in progress_report(folder)
    assert "17_spread is updated, with 2 answers of yours" in "".join(make_workspace(folder))
    sources = "".join(cell.source for cell in nbformat.read(notebook, 4).cells)
    assert CENTRED in sources and SPREAD in sources and "Now write" in sources


def test_what_the_browser_lacks_is_said_or_made_up_for(context, site):
    box = Box(page := visit(context, site + "07_logistic_regression.html"), "stable_sigmoid")
    for body, status, words in [
        ("from scipy.special import expit", "not checked", "It needs scipy"),
        ("cl.load_fashion()", "not checked", "It needs the file"),
        ("np.add.reduceat(p, np.zeros(1, np.int64))", "not checked", "32 bits"),
        ("return 1 / (1 + np.exp(-p))", "wrong", "warns of overflow encountered in exp"),
        ("return np.exp(p) @ np.ones(99)", "wrong", "On line 2, np.exp(p) @ np.ones(99) stops"),
        ("return stable_sigmoid(p)", "wrong", "It calls itself"),
        ("print('<img src=x>'); return '<img src=x>'", "wrong", "It printed <img src=x>"),
        ("raise ValueError('`<img src=x>`')\nstable_sigmoid(print('<img>'))", "wrong", "<img>"),
    ]:
        said = box.check(f"def stable_sigmoid(p):\n    {body}")
        assert said[0] == status and words in said[1], said
        assert not box.frame.locator("img").count()
    page.set_viewport_size(PHONE)
    assert box.frame.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_runaway_code_is_stopped_and_the_next_check_works(context, site):
    context.clock.install()
    box = Box(page := visit(context, site + OWN), "centred")

    def start(code):
        box.editor.fill(code)
        box.button("Check").click()
        box.result.get_by_text("Checking").wait_for()

    hurry = "from course_lib.exercises import running\nrunning.SECONDS = 0.2\n"
    status, words = box.check(hurry + "def centred(x):\n    while True: pass")
    assert status == "wrong" and "Can every loop end?" in words and len(page.workers) == 1
    start("while True: pass")
    context.clock.fast_forward("01:00")
    assert "still running after 30 seconds" in box.verdict()[1]
    start("def centred(x):\n    return sum(iter(int, 1))")  # a loop that tracing cannot see
    box.button("Stop").click()
    assert box.verdict() == ("not checked", "Not checked. You stopped it.")
    assert box.check(CENTRED)[0] == "right"


def test_a_runtime_that_does_not_load_is_said(typist, site):
    status, words = Box(visit(typist, site + OWN), "centred").check(CENTRED)
    assert status == "not checked" and "try again" in words


def test_the_editor_indents_highlights_and_lets_the_keyboard_through(typist, site):
    box = Box(page := visit(typist, site + OWN), "centred")
    stub = box.editor.input_value()
    box.editor.press("Tab")
    assert box.editor.input_value() == stub
    expect(box.button("Check")).to_be_focused()
    box.editor.fill("")
    page.keyboard.type("def f(x):\nif x:\nx = 1\n")
    for key in ("Backspace", "y", "Enter", "Tab", "z", "Escape"):
        page.keyboard.press(key)
    assert box.editor.input_value() == "def f(x):\n    if x:\n        x = 1\n    y\n        z"
    assert box.frame.locator(".keyword").all_inner_texts() == ["def", "if"]
    expect(box.button("Check")).to_be_focused()
    assert page.get_by_role("textbox", name="Your answer to Exercise 17.1").count() == 1


def test_starting_again_can_be_undone_even_after_a_reload(typist, site):
    box = Box(page := visit(typist, site + OWN), "centred")
    stub = box.editor.input_value()
    box.editor.fill(CENTRED)
    box.button("Start again").dblclick()
    assert box.editor.input_value() == stub
    page.reload()
    box.editor.fill("a second try")
    for version in (CENTRED, "a second try"):
        box.button("Bring back").click()
        assert box.editor.input_value() == version


def test_two_tabs_keep_each_others_answers(typist, site):
    one, two = visit(typist, site + OWN), visit(typist, site + OWN)
    Box(one, "centred").editor.fill(CENTRED)
    Box(two, "spread").editor.fill(SPREAD)
    for page in (one, two):
        expect(Box(page, "centred").editor).to_have_value(CENTRED, **PATIENCE)
        expect(Box(page, "spread").editor).to_have_value(SPREAD, **PATIENCE)


def test_two_courses_on_one_origin_share_nothing(browser, home, tmp_path):
    (tmp_path / "index.html").touch()
    for name in ("a", "b"):
        (tmp_path / name).symlink_to(home / "site")
    with served(tmp_path) as url, reader(browser, url) as context:
        Box(visit(context, f"{url}a/{OWN}"), "centred").editor.fill(CENTRED)
        kept = [
            Box(visit(context, f"{url}{n}/{OWN}"), "centred").editor.input_value() for n in "ab"
        ]
    assert kept[0] == CENTRED != kept[1]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})", "blocked"),
        ("Storage.prototype.setItem = () => { throw Error() }", "full"),
        ("Storage.prototype.getItem = () => '{\"format\": 2}'", "newer version"),
    ],
)
def test_an_answer_that_cannot_be_saved_is_said_and_can_be_downloaded(typist, site, script, words):
    typist.add_init_script(script)
    box = Box(page := visit(typist, site + OWN), "centred")
    box.editor.fill(CENTRED)
    assert words in box.frame.get_by_role("alert").inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a notebook").click()
    assert "x - x.mean()" in download.value.path().read_text(encoding="utf-8")


@pytest.mark.parametrize("name", [OWN, "index.html"])
def test_from_disk_a_page_says_how_to_turn_the_exercises_on(browser, home, name):
    with opened(browser, home / "site" / name) as page:
        assert "course handouts --serve" in page.locator("main").inner_text()
        assert not page.locator("textarea, button:visible").count()
