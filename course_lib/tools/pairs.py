"""A source as a jupytext pair: a `.py` file in the percent format, and an `.ipynb` file.

`python -m course_lib.tools.pairs FILE.py ...` brings each pair into step, from either file.
"""

import sys
from pathlib import Path
from zlib import crc32

import jupytext
import nbformat
from nbformat import NotebookNode

from ..exercises.cells import CELL_START
from .storage import digest, write

METADATA = {
    "jupytext": {"formats": "ipynb,py:percent"},
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
}
IN_STEP = "cells_when_synchronised"  # in the .ipynb's metadata, a digest that tells which has moved


def read_source(path: Path) -> NotebookNode:
    """The notebook in a `.py` file, with the same cell ids every time."""
    notebook = jupytext.reads(path.read_text(encoding="utf-8-sig"), "py:percent")
    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"{crc32(path.stem.encode()):08x}-{number}"
        cell.metadata.pop("lines_to_next_cell", None)
    return notebook


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def content(notebook: NotebookNode) -> str:
    """A digest of what an author writes, which leaves out what running or viewing adds."""
    keys = ("tags", "name", "nbgrader")
    cells = [
        [cell.cell_type, cell.source.strip(), [cell.metadata.get(key) or None for key in keys]]
        for cell in notebook.cells
    ]
    return digest(cells)[:16]


def synchronise(source: Path) -> None:
    twin, notebook = source.with_suffix(".ipynb"), read_source(source)
    if twin.exists():
        other = nbformat.read(twin, as_version=4)
        last = other.metadata.get(IN_STEP)
        if content(other) not in (last, content(notebook)):
            if content(notebook) != last:
                raise ValueError(
                    f"{source} and {twin.name} may both have been edited, so neither was changed. "
                    "Bring all the edits into the .py, delete the .ipynb, and try again."
                )
            header = CELL_START.split(source.read_text(encoding="utf-8-sig"))[0]
            cells = CELL_START.split(jupytext.writes(other, "py:percent"))[1:]
            write(source, "".join([header, *cells]).encode())
            notebook = read_source(source)
    notebook.metadata[IN_STEP] = content(notebook)
    write(twin, nbformat.writes(notebook).encode() + b"\n")
    source.touch()  # jupytext refuses to open a pair whose notebook is the newer file


if __name__ == "__main__":
    try:
        for name in sys.argv[1:]:
            synchronise(Path(name))
    except ValueError as error:
        sys.exit(str(error))
