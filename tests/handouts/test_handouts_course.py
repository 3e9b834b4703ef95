"""The whole course, built once by the command and then opened from disk, page by page."""

import re
import subprocess
import sys

import pytest

from course_lib.courses import read_course
from course_lib.exercises.cells import checked_names
from course_lib.tools.outline import contents
from course_lib.tools.pairs import has_tag, read_source

from ..conftest import need_program
from ..handout_pages import (
    OVERFLOWING,
    PHONE,
    UNTYPESET,
    broken_links,
    drawn,
    opened,
    pdf_text,
    weight,
)
from . import deck_style

each_lesson = pytest.mark.parametrize("source", read_course().lessons, ids=lambda path: path.stem)
BOOK = "pdf/gradients-and-bits.pdf"
ENTRIES = {entry.stem: entry for entry in contents(read_course())}
LARGEST_PAGE = 3_000_000
LEAKS = re.compile(r"BEGIN SOLUTION|END SOLUTION|HIDDEN TESTS|\w*Box\(children|it/s\]|\w: right\.")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("course") / "handouts"
    script = "import sys; from course_lib.tools.cli import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", script, "handouts", "--out", out], text=True)
    assert done.returncode == 0
    return out


def code_cells(source):
    cells = read_source(source).cells
    return [cell for cell in cells if cell.cell_type == "code" and not has_tag(cell, "claim")]


def assert_nothing_leaks(text, source):
    """No marker, verdict or widget, and no line that only a claim has."""
    assert not LEAKS.search(text)
    cells = read_source(source).cells
    claims = "\n".join(cell.source for cell in cells if has_tag(cell, "claim"))
    visible = "\n".join(cell.source for cell in code_cells(source))
    secrets = [line for line in re.findall(r"assert .{12,}", claims) if line not in visible]
    assert secrets and not [line for line in secrets if line in text]


def work_every_control(page, explorer):
    """Each control changes the picture, by keyboard and by mouse."""
    controls = explorer.locator(".explorer-control").all()
    assert controls
    for control in controls:
        first, pictures = control.locator("input").first, []
        if first.get_attribute("type") == "range":
            start = first.input_value()
            for key in ("Home", "End"):
                first.press(key)
                pictures.append(drawn(explorer))
            box = first.bounding_box()
            page.mouse.click(box["x"] + 2, box["y"] + box["height"] / 2)
            assert drawn(explorer) == pictures[0] != pictures[1]
            first.press("ArrowRight")
            assert first.input_value() == "1"
            first.fill(start)
        else:
            start = control.locator(":checked").get_attribute("value")
            first.check()
            pictures.append(drawn(explorer))
            first.press("ArrowLeft")  # round to the last choice
            assert drawn(explorer) != pictures[0]
            control.locator(f'[value="{start}"]').check()


def assert_sound(page, path):
    assert not page.evaluate(UNTYPESET)
    assert not broken_links(page)
    assert weight(page, path) < LARGEST_PAGE
    pictures = page.eval_on_selector_all("img", "all => all.map(e => [e.naturalWidth, e.alt])")
    assert all(width and len(alt) > 30 and "<Figure" not in alt for width, alt in pictures)


def assert_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    page.eval_on_selector_all("details", "all => all.forEach(e => e.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@each_lesson
def test_its_page(browser, out, source):
    code = "\n".join(cell.source for cell in code_cells(source))
    with opened(browser, path := out / f"{source.stem}.html") as page:
        assert_sound(page, path)
        assert_nothing_leaks(page.locator("main").text_content(), source)
        sheets = [] if source.stem.startswith("00") else ["Problems", "Solutions"]
        assert page.locator(".formats a").all_inner_texts() == ["PDF", "Slides", *sheets]
        assert page.locator(".caption").count() == page.locator("figure, .explorer").count()
        assert page.locator(".exercise").count() == code.count("### BEGIN SOLUTION")
        assert page.locator("details[open]").count() == 0
        explorers = page.locator(".explorer").all()
        assert len(explorers) == code.count("explore(")
        for explorer in explorers:
            work_every_control(page, explorer)
        assert_fits_a_phone(page)


@each_lesson
def test_its_deck(browser, out, source):
    assert list(deck_style.faults(out, source)) == []
    written = sum(has_tag(cell, "slide") for cell in read_source(source).cells)
    with opened(browser, path := out / f"slides/{source.stem}.html") as page:
        assert_sound(page, path)
        assert_nothing_leaks(page.locator(".slides").text_content(), source)
        assert page.evaluate("Reveal.getTotalSlides()") == written + 1
        for i in range(written + 1):
            page.evaluate("i => Reveal.slide(i)", i)
            for explorer in page.locator(".present .explorer").all():
                work_every_control(page, explorer)
            assert not page.evaluate(OVERFLOWING)
        sizes = page.eval_on_selector_all(
            ".words", "all => all.map(e => Number(e.style.getPropertyValue('--fit') || 1))"
        )
        assert min(sizes) > 0.8
    need_program("pdftotext")
    text = pdf_text(path.with_suffix(".pdf"))
    assert "What to remember" in text and not re.search(r"\$|\\[a-z]|\. \. \.|Notes:", text)


@pytest.mark.parametrize("name", ["index.html", "search.html", "credits.html"])
def test_the_other_pages(browser, out, name):
    with opened(browser, out / name, "?q=condition+number") as page:
        assert_sound(page, out / name)
        if name == "index.html":
            assert page.locator("h2.part").count() == 4
            assert page.locator(".lessons div > a").count() == len(read_course().lessons)
            work_every_control(page, page.locator(".explorer"))
        if name == "search.html":
            assert page.locator(
                '#results a[href^="05_learning_rate.html?mark=condition+number#"]'
            ).count()
        assert_fits_a_phone(page)


@each_lesson
def test_its_pdf(out, source):
    need_program("pdftotext")
    text = pdf_text(out / f"pdf/{source.stem}.pdf")
    code = "\n".join(cell.source for cell in code_cells(source) if not has_tag(cell, "figure"))
    assert_nothing_leaks(text, source)
    assert not re.search(r"\$|\\(frac|eta|sum|begin)|<details|\.ipynb\)", text.replace("\\n", ""))
    assert text.count("settings of a figure") == code.count("explore(")
    assert {letter for letter in "ησ" if letter in code} <= set(text)
    lesson, _, back = text.rpartition("The solution is on page")
    for name in checked_names(code):
        assert f"def {name}(" in lesson and f"def {name}(" in back


def test_there_are_handouts_of_the_lessons_and_of_no_assignment(out):
    stems = {path.stem for path in out.rglob("*") if path.suffix in (".html", ".pdf")}
    course, others = read_course(), {"index", "search", "credits", "glossary", "terms"}
    others |= {f"{source.stem}-solutions" for source in course.lessons[1:]}
    others |= {exam.stem + end for exam in course.exams for end in ("", "-guide")}
    assert stems == {source.stem for source in course.lessons} | others | {"gradients-and-bits"}


def test_sheets_and_exams_have_their_solutions_apart(out):
    need_program("pdftotext")
    for sheet, end, words in [
        ("problems/05_learning_rate", "-solutions", "That is 346 steps"),
        ("exams/e1_linear_models", "-guide", "The bound is 7.5"),
    ]:
        assert words in pdf_text(out / f"pdf/{sheet}{end}.pdf")
        assert words not in pdf_text(out / f"pdf/{sheet}.pdf")


def test_the_index_leads_to_where_a_term_is_defined(browser, out):
    need_program("pdftotext")
    text = pdf_text(out / BOOK)
    page = re.findall(r"Armijo condition, (\d+)", text)[-1]
    assert "This test is the Armijo condition" in pdf_text(out / BOOK, page) and "TAG" not in text
    for name in ("glossary.html", "terms.html"):
        with opened(browser, path := out / name) as shown:
            assert_sound(shown, path)
            assert shown.locator('main a[href="05_learning_rate.html#line-search"]').count()


def test_the_book(out):
    need_program("pdftotext")
    text = pdf_text(out / BOOK)
    assert not LEAKS.search(text) and "η" in text and "σ" in text
    for source in read_course().lessons:
        title = ENTRIES[source.stem].title
        page = re.search(rf"{source.stem[:2]} {re.escape(title)} (\d+)", text)[1]
        assert pdf_text(out / BOOK, page).endswith(f" {page}")
        assert title in pdf_text(out / BOOK, page)
