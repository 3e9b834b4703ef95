"""The shipped lessons: what `course test` asks of any lesson, and the house style besides.

nbval runs the sources.
"""

import re

import nbformat
import pytest

from course_lib.exercises.catalogue import exercises_of
from course_lib.paths import NOTEBOOKS
from course_lib.tools.authoring import testing
from course_lib.tools.pairs import IN_STEP, content, has_tag, read_source

from ..shipped import COURSE
from . import house_style

SOURCES = [*COURSE.lessons, *COURSE.assignments, *COURSE.exams]
each_lesson = pytest.mark.parametrize("path", COURSE.lessons, ids=lambda path: path.stem)


def test_the_course_file_lists_every_source():
    sources = [
        *NOTEBOOKS.glob("*.py"),
        *NOTEBOOKS.glob("assignments/*.py"),
        *NOTEBOOKS.glob("exams/*.py"),
    ]
    assert sorted(sources) == sorted(SOURCES)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)
def test_the_pair_agrees_and_has_no_outputs(path):
    paired = nbformat.read(path.with_suffix(".ipynb"), as_version=4)
    assert content(paired) == content(read_source(path)) == paired.metadata[IN_STEP], "make sync"
    assert not any(cell.get("outputs") for cell in paired.cells)


@each_lesson
@pytest.mark.parametrize("faults", ["text", "exercise", "scene"])
def test_it_has_no_faults(path, faults):
    assert list(getattr(testing, f"{faults}_faults")(path, COURSE)) == []


@each_lesson
def test_it_has_exercises_an_explorer_claims_and_slides(path):
    cells, exercises = read_source(path).cells, exercises_of(path, COURSE)
    assert len(exercises) >= 4
    for exercise in exercises:
        assert len(exercise.hints) >= 2
        assert len({mistake.diagnosis for mistake in exercise.mistakes}) >= 2
    assert any(cell.source.count("explore(") for cell in cells if cell.cell_type == "code")
    assert any(has_tag(cell, "claim") for cell in cells)
    assert sum(has_tag(cell, "slide") for cell in cells) >= 12


@each_lesson
def test_nothing_imports_from_its_file_of_answers(path):
    modules = (NOTEBOOKS / "lessons" / path.stem[3:]).glob("*.py")
    for text in (file.read_text(encoding="utf-8") for file in (path, *modules)):
        assert ".exercises import" not in text.replace("course_lib.exercises import", "")


@each_lesson
def test_it_keeps_to_the_house_style(path):
    assert list(house_style.faults(path)) == []


@pytest.mark.parametrize("path", COURSE.exams, ids=lambda path: path.stem)
def test_an_exams_marks_add_up(path):
    totals = []
    for question in house_style.prose_of(path).split("\n## ")[1:]:
        paper, _, guide = question.partition("<details>")
        total, *parts = map(int, re.findall(r"\((\d+)\s+marks\)", paper))
        given = sum(map(int, re.findall(r"\s\((\d)\)", guide))) + 3 * guide.count("One mark each")
        assert total == sum(parts) == given, question[:30]
        totals.append(total)
    assert sum(totals) == 60
