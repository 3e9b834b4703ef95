"""An instructor's course, from `course new` to a student's folder and a site."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from course_lib.courses import SHIPPED, read_course
from course_lib.tools.pairs import read_source, synchronise

from ..browser import learner_environment
from ..conftest import need_program
from ..handout_pages import broken_links, opened, pdf_text
from ..learners import cell_with, editing, files_in, thaw

COURSE = """title = "CS 371: <Vision>"
author = "The Département"
lessons = ["05", "least_squares", "week 1/17_ridge.py"]
withhold = ["05", "week 1/17_ridge.py"]
assignments = ["a1"]
"""
OWN, SHIPPED_SOLUTION = "np.mean(np.abs(guess - y))", "np.linalg.eigvalsh(hessian)"


def course(folder, *arguments, status=0):
    script = "from course_lib.tools.cli import main; raise SystemExit(main())"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=folder,
        env=learner_environment() | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def replace_in(path, old, new):
    assert old in (text := path.read_text(encoding="utf-8"))
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    home = tmp_path_factory.mktemp("Zoë's course")
    for name in ("17_ridge", "18_not_yet"):
        course(home, "new", name, "--course", "week 1/course.toml")
    with (home / "week 1/17_ridge.py").open("a", encoding="utf-8") as file:
        file.write("\n# %% [markdown]\n# Why?\n#\n# <details>\n# <summary>Solution</summary>\n")
        file.write(f"# {OWN}\n# </details>\n")
    (home / "week 1/course.toml").unlink()
    (home / "course.toml").write_text(COURSE, encoding="utf-8-sig", newline="\r\n")
    return home


@pytest.fixture
def home(written, tmp_path):
    return shutil.copytree(written, tmp_path / "instructor")


@pytest.fixture
def student(home, tmp_path):
    (folder := tmp_path / "student").mkdir()
    course(home, "pack", "--out", folder / "cs371.zip")
    course(folder, "start", "--course", "cs371.zip", "--no-launch")
    return folder


def test_a_new_lesson_passes_and_is_never_written_over(tmp_path):
    course(tmp_path, "new", "17_ridge")
    before = files_in(tmp_path)
    assert "already there" in course(tmp_path, "new", "17_ridge", status=1)
    assert "two digits" in course(tmp_path, "new", "ridge", status=1)
    assert files_in(tmp_path) == before and course(tmp_path, "test") == "17_ridge: passes.\n"


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("17_ridge.py", "== 342", "== 343", "AssertionError"),
        ("17_ridge.py", OWN, "np.mean(guess - y)", "Misses on opposite sides cancel"),
        (
            "17_ridge.py",
            "guessing(masses))",
            "guessing(masses))\nridge_error(1, masses)",
            "learner's",
        ),
        ("17_ridge.py", "# Find the guess", "# ![a](a.png) Find", "will not have a.png"),
        ("lessons/ridge/exercises.py", "np.mean(guess - y)", "np.mean(abs(guess - y))", "no case"),
        ("lessons/ridge/exercises.py", "import numpy", "import nmupy", "ModuleNotFoundError"),
        ("lessons/ridge/scenes.py", "moving=[dot]", "moving=[]", "not listed as moving"),
    ],
)
def test_course_test_names_the_fault(home, file, old, new, fault):
    replace_in(home / "week 1" / file, old, new)
    said = course(home, "test", status=1)
    assert said.startswith("17_ridge: fails.") and fault in said and "Traceback" not in said


def test_a_student_gets_the_course_without_what_is_withheld(student):
    folder, pack = student / "my-course", zipfile.ZipFile(student / "cs371.zip")
    assert not any("not_yet" in name for name in pack.namelist())
    for content in (*map(pack.read, pack.namelist()), *files_in(folder).values()):
        assert OWN.encode() not in content and b"== 342" not in content
    shown = sorted(name for name in files_in(folder) if name[0] != ".")
    names = ["02_least_squares", "05_learning_rate", "17_ridge", "Contents", "Glossary"]
    assert shown == [f"{name}.ipynb" for name in (*names, "assignments/a1_linear_machines")]
    texts = {n: "\n".join(c.source for c in nbformat.read(folder / n, 4).cells) for n in shown}
    contents = texts["Contents.ipynb"]
    assert "CS 371" in contents and contents.index("[05 ") < contents.index("[02 ")
    for name, text in texts.items():
        for target in (
            link.partition(")")[0] for link in text.split("](")[1:] if ".ipynb" in link[:50]
        ):
            assert (folder / name).parent.joinpath(target.partition("#")[0]).exists()
    assert "(not in this course)" in texts["05_learning_rate.ipynb"]


def test_an_own_lesson_has_checks_hints_explorers_progress_and_updates(home, student, monkeypatch):
    monkeypatch.delenv("COURSE_STRICT")
    folder = student / "my-course"
    asked = ["hint('ridge_error'); hint('ridge_error')"]
    asked += [f"solution({name!r})" for name in ("ridge_error", "rate_limit", "design_matrix")]
    with editing(folder / "17_ridge.ipynb") as notebook:
        stub = cell_with(notebook, "raise NotImplementedError")
        stub.source = stub.source.replace(
            "raise NotImplementedError", "return abs(y - guess).mean()"
        )
        notebook.cells += map(new_code_cell, asked)
        NotebookClient(notebook).execute(cwd=folder)
    hints, own, shipped, allowed = (str(cell.outputs) for cell in notebook.cells[-4:])
    assert "ridge_error: right" in str(stub.outputs) and "widget-view" in str(notebook)
    assert "np.abs" in hints and "solution(" not in hints
    assert "withheld" in own and "withheld" in shipped and "def design_matrix" in allowed

    replace_in(home / "week 1/17_ridge.py", "Counting a miss", "Sizing a miss")
    course(home, "pack", "--out", student / "cs371.zip")
    assert "17_ridge is updated, with 1 answer" in course(student, "start", "--no-launch")
    (student / "cs371.zip").unlink()
    moved = folder.rename(student / "moved")
    assert "up to date" in course(student, "start", moved, "--no-launch")
    for how in ([], ["--course", home / "course.toml"]):
        lines = course(student, "progress", moved, *how).splitlines()
        assert [line[:2] for line in lines[:3]] == ["05", "02", "17"] and " 1/1 " in lines[2]
    assert "notebooks written" in course(
        student, "start", moved, "--course", SHIPPED, "--no-launch"
    )
    assert (moved / "17_ridge.ipynb").exists() and "of 89" in course(student, "progress", moved)


def test_a_bad_pack_changes_nothing(student):
    before = files_in(student / "my-course")
    for files in ({"course.toml": "title = 1"}, {"course.toml": "", "../out": ""}, {"a": ""}):
        with zipfile.ZipFile(student / "bad.zip", "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        said = course(student, "start", "--course", "bad.zip", "--no-launch", status=1)
        assert "bad.zip" in said and said.count("\n") == 1
    assert files_in(student / "my-course") == before
    (student / "course.toml").write_text('title = "T"\nlessons = ["05"]')
    assert "left alone" in course(student, "pack", "--out", "bad.zip", status=1)


def test_the_handouts_follow_the_course_file_also_when_it_changes(home, browser):
    need_program("pdftotext")
    out = home / "handouts"

    def everything():
        binary = (".png", ".woff", ".wasm", ".zip")
        paths = (path for path in out.rglob("*.*") if path.suffix not in binary)
        texts = (
            pdf_text(p) if p.suffix == ".pdf" else p.read_text("utf-8")
            for p in paths
            if p.is_file()
        )
        return "".join(texts)

    replace_in(home / "course.toml", "withhold", "# withhold")
    course(home, "handouts", "--course", "course.toml")
    assert OWN in everything() and SHIPPED_SOLUTION in everything()
    replace_in(home / "course.toml", "# withhold", "withhold")
    assert "0 run" in course(home, "handouts", "02", "--format", "html", "--course", "course.toml")
    assert OWN not in everything() and "def rate_limit(hessian):\\n    return" not in everything()

    book = pdf_text(out / "pdf/cs-371-vision.pdf")
    assert "CS 371: <Vision>" in book and "The Département" in book and "See np.abs" in book
    for name in ("index", "05_learning_rate", "17_ridge", "slides/17_ridge", "02_least_squares"):
        with opened(browser, out / f"{name}.html") as page:
            assert not broken_links(page)
            solutions = page.locator("summary", has_text="Solution").count()
            assert bool(solutions) == (name == "02_least_squares")
            if name == "index":
                assert page.locator("h1").inner_text() == "CS 371: <Vision>"
                assert page.locator(".lessons .number").all_inner_texts() == ["05", "02", "17"]

    replace_in(home / "week 1/lessons/ridge/exercises.py", "either side", "each side")
    assert "1 run" in course(home, "handouts", "--format", "html", "--course", "course.toml")
    assert "each side" in (out / "17_ridge.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("format", ["html", "slides"])
def test_a_handouts_folder_of_format_1_is_brought_up_to_date(tmp_path, format):
    out = thaw("handouts-1", tmp_path)
    (out / "notes.txt").write_text("mine")
    assert "1 run" in course(tmp_path, "handouts", "00", "--format", format)
    assert "in your own browser" in (out / "00_start_here.html").read_text(encoding="utf-8")
    assert (out / "notes.txt").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('lessons = ["05"]', "needs a title"),
        ('title = "T"\nlessons = [5]', "names in quotes"),
        ('title = "T"\nlessons = ["55"]', "no lesson '55'"),
        ('title = "T"\nlessons = ["5", "05"]', "two lessons are called 05"),
        ('title = "T"\nlessons = ["17_a.py"]', "no lesson at"),
        ('title = "T"\nlessons = ["ridge.ipynb"]', "must be a .py file"),
        ('title = "T"\nlessons = ["05"]\nwithold = ["05"]', "'withold' is not a key"),
        ('title = "T"\nlessons = ["05"]\nwithhold = ["06"]', "no lesson '06'"),
        ('title = "T"\nlessons = ["05"]\n[[parts]]\ntitle = "P"', "parts takes"),
        ("title = “T”", "line 1"),
    ],
)
def test_a_slip_in_the_course_file_is_named(tmp_path, text, words):
    (tmp_path / "course.toml").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=f"course.toml: .*{words}"):
        read_course(tmp_path / "course.toml")


def test_sync_keeps_an_edit_to_either_file_and_refuses_edits_to_both(tmp_path):
    source = Path(shutil.copy(read_course().lesson("05"), tmp_path))
    twin, before = source.with_suffix(".ipynb"), [cell.source for cell in read_source(source).cells]
    synchronise(source)
    replace_in(twin, "What to remember", "In the notebook")
    synchronise(source)
    after = [cell.source for cell in read_source(source).cells]
    assert after == [text.replace("What to remember", "In the notebook") for text in before]
    assert "In the notebook" in source.read_text("utf-8")
    replace_in(source, "In the notebook", "In the script")
    synchronise(source)
    assert "In the script" in twin.read_text("utf-8") and read_source(source).cells
    replace_in(source, "In the script", "One")
    replace_in(twin, "In the script", "Other")
    files = files_in(tmp_path)
    with pytest.raises(ValueError, match="neither was changed"):
        synchronise(source)
    assert files_in(tmp_path) == files
