"""`course start` and `course progress`."""

import json
import os
import shutil
import subprocess
import sys
import time

import jupytext
import nbformat
import pytest
from nbclient import NotebookClient

from course_lib.paths import NOTEBOOKS, lesson_sources
from course_lib.tools import copies
from course_lib.tools.cli import main

LESSON = "05_learning_rate"


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A course of one lesson, which a test may change."""
    copy = shutil.copy(NOTEBOOKS / f"{LESSON}.py", tmp_path)
    monkeypatch.setattr(copies, "lesson_sources", lambda: [tmp_path / f"{LESSON}.py"])
    return tmp_path / copy


def start(folder):
    assert main(["start", str(folder), "--no-launch"]) == 0
    return {path.name: path.read_bytes() for path in folder.glob("[0-9]*.*")}


def revise(source):
    with source.open("a", encoding="utf-8") as file:
        file.write(f"\n# %%\nprint({time.time_ns()})\n")


def test_the_folder_has_every_lesson_as_a_pair_without_answers(tmp_path):
    folder = tmp_path / "Zoë's course"
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    code = "from course_lib.tools.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", code, "start", folder, "--no-launch"]
    subprocess.run(command, env=ascii_only, check=True)
    for lesson in lesson_sources():
        script, notebook = folder / lesson.name, folder / f"{lesson.stem}.ipynb"
        cells = nbformat.read(notebook, 4).cells
        assert [c.source for c in jupytext.read(script).cells] == [c.source for c in cells]
        assert script.stat().st_mtime >= notebook.stat().st_mtime
        text = script.read_text(encoding="utf-8")
        assert "SOLUTION" not in text and '"claim"' not in text
        assert text.count("    raise NotImplementedError") == text.count("\ncheck(") >= 4


@pytest.mark.parametrize("suffix", [".ipynb", ".py"])
def test_edits_stay_and_a_changed_lesson_goes_beside_them(tmp_path, source, suffix, capsys):
    folder = tmp_path / "mine"
    start(folder)
    with (folder / (LESSON + suffix)).open("ab") as file:
        file.write(b"\r\n")
    edited = {path.name: path.read_bytes() for path in folder.glob("05*")}
    assert start(folder) == edited
    revise(source)
    after = start(folder)
    assert after.items() >= edited.items()
    assert set(after) - set(edited) == {f"{LESSON}_v2.ipynb", f"{LESSON}_v2.py"}
    assert f"the new one is {LESSON}_v2" in capsys.readouterr().out
    assert start(folder) == after


def test_an_untouched_lesson_is_brought_up_to_date(tmp_path, source):
    before = start(tmp_path / "mine")
    revise(source)
    after = start(tmp_path / "mine")
    assert after.keys() == before.keys() and after != before


def test_a_deleted_lesson_is_given_again(tmp_path, source):
    before = start(tmp_path / "mine")
    for name in before:
        (tmp_path / "mine" / name).unlink()
    assert start(tmp_path / "mine") == before


def test_a_file_of_the_same_name_that_we_never_gave_is_kept(tmp_path, source):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / f"{LESSON}.py").write_bytes(b"my own")
    assert start(tmp_path / "mine")[f"{LESSON}.py"] == b"my own"


def test_trouble_is_one_line(tmp_path, capsys):
    (tmp_path / "file").touch()
    (tmp_path / ".course.json").write_text(json.dumps({"format": 99, "given": {}}))
    for arguments, words in [
        (["start", tmp_path / "file"], "is a file"),
        (["start", NOTEBOOKS], "own sources"),
        (["start", tmp_path], "newer version"),
        (["progress", tmp_path / "nowhere"], "no lessons"),
    ]:
        assert main([str(argument) for argument in arguments]) == 1
        error = capsys.readouterr().err
        assert words in error and error.count("\n") == 1


def test_progress_counts_the_verdicts_in_saved_notebooks(tmp_path, source, monkeypatch, capsys):
    folder = tmp_path / "mine"
    start(folder)
    monkeypatch.delenv("COURSE_STRICT")
    answers = [
        "import numpy as np; from course_lib.exercises import check",
        "check('rate_limit', lambda H: 2 / np.linalg.eigvalsh(H).max())",
        "check('raw_weights', lambda w, mean, spread: w)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(a) for a in answers])
    nbformat.write(NotebookClient(notebook).execute(), folder / f"{LESSON}.ipynb")
    (folder / "04_gradient_descent.ipynb").write_text("{broken")
    assert main(["progress", str(folder)]) == 0
    report = capsys.readouterr().out
    (line,) = [line for line in report.splitlines() if line.startswith(LESSON)]
    assert " 1/5 " in line and line.endswith("not right yet: raw_weights")
    assert "04_gradient_descent.ipynb is not a readable notebook" in report
