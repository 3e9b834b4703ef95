"""What must hold of every notebook's text. nbval runs them."""

import re

import nbformat
import pytest

from course_lib.exercises.cells import checked_names
from course_lib.paths import NOTEBOOKS, lesson_sources
from course_lib.tools.pairs import has_tag, read_source

each_lesson = pytest.mark.parametrize("path", lesson_sources(), ids=lambda path: path.stem)


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.rglob("*.py")), ids=lambda path: path.stem)
def test_the_pair_agrees_and_has_no_outputs(path):
    def content(notebook):
        keys = ("tags", "slide", "nbgrader")
        return [(c.cell_type, c.source, [c.metadata.get(k) for k in keys]) for c in notebook.cells]

    paired = nbformat.read(path.with_suffix(".ipynb"), as_version=4)
    assert content(paired) == content(read_source(path)), "run `make sync`"
    assert not any(cell.get("outputs") for cell in paired.cells)


@each_lesson
def test_it_has_exercises_an_explorer_claims_and_slides(path):
    cells = read_source(path).cells
    assert re.match(rf"# {path.stem[:2]} · \w", cells[0].source)
    assert sum(len(checked_names(cell.source)) for cell in cells if cell.cell_type == "code") >= 4
    assert any(cell.source.count("explore(") for cell in cells if cell.cell_type == "code")
    assert any(has_tag(cell, "claim") for cell in cells)
    assert sum("slide" in cell.metadata for cell in cells) >= 6


@each_lesson
def test_each_exercise_follows_its_task(path):
    cells = read_source(path).cells
    for task, cell in zip(cells, cells[1:]):
        if cell.cell_type == "code" and (names := checked_names(cell.source)):
            assert "### BEGIN SOLUTION" in cell.source
            assert f"`{names[0]}(" in task.source.partition("### Exercise: ")[2]


@each_lesson
def test_its_links_lead_to_notebooks(path):
    for target in re.findall(r"\]\(([^)\s]+)\)", path.read_text(encoding="utf-8")):
        if target.partition("#")[0].endswith(".ipynb"):
            assert (NOTEBOOKS / target).exists(), target
