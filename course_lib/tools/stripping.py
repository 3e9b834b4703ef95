"""Taking out of a source what its readers are not given."""

import re
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from ..courses import LESSON_NAME, Course
from ..exercises.cells import without_solutions, without_worked_solutions
from .pairs import has_tag

_LINK = re.compile(rf"\[([^][]*)\]\((?:[^()\s:]*/)?({LESSON_NAME})\.ipynb(?:#[^()\s]*)?\)")


def is_shown(cell: NotebookNode, medium: str = "notebook") -> bool:
    """Is this cell part of the lesson as a `notebook`, on the `site` or in `print`?"""
    tags = set(cell.metadata.get("tags", ()))
    only = tags & {"only-notebook", "only-site", "only-print"}
    return not tags & {"claim", "glossary", "slide"} and (not only or f"only-{medium}" in only)


def for_learners(source: NotebookNode) -> NotebookNode:
    """A copy without claims, solutions or hidden tests, and with its figures' code folded away."""
    notebook = deepcopy(source)
    notebook.cells = [cell for cell in notebook.cells if is_shown(cell)]
    for cell in notebook.cells:
        cell.metadata.pop("name", None)
        if cell.cell_type == "code":
            cell.source = without_solutions(cell.source)
        if has_tag(cell, "figure"):
            cell.metadata["jupyter"] = {"source_hidden": True}
    return notebook


def prose_for(course: Course, source: Path, markdown: str) -> str:
    """Without what the course withholds, and with words in place of links to what it leaves out."""
    if source in course.withheld:
        markdown = without_worked_solutions(markdown)
    stems = {lesson.stem for lesson in course.lessons}
    return _LINK.sub(lambda m: m[0] if m[2] in stems else f"{m[1]} (not in this course)", markdown)
