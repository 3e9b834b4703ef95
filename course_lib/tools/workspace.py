"""The learner's folder: making it, bringing it up to date without losing work, and opening it."""

import json
import os
import subprocess
import sys
import sysconfig
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from ..paths import NOTEBOOKS, lesson_sources
from .copies import learner_copies
from .pairs import pair_texts
from .storage import write

LEDGER = ".course.json"  # for each notebook given out: its edition, and each file's digest
FORMAT = 1
SUFFIXES = (".ipynb", ".py")


def make_workspace(folder: Path) -> list[str]:
    """Give `folder` every notebook that it lacks. Returns what to tell the learner."""
    if folder.resolve().is_relative_to(NOTEBOOKS):
        raise ValueError(f"{folder} holds the course's own sources. Choose another folder.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for your copy of the course.")
    given, messages, written = _read_ledger(folder), [], 0
    for name, notebook in learner_copies():
        edition = _digest(json.dumps([cell.source for cell in notebook.cells]).encode())
        if (place := _place(folder, name, edition, given)) is None:
            continue
        given[place] = {"edition": edition} | _write_pair(folder / place, notebook)
        write(folder / LEDGER, json.dumps({"format": FORMAT, "given": given}, indent=1).encode())
        written += 1
        if place != name:
            messages.append(f"{name} has changed. Yours is untouched; the new one is {place}.")
    news = f"{written} notebook{'s' * (written != 1)} written" if written else "up to date"
    return [*messages, f"Your course is in {folder} ({news})."]


def _place(folder: Path, name: str, edition: str, given: dict[str, Any]) -> str | None:
    """Where this edition of a notebook should go, or None if the learner already has it."""

    def on_disk(place: str) -> dict[str, str]:
        paths = {suffix: folder / (place + suffix) for suffix in SUFFIXES}
        return {suffix: _digest(p.read_bytes()) for suffix, p in paths.items() if p.exists()}

    own = [place for place in given if place == name or place.startswith(f"{name}_v")]
    if any(given[place]["edition"] == edition and on_disk(place) for place in own):
        return None
    places = (name if number == 1 else f"{name}_v{number}" for number in count(1))
    # A place is free if it is empty, or holds only files that are exactly as they were given.
    return next(place for place in places if on_disk(place).items() <= given.get(place, {}).items())


def _write_pair(stem: Path, notebook: NotebookNode) -> dict[str, str]:
    digests = {}
    for suffix, text in pair_texts(notebook).items():
        write(stem.with_name(stem.name + suffix), text.encode())
        digests[suffix] = _digest(text.encode())
    return digests


def _read_ledger(folder: Path) -> dict[str, Any]:
    path = folder / LEDGER
    if not path.exists():
        return {}
    try:
        ledger = json.loads(path.read_bytes())
        version, given = ledger["format"], dict(ledger["given"])
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            f"{path} is damaged. Delete it and try again: your notebooks will stay as they are."
        ) from None
    if version != FORMAT:
        raise ValueError(f"{folder} was made by a newer version of the course. Update yours.")
    return given


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def lab_command(folder: Path) -> list[str]:
    """The command that serves `folder` in JupyterLab, asking nothing of the network."""
    return [
        *(sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--allow-root",  # in a container there is often no other user
    ]


def launch(folder: Path) -> int:
    """Open JupyterLab on the first lesson, and wait until it is shut down."""
    first = f"--LabApp.default_url=/lab/tree/{lesson_sources()[0].stem}.ipynb"
    command = [*lab_command(folder), first]
    # With this, `!course progress .` works in a notebook, though no environment was activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if os.name == "posix":
        os.execv(command[0], command)  # so that Ctrl-C goes to JupyterLab alone
    return subprocess.call(command)
