"""How the build behaves, on small made-up lessons."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from course_lib.courses import named, read_course
from course_lib.exercises.catalogue import find
from course_lib.paths import DATA
from course_lib.tools import cli, kernels, ledger
from course_lib.tools.handouts.build import build
from course_lib.tools.handouts.cache import PACKAGE
from course_lib.tools.handouts.folder import CACHE, LEDGER
from course_lib.tools.handouts.typesetting import from_markdown
from course_lib.tools.pairs import read_source
from course_lib.tools.stripping import for_learners

from ..conftest import need_program
from ..handout_pages import (
    OVERFLOWING,
    UNTYPESET,
    broken_links,
    drawn,
    opened,
    pdf_text,
    wait_until_ready,
)

FIRST = r"""
# %% [markdown]
# # 01 · Apples & <pears>
#
# Opening words, on the way to [the plums](04_plums.ipynb#Stones), with [no file](../README.md).

# %%
import sys
import numpy as np
from tqdm.auto import tqdm
from course_lib import plots
from course_lib.exercises import check
from course_lib.explorers import Scene, Slider, explore

η = 0.25
for _ in tqdm(range(3)):
    print("a warn" + "ing", file=sys.stderr)
print(f"σ = {2 * η}", '<script>alert(1)</script> #panic("$x$") ``` \\')

# %% tags=["claim"]
raise SystemExit("a secret claim")

# %% [markdown]
# ## Weighing
#
# Spoken words about $\lambda$, and $|x|$ in $1{,}000$ cases.
#
# $$a = \Bigl(\frac{b}{c}\Bigr)
#   + d\!e.$$

# %% tags=["figure"] name="axes"
drawing, ax = plots.figure()
plots.show(drawing, alt='An "empty" pair of axes.')

# %% [markdown]
# > **Predict.** Will it rise?
#
# <details><summary>Answer</summary>
#
# It soars, like $x^2$.
#
# </details>

# %% name="rising"
fig, ax = plots.figure()
(line,) = ax.plot([0, 1], [0, 9])
update = lambda top: line.set_ydata([0, top]) or f"It reaches {top}."
explore(Scene(fig, [line], {"top": Slider("top", range(9))}, update, "A line.", [{"top": 2}]))

# %% [markdown]
# ### Exercise: the limit
#
# Write `rate_limit(hessian)`.

# %%
def rate_limit(hessian):
    ### BEGIN SOLUTION
    return 2 / max(np.linalg.eigvalsh(hessian))
    ### END SOLUTION

check("rate_limit", rate_limit)

# %% [markdown] tags=["only-notebook"]
# Press the keys.

# %% [markdown] tags=["only-site"]
# Press the button.

# %% [markdown] tags=["only-print"]
# Turn the leaf.

# %% [markdown] tags=["slide"]
# ## A <derivation>
#
# Multiplied out:
#
# | | | Why |
# |---|---|---|
# | $y$ | $= (a + b)^2$ | by definition |
# | | $= a^2 + 2ab + b^2$ | term by term |
#
# . . .
#
# > Hence the middle.
#
# Notes: Spoken words about $\lambda$.

# %% [markdown] tags=["slide"]
# ## A figure
#
# ```python
# shown = a < b
# ```
#
# ![](axes)

# %% [markdown] tags=["slide"]
# ## A still
#
# ![](rising#1)

# %% [markdown] tags=["slide"]
# ## Predict: will it climb?
#
# . . .
#
# > **Answer.** Steeply.
#
# ![](rising)
#
# Notes: Wait for hands.
"""
ITEMS = "".join(f"# - item {i}\n" for i in range(40))
TERMS = " + ".join(f"x_{{{i}}}" for i in range(45))
SECOND = f"""
# %% [markdown]
# # 04 · Plums
#
# ## Stones
#
# Standardised damsons come after [the apples](01_apples.ipynb).

# %% [markdown]
{ITEMS}
# %% [markdown]
# $${TERMS} = \\omega$$

# %%
words = "{"plum " * 60}omega"
print("{"x" * 300}" + "END")

# %% [markdown] tags=["slide"]
# ## A long list
#
{ITEMS}
# %% [markdown] tags=["slide"]
# ## A wide formula
#
# $${TERMS} = \\zeta$$
"""
BOOK = "pdf/fruit-and-nuts.pdf"
COURSE = """title = "Fruit & nuts"
lessons = {}
parts = [{{first = "01", title = "Pips"}}, {{first = "04", title = "Optimisation"}}]"""
PLACES = ("{}.html", "pdf/{}.pdf", "slides/{}.html")
EVERY_FILE = [place.format(stem) for stem in ("01_apples", "04_plums") for place in PLACES]


class Course:
    def __init__(self, home):
        self.home, self.out = home, home / "dossier d’été #1"

    def build(self, *names, formats=("html", "pdf", "slides")):
        lessons = sorted(path.name for path in self.home.glob("*.py"))
        text = COURSE.format(lessons) if len(lessons) > 1 else f"title = 'A'\nlessons = {lessons}"
        (self.home / "course.toml").write_text(text)
        return build(read_course(self.home / "course.toml"), self.out, names, formats)

    def edit(self, stem, old, new):
        text = (path := self.home / f"{stem}.py").read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def text(self, name):
        if name.endswith(".pdf"):
            need_program("pdftotext")
            return pdf_text(self.out / name)
        return (self.out / name).read_text(encoding="utf-8")

    def files(self):
        paths = (p for p in self.out.rglob("*") if p.is_file() and CACHE not in p.parts)
        return {path.relative_to(self.out).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Two lessons, built once. Tests that change anything use `course`, a copy of this."""
    course = Course(tmp_path_factory.mktemp("built"))
    (course.home / "01_apples.py").write_text(FIRST.lstrip(), encoding="utf-8")
    (course.home / "04_plums.py").write_text(SECOND.lstrip(), encoding="utf-8")
    assert course.build().executed == 2
    return course


@pytest.fixture
def course(built, tmp_path):
    return Course(shutil.copytree(built.home, tmp_path / "copy"))


@pytest.fixture
def unbuilt(course):
    """Nothing but the cache, which spares the tests a kernel."""
    for name in course.files():
        (course.out / name).unlink()
    return course


# What is in the handouts


@pytest.mark.parametrize("name", [*EVERY_FILE[:3], BOOK])
def test_claims_markers_verdicts_and_widgets_never_appear(built, name):
    text = built.text(name)
    for hidden in ("secret claim", "SOLUTION", "rate_limit: right", "it/s", "a warning"):
        assert hidden not in text.replace("SOLUTIONS", "")


def test_a_page_folds_answers_hints_solutions_and_drawing_code(browser, built):
    with opened(browser, built.out / "01_apples.html") as page:
        main, hint = page.locator("main"), find("rate_limit").hints[0][:20]
        folded = ("It soars", hint, "2 / max(", "drawing, ax")
        assert not any(words in main.inner_text() for words in folded)
        for words in ("Apples & <pears>", "raise NotImplementedError", "σ = 0.5 <script>alert"):
            assert words in main.inner_text()
        for summary in page.locator("summary").all():
            summary.click()
        assert all(words in main.inner_text() for words in folded)
        assert page.locator("figure img").get_attribute("alt") == 'An "empty" pair of axes.'
        assert not page.evaluate(UNTYPESET) and not broken_links(page)
        page.get_by_role("link", name="the plums").click()
        page.wait_for_url("**/04_plums.html#stones")
        wait_until_ready(page)


@pytest.mark.parametrize("name", ["pdf/01_apples.pdf", BOOK])
def test_a_pdf_has_greek_strips_and_answers_at_the_end(built, name):
    text = built.text(name)
    assert "η = 0.25" in text and 'σ = 0.5 <script>alert(1)</script> #panic("$x$") ``` \\' in text
    assert "λ, and |x| in 1,000 cases" in text and "+ de." in text and "frac" not in text
    assert "top: 2" in text and "It reaches 2." in text and "drawing, ax" not in text
    assert text.index("NotImplementedError") < text.index("It soars") < text.index("2 / max(")
    for pointer, words in (("Answer 1.1", "It soars"), ("The solution", "2 / max(")):
        page = re.search(rf"{pointer} is on page (\d+)", text)[1]
        assert words in pdf_text(built.out / name, page)


def test_the_book_has_parts_contents_and_credits(built):
    text = built.text(BOOK)
    page = re.search(r"PART II · OPTIMISATION 04 Plums (\d+)", text)[1]
    assert "damsons" in pdf_text(built.out / BOOK, page) and f"the plums (page {page})" in text
    assert "Gorman" in text and "Gorman" in built.text("credits.html")


@pytest.mark.parametrize(
    "norm", [r"\left\lVert \frac uv \right\rVert^2", r"\left\| \frac uv \right\|^2", r"\|u\|^2"]
)
def test_a_norm_is_one_group_in_a_pdf_so_that_its_exponent_stands_beside_it(norm):
    (typst,) = from_markdown("A norm", [f"${norm}$"])
    assert re.fullmatch(r"\$lr\(bar.v.double .* bar.v.double\)\^2\$", typst.strip())


def test_long_lines_and_wide_formulas_stay_on_the_paper(built):
    text = built.text("pdf/04_plums.pdf")  # pdftotext leaves out what is off the page
    assert "omega" in text and "= ω" in text and text.replace(" ", "").count("x" * 300) == 2


def test_each_medium_has_its_own_words_and_no_slides(built):
    notebook = str(for_learners(read_source(built.home / "01_apples.py")))
    texts = notebook, built.text("01_apples.html"), built.text("pdf/01_apples.pdf")
    for text, own in zip(texts, choices := ["Press the keys", "Press the button", "Turn the leaf"]):
        assert [words for words in choices if words in text] == [own]
        assert "Multiplied out" not in text


def test_a_deck_builds_a_line_at_a_time_and_leads_back_to_its_lesson(browser, built):
    with opened(browser, built.out / "slides/01_apples.html", "#/1") as page:
        notes = page.locator("section .notes").all_text_contents()
        assert "Opening words" in notes[0] and "Spoken" in notes[1] and "hands" in notes[4]
        assert page.locator(".present h2").inner_text() == "A <derivation>"
        lines = ["by definition", "term by term", "Hence the middle"]
        for count in (1, 2, 3):
            shown = page.locator(".present .words").inner_text()
            assert [line for line in lines if line in shown] == lines[:count]
            page.keyboard.press("Space")
        assert page.locator(".present img").get_attribute("alt") == 'An "empty" pair of axes.'
        assert page.locator(".present pre code").inner_text() == "shown = a < b"
        page.keyboard.press("Space")
        assert page.locator(".present figcaption").inner_text() == "top: 2. It reaches 2."
        assert not broken_links(page) and not page.evaluate(UNTYPESET)
        page.get_by_role("link", name="Read lesson 01").click()
        page.wait_for_url((built.out / "01_apples.html").as_uri())
        wait_until_ready(page)


def test_after_a_slider_the_other_keys_still_work(browser, built):
    with opened(browser, built.out / "slides/01_apples.html", "#/4") as page:
        explorer, words = page.locator(".explorer"), page.locator(".present .words")
        before, slider = drawn(explorer), explorer.get_by_role("slider")
        slider.press("ArrowRight")
        assert drawn(explorer) != before and "Steeply" not in words.inner_text()
        slider.press("PageDown")
        assert "Steeply" in words.inner_text() and slider.input_value() == "1"
        slider.press("f")
        page.wait_for_function("document.fullscreenElement")
        with page.expect_popup():
            slider.press("s")


def test_a_decks_pdf_keeps_an_answer_for_the_next_page(built):
    need_program("pdftotext")
    pages = [pdf_text(built.out / "slides/01_apples.pdf", n) for n in range(1, 8)]
    assert "Apples & <pears>" in pages[0] and "Spoken" not in " ".join(pages)
    assert all(words in pages[1] for words in ("2ab", "term by term", "Hence the middle"))
    assert ["Steeply" in page for page in pages[4:]] == [False, True, False]
    assert "It reaches 0." in pages[4] and "It reaches 2." in pages[6]


@pytest.mark.parametrize(
    ("old", "new", "trouble"),
    [
        ("![](axes)", "![](axis)", 'A figure.*no cell with name="axis"'),
        ("rising#1", "rising#2", "no still #2"),
        ("![](axes)", "![](axes)\n#\n# ![](rising)", "room for one picture"),
        ("# ## A still", "# A still", "must begin with"),
        ("(a + b)^2", "|a + b|^2", "write a bar as"),
        ("the middle.", "the middle.\n# . . .", "blank line on each side"),
        ('name="axes"', 'name="rising"', "two cells with the name"),
    ],
)
def test_a_slide_that_is_written_wrongly_is_named(course, old, new, trouble):
    course.edit("01_apples", old, new)
    with pytest.raises(ValueError, match=f"^01_apples.*{trouble}"):
        course.build(formats=["slides"])


def test_a_lesson_without_slides_has_no_deck_and_no_link_to_one(course):
    course.edit("04_plums", 'tags=["slide"]', 'slide="A mark that means nothing"')
    course.build()
    assert not any(name.startswith("slides/04") for name in course.files())
    assert all("slides/04" not in course.text(name) for name in ("index.html", "04_plums.html"))


def test_the_speaker_sees_the_notes_and_their_formulas(browser, built):
    with opened(browser, built.out / "slides/01_apples.html", "#/1") as page:
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        popup.value.wait_for_selector(".speaker-controls-notes math")
        assert "Spoken words" in popup.value.locator(".speaker-controls-notes").inner_text()


def test_what_is_too_much_for_a_slide_is_made_smaller(browser, built):
    with opened(browser, built.out / "slides/04_plums.html") as page:
        for i in (1, 2):
            page.evaluate("i => Reveal.slide(i)", i)
            assert not page.evaluate(OVERFLOWING)
            page.locator(".present .words").evaluate("e => e.style.setProperty('--fit', 1)")
            assert page.evaluate(OVERFLOWING)
    text = built.text("slides/04_plums.pdf")
    assert "item 39" in text and "= ζ" in text


# Building again


def test_an_unchanged_course_is_left_alone_and_a_lost_file_comes_back(course):
    before, report = course.files(), course.build()
    assert (report.executed, report.made) == (0, []) and "up to date" in str(report)
    (course.out / "pdf/04_plums.pdf").unlink()
    assert course.build().made == ["pdf 04_plums"]
    assert course.files() == before


def test_an_edit_to_prose_runs_nothing_and_an_edit_to_code_runs_one_lesson(course):
    kept = len(list((course.out / CACHE).iterdir()))
    course.edit("04_plums", "damsons", "greengages")
    report = course.build()
    assert report.executed == 0 and not any("apples" in product for product in report.made)
    course.edit("04_plums", '"END"', "str(111 * 111)")
    assert course.build().executed == 1
    for name in (*EVERY_FILE[3:5], BOOK):
        text = course.text(name).replace(" ", "")
        assert "12321" in text and "greengages" in text
    assert len(list((course.out / CACHE).iterdir())) == kept


def test_one_lesson_in_one_format_leaves_the_rest_as_it_was(course):
    before = course.files()
    course.edit("01_apples", "η = 0.25", "η = 1 / 0")
    course.edit("04_plums", "damsons", "greengages")
    course.build("4", formats=["html"])
    after = course.files()
    assert after.keys() == before.keys()
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"04_plums.html", "search/04_plums.js", LEDGER}


def test_links_work_in_a_partial_build_and_follow_it_as_it_grows(browser, built, unbuilt):
    unbuilt.build("01", formats=["html"])
    assert not any(name.startswith(("pdf/", "slides/", "04")) for name in unbuilt.files())
    assert '<a href="index.html#04_plums">the plums</a>' in unbuilt.text("01_apples.html")
    unbuilt.build("01", formats=["pdf", "slides"])
    assert b"04_plums.pdf" not in unbuilt.files()["pdf/01_apples.pdf"]
    assert "the plums (lesson 04)" in unbuilt.text("pdf/01_apples.pdf")
    for name in ("index.html", "01_apples.html", "slides/01_apples.html"):
        with opened(browser, unbuilt.out / name) as page:
            assert not broken_links(page)
    assert unbuilt.build("04").executed == 0
    assert b"04_plums.pdf" in unbuilt.files()["pdf/01_apples.pdf"]
    assert unbuilt.files() | {LEDGER: ""} == built.files() | {LEDGER: ""}


def test_without_its_cache_a_partial_build_still_keeps_the_other_lessons(course):
    shutil.rmtree(course.out / CACHE)
    assert course.build("04").executed == 2
    assert set(EVERY_FILE) <= course.files().keys()


def test_several_threads_may_be_the_first_to_read_markdown():
    script = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from course_lib.tools.handouts.markup import plain
sys.setswitchinterval(1e-6)
start = threading.Barrier(8)
def read(_):
    start.wait()
    return plain("*See* [zy~](zy~.html), <http://z.y/%7E>")
assert len(set(ThreadPoolExecutor(8).map(read, range(8)))) == 1
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


# When things go wrong


@pytest.mark.parametrize(
    ("code", "trouble"),
    [
        ("1 / 0", r"\(`1 / 0`\) failed with ZeroDivisionError: division by zero$"),
        ("import os; os._exit(1)", "killed its kernel"),
        ("import time; time.sleep(60)", "still running after 3 seconds"),
        ("### BEGIN SOLUTON", "misspelt marker"),
    ],
)
def test_a_failing_cell_is_named_and_earlier_output_stays_whole(course, monkeypatch, code, trouble):
    if "sleep" in code:
        monkeypatch.setattr(kernels, "SECONDS_FOR_A_CELL", 3)
    before = course.files()
    course.edit("01_apples", "Opening", "Changed")
    course.edit("04_plums", "words = ", f"{code}\nwords = ")
    with pytest.raises(ValueError, match=f"^04_plums, cell 4.*{trouble}"):
        course.build()
    assert course.files() == before


def test_a_formula_that_cannot_be_set_names_its_lesson(course):
    before = course.files()
    course.edit("04_plums", r"\omega", r"\omegga")
    with pytest.raises(ValueError, match="04_plums cannot be typeset.*omegga"):
        course.build()
    assert course.files() == before


def test_other_files_outlive_a_lesson_that_is_removed(course):
    theirs = {"notes.txt": b"mine", "pdf/exam.pdf": b"mine", "pdf/04_plums.pdf": b"annotated"}
    for name, content in theirs.items():
        (course.out / name).write_bytes(content)
    course.build()
    (course.home / "04_plums.py").unlink()
    course.build()
    files = course.files()
    assert theirs.items() <= files.items()
    assert not {"04_plums.html", "slides/04_plums.html", BOOK} & files.keys()
    assert "04_plums.html" not in course.text("01_apples.html")


@pytest.mark.parametrize("name", ["index.html", "static/site.css", "images"])
def test_a_file_in_the_way_stops_the_build_before_it_writes(unbuilt, name):
    if (path := unbuilt.out / name).is_dir():
        path.rmdir()
    path.write_bytes(b"mine")
    with pytest.raises(ValueError, match=f"{Path(name).name} is (in the way|a file)"):
        unbuilt.build(formats=["html"])
    assert unbuilt.files() == {name: b"mine"}


def test_a_handout_that_was_edited_by_hand_is_not_overwritten(course):
    (course.out / "04_plums.html").write_bytes(b"edited")
    course.edit("04_plums", "damsons", "greengages")
    with pytest.raises(ValueError, match="04_plums.html is in the way"):
        course.build(formats=["html"])
    assert course.text("04_plums.html") == "edited"


def test_a_build_that_is_cut_off_as_it_writes_is_mended_by_the_next(course, monkeypatch):
    def interrupted(path, content, write=ledger.write):
        write(path, content)
        if path.name == "04_plums.html":
            raise KeyboardInterrupt

    before = course.files()
    course.edit("04_plums", "damsons", "greengages")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ledger, "write", interrupted)
        course.build()
    course.edit("04_plums", "greengages", "damsons")
    course.build()
    assert course.files() | {LEDGER: ""} == before | {LEDGER: ""}


# The command


@pytest.mark.parametrize("name", ["4", "04", "plums", "04_plums", "notebooks/04_plums.ipynb"])
def test_a_lesson_has_several_names(name):
    sources = [Path("01_apples.py"), Path("04_plums.py")]
    assert named(name, sources) == sources[1]


def test_mistakes_in_the_command_get_one_line(tmp_path, capsys, monkeypatch):
    (file := tmp_path / "file").touch()
    assert cli.main(["handouts", "a1", "--out", str(tmp_path / "new")]) == 1
    assert cli.main(["handouts", "--out", str(file)]) == 1
    monkeypatch.setitem(sys.modules, "typst", None)
    assert cli.main(["handouts", "--out", str(tmp_path / "new")]) == 1
    unknown, in_the_way, missing = capsys.readouterr().err.splitlines()
    assert "no lesson 'a1'" in unknown and "is a file" in in_the_way and "[handouts]" in missing
    assert list(tmp_path.iterdir()) == [file]


def test_an_installed_course_is_never_served_stale_in_any_locale(tmp_path):
    """The package is laid out as in a wheel, with one lesson that reads the library and data."""
    package = shutil.copytree(PACKAGE, tmp_path / "my café" / "course_lib")
    (package / "shipped/notebooks").mkdir(parents=True)
    (package / "shipped/data").mkdir()
    (package / "shipped/notebooks/course.toml").write_text('title = "One"\nlessons = ["01"]')
    shutil.copy(DATA / "README.md", package / "shipped/data")
    (package / "shipped/notebooks/01_only.py").write_text(
        "# %%\nfrom course_lib import extra, paths\n"
        "print('η', extra.WORD, (paths.DATA / 'word').read_text())\n",
        encoding="utf-8",
    )
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    script = "import sys; from course_lib.tools.cli import main; sys.exit(main())"

    def built_with(library, data, *options):
        (package / "extra.py").write_text(f"WORD = {library!r}", encoding="utf-8")
        (package / "shipped/data/word").write_text(data, encoding="utf-8")
        done = subprocess.run(
            [sys.executable, "-c", script, "handouts", *options],
            cwd=package.parent,
            env=os.environ | locale | {"PYTHONPATH": str(package.parent)},
            capture_output=True,
        )
        assert done.returncode == 0, done.stderr
        page = (package.parent / "handouts/01_only.html").read_text(encoding="utf-8")
        assert f"η {library} {data}" in page
        return done.stdout.decode("ascii")

    assert "1 run" in built_with("one", "two")
    assert "1 run" in built_with("three", "two", "--format=html")
    assert "1 run" in built_with("three", "four", "--format=html")
    (package / "tools/grading/marker.py").write_text("# The lesson never imports this.")
    (package / "shipped/data/unused").touch()
    assert "up to date" in built_with("three", "four", "--format=html")
    (package.parent / "numpy-99.0.dist-info").mkdir()
    assert "1 run" in built_with("three", "four", "--format=html")
