"""One real lesson's site and deck: used in three browsers, and checked by axe-core."""

import os
from pathlib import Path

import pytest

from course_lib.courses import read_course
from course_lib.tools.handouts.build import build

from ..handout_pages import DESKTOP, OVERFLOWING, PHONE, UNTYPESET, opened, wait_until_ready
from . import practice_pages
from .webdriver import window_of

LESSON = "05_learning_rate.html"
COURSE = "title = 'Rates'\nlessons = ['05']\nshowpiece = {lesson = '05', text = 'Try it.'}"
AXE = Path(__file__).parents[2] / ".venv/browsers/node_modules/axe-core/axe.min.js"

# WebDriver does not report a page's errors, so each page is made to note them for the next to read.
WATCH = """<script>{
    const note = (fault) => (window.name += `${location.pathname}: ${fault}\\n`);
    addEventListener("error", (e) => note(e.message ?? e.target.src ?? e.target.href), true);
    addEventListener("unhandledrejection", (e) => note(e.reason));
    console.error = (...words) => note(words.join(" "));
}</script>"""
READY = "document.documentElement.dataset.ready && !$('.explorer:not([data-ready])')"
EDITORS = "document.documentElement.dataset.practice"
DRAWN = "$('.explorer-moving').shadowRoot.innerHTML"
FAULTS = """async (only) => {
    const options = { resultTypes: ["violations"], preload: false, ...only && { runOnly: only } };
    const { violations } = await axe.run(options);
    return violations.map(({ id, nodes: [one] }) => `${id}: ${one.html} ${one.failureSummary}`);
}"""
# The rules that each scheme is held to. Only the colours differ in the dark.
RULES = {"light": None, "dark": ["color-contrast", "link-in-text-block"]}
# The place of one slide for each layout and each kind of thing on it.
SLIDES = """() => [...new Map(Reveal.getSlides().flatMap((slide, place) => {
    const parts = slide.querySelectorAll(".stage, .explorer, figcaption, table, pre, blockquote");
    return [...parts].map((part) => [part.tagName + part.className, place]);
})).values()]"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    home = tmp_path_factory.mktemp("browsers")
    (home / "course.toml").write_text(COURSE)
    build(read_course(home / "course.toml"), home / "site", formats=["html", "slides"])
    for page in (home / "site").rglob("*.html"):
        page.write_bytes(page.read_bytes().replace(b"<head>", f"<head>{WATCH}".encode(), 1))
    return home / "site"


@pytest.fixture(scope="module")
def served(out):
    with practice_pages.served(out) as address:
        yield address.removesuffix("/")


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def started(request, tmp_path_factory):
    with window_of(request.param, tmp_path_factory.mktemp(request.param)) as window:
        yield window


@pytest.fixture
def window(started):
    started.go("about:blank")
    started.resize(1280, 900)
    yield started
    assert not started.value("[window.name, (window.name = '')][0]")


def visit(window, address):
    window.go(address)
    window.wait(READY)


def tab_to(window, css, most):
    """Press Tab until the focus is there, and shows."""
    for _ in range(most):
        window.press("Tab")
        if window.value(f"document.activeElement.matches({css!r})"):
            ring = window.value("getComputedStyle(document.activeElement).outlineStyle")
            assert ring != "none" or not window.value("document.hasFocus()")  # as under Xvfb
            return
    pytest.fail(f"Tab does not reach {css}")


def test_a_fault_in_a_page_is_noticed(window, served):
    visit(window, f"{served}/credits.html")
    script = "Object.assign(document.createElement('script'), { text: 'no_such_thing()' })"
    window.value(f"document.body.append({script})")
    assert "no_such_thing" in window.value("[window.name, (window.name = '')][0]")


def test_a_lesson_is_typeset_and_works_by_keyboard(window, out):
    visit(window, (out / LESSON).as_uri())
    assert window.value("document.querySelectorAll('mjx-container').length") > 200
    assert not window.value(f"({UNTYPESET})()")
    assert not window.value("$('.enlarge:not([hidden])')")
    tab_to(window, ".skip", most=1)
    window.press("Enter")
    tab_to(window, ".answer summary", most=15)  # past the contents, which has more links than that
    window.press("Enter")
    window.wait("$('.answer').open")
    tab_to(window, ".explorer [type=range]", most=1)
    before = window.value(DRAWN)
    window.press("End")
    window.wait("document.activeElement.value == document.activeElement.max")
    assert "<path" in before and window.value(DRAWN) != before

    # Coming back, a browser may put the slider at its start again. The picture must agree with it.
    visit(window, (out / "credits.html").as_uri())
    window.back()
    window.wait(f"$('.explorer') && {READY}")
    slider = "$('.explorer [type=range]')"
    window.wait(
        f"JSON.parse({slider}.dataset.texts)[{slider}.value] == $('output').innerText.trim()"
    )


@pytest.mark.parametrize("is_served", [False, True], ids=["from disk", "served"])
def test_search_lands_on_the_passage_and_back_has_the_last_query(window, out, served, is_served):
    visit(window, f"{served if is_served else out.as_uri()}/search.html?q=curvature")
    window.click("#query")
    window.press("Control", "a")
    window.type("armijo conditions")
    window.wait("$('#results').dataset.query == 'armijo conditions'")
    window.click("#results a")
    window.wait(f"$('.found') && {READY}")
    if is_served and window.value("Boolean($('#answer-box'))"):
        window.wait(EDITORS)
    assert "This test is the Armijo condition" in window.value("$('.found').innerText")
    box = window.value("$('.found strong mark').getBoundingClientRect().toJSON()")
    assert 0 < box["top"] < box["bottom"] < window.value("innerHeight")
    window.back()
    window.wait("$('#results')?.dataset.query == 'armijo conditions'")
    assert window.value("$('#query').value") == "armijo conditions"


def test_in_a_narrow_window_figures_enlarge_and_the_slider_stays_beside_its_own(window, out):
    window.resize(390, 900)
    visit(window, (out / LESSON).as_uri())
    scale = "$('{0} img').clientWidth / $('{0} img').getAttribute('width')".format
    assert window.value(scale("figure")) < 0.7
    window.click("figure img")
    window.wait(f"{scale('figure')} == 1 && $('figure .frame').scrollLeft > 0")

    window.value("$('.explorer [type=range]').focus()")
    tab_to(window, ".explorer .enlarge", most=1)
    window.press("Enter")
    window.wait(f"{scale('.explorer')} == 1")
    window.press("Right")
    window.wait("$('.explorer .frame').scrollLeft > 0")
    before = window.value(DRAWN)
    window.click(".explorer [type=range]")
    window.wait("$('.explorer [type=range]').value != $('.explorer [type=range]').defaultValue")
    assert window.value(DRAWN) != before and window.value(scale(".explorer")) == 1
    assert window.value("document.documentElement.scrollWidth <= innerWidth")
    window.value("$('.explorer .frame').focus()")
    window.press("Escape")
    window.wait(f"{scale('.explorer')} < 0.7 && document.activeElement.matches('.enlarge')")


def test_a_wrong_answer_and_a_right_one_are_checked_by_keyboard(window, served):
    practice_pages.need_runtime()
    visit(window, f"{served}/{LESSON}")
    window.wait(EDITORS)
    box = "[data-name=rate_limit]"
    for end, status in [("min()", "wrong"), ("max()", "right")]:
        window.click(f"{box} textarea")
        window.press("Control", "a")
        window.type("def rate_limit(h):")
        window.press("Enter")  # which indents
        window.type(f"return 2 / np.linalg.eigvalsh(h).{end}")
        window.press("Shift", "Enter")
        window.wait(f"$('{box} .result:not(.stale)')?.dataset.status")
        result = window.value(f"[$('{box} .result').dataset.status, $('{box} .result').innerText]")
        assert result[0] == status, result
    window.press("Escape")
    window.wait(f"document.activeElement == $('{box} .check')")
    assert "Solved" in window.value(f"$('{box} .state').innerText")


def test_a_deck_turns_its_slides_and_each_fits(window, out):
    visit(window, (out / "slides" / LESSON).as_uri())
    assert not window.value(f"({UNTYPESET})()")
    where = "JSON.stringify(window.Reveal.getIndices())"
    while window.value("window.Reveal.getIndices().h") < 3:
        before = window.value(where)
        window.press("PageDown")
        window.wait(f"{where} != {before!r}")
    for slide in range(window.value("window.Reveal.getTotalSlides()")):
        window.value(f"window.Reveal.slide({slide}, 0, 99)")
        assert not window.value(f"({OVERFLOWING})()")


@pytest.fixture(scope="module")
def axe():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs axe-core: run .ci/browsers")
    return AXE.read_text(encoding="utf-8")


def assert_accessible(page, axe):
    """In both schemes and at both widths, with everything unfolded."""
    page.evaluate(axe)
    page.eval_on_selector_all("details", "all => all.forEach(e => e.open = true)")
    faults = {}
    for viewport in (DESKTOP, PHONE):
        page.set_viewport_size(viewport)
        page.evaluate("new Promise(requestAnimationFrame)")  # which follows the resize event
        if viewport == PHONE:
            page.get_by_text("Contents", exact=True).click()
            for button in page.locator(".enlarge:visible").all()[:2]:
                button.click()
        for colours, rules in RULES.items():
            page.emulate_media(color_scheme=colours)
            faults |= dict.fromkeys(page.evaluate(FAULTS, rules), (viewport["width"], colours))
    assert not faults, "\n".join(f"{where} {fault}" for fault, where in faults.items())


@pytest.mark.parametrize("name", ["index", "search", "glossary", "terms", "credits"])
def test_axe_finds_nothing_on_a_page(browser, axe, out, name):
    with opened(browser, out / f"{name}.html", "?q=convergence+rate") as page:
        assert_accessible(page, axe)


def test_axe_finds_nothing_on_a_lesson_with_its_editors_and_verdicts(browser, axe, served):
    practice_pages.need_runtime()
    with practice_pages.reader(browser, served + "/") as context:
        page = practice_pages.visit(context, f"{served}/{LESSON}?mark=rate#p1")
        wait_until_ready(page)
        for name, code, status in [
            ("rate_limit", "def rate_limit(h): return 2 / max(np.linalg.eigvalsh(h))", "right"),
            ("steps_needed", "def steps_needed(*_): return print('One') or 1  # a guess", "wrong"),
        ]:
            assert practice_pages.Box(page, name).check(code)[0] == status
        assert_accessible(page, axe)


def test_axe_finds_nothing_on_a_slide(browser, axe, out):
    with opened(browser, out / "slides" / LESSON) as page:
        page.evaluate(axe)
        faults = set()
        for slide in {0, *page.evaluate(SLIDES)}:
            page.evaluate(f"Reveal.slide({slide}, 0, 99)")
            faults.update(page.evaluate(FAULTS))
        assert not faults, "\n".join(sorted(faults))


def test_printed_sentences_wrap_and_columns_do_not(browser, out):
    lines = ["Left out " + "rows and rows " * 20, "name      " + "0.123   " * 20]
    page = (out / "credits.html").read_text(encoding="utf-8")
    printed = "".join(f'<pre class="printed">{line}</pre>' for line in lines)
    (path := out / "printed.html").write_text(page.replace("</main>", f"{printed}</main>"), "utf-8")
    with opened(browser, path, viewport=PHONE) as page:
        wide = page.eval_on_selector_all(
            "pre", "all => all.map(e => e.scrollWidth > e.clientWidth)"
        )
        assert wide == [False, True] and page.locator("pre").all_text_contents() == lines
