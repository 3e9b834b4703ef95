"""The notebooks that a learner is given."""

from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from ..exercises.cells import without_solutions
from ..paths import lesson_sources
from .grading.assignment import assignment_sources, load
from .pairs import has_tag, read_source


def learner_lesson(source: Path) -> NotebookNode:
    """A lesson without its solutions and claims, and with the code of its figures folded away."""
    notebook = read_source(source)
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "claim")]
    for cell in notebook.cells:
        cell.metadata.pop("slide", None)
        if cell.cell_type == "code":
            cell.source = without_solutions(cell.source)
        if has_tag(cell, "figure"):
            cell.metadata["jupyter"] = {"source_hidden": True}
    return notebook


def learner_copies() -> Iterator[tuple[str, NotebookNode]]:
    """Each notebook of a learner's folder, with its path there, less the suffix."""
    for source in lesson_sources():
        yield source.stem, learner_lesson(source)
    for source in assignment_sources():
        yield f"assignments/{source.stem}", load(source).student_copy()
