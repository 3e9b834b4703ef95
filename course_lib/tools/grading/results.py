"""What is known of each student, and the store that lets a run carry on where it stopped."""

import json
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from ..storage import write
from .assignment import Assignment, Question, digest
from .limits import Limits
from .marker import Mark, Marking
from .work import Work

FORMAT = 1
STORE = ".grading"
OUTPUTS = ("grades.csv", "marks.csv", "marking.html", "summary.html", "gradebook.db", "feedback")


class WrittenMark(NamedTuple):
    """`points` is None until the answer is marked."""

    points: float | None
    comment: str = ""


@dataclass
class Result:
    """One student. `marking` is None when there was no work to grade."""

    student: str
    status: str
    note: str = ""
    name: str = ""
    file: str = ""
    marking: Marking | None = None
    answers: dict[str, str] = field(default_factory=dict)
    written: dict[str, WrittenMark] = field(default_factory=dict)

    def points(self, question: Question) -> float | None:
        if self.marking is None:
            return None
        if question.written:
            return self.written[question.id].points
        return question.points * self.marking.marks[question.id].passed

    def score(self, assignment: Assignment) -> float | None:
        return sum(self.points(q) or 0 for q in assignment.questions) if self.marking else None

    @property
    def unmarked(self) -> int:
        return sum(mark.points is None for mark in self.written.values())


class Store:
    """Finished markings, each under a fingerprint of everything that decided it."""

    def __init__(self, out: Path, assignment: Assignment, limits: Limits) -> None:
        self.out, self._ledger = out, out / STORE / "ledger.json"
        cells = [[c.source, c.metadata] for c in assignment.notebook.cells if c.cell_type == "code"]
        files = {name: digest(content) for name, content in assignment.files.items()}
        self._basis = digest([cells, files, asdict(limits), version("gradients-and-bits")])
        self._facts = self._open(assignment.name)

    def recall(self, work: Work) -> Marking | None:
        try:
            saved = json.loads(self._place(work).read_bytes())
            marks = {name: Mark(*mark) for name, mark in saved["marks"].items()}
            return Marking(marks, saved["notes"], saved["crashed"])
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def keep(self, work: Work, marking: Marking) -> None:
        marks = {name: [mark.kind, mark.reason] for name, mark in marking.marks.items()}
        saved = {"marks": marks, "notes": marking.notes, "crashed": marking.crashed}
        write(self._place(work), json.dumps({"format": FORMAT} | saved).encode())

    def publish(self, name: str, content: bytes) -> list[str]:
        """Write a file that the instructor may have edited. If so, theirs is kept beside it."""
        path, told = self.out / name, []
        if path.exists() and (old := digest(path.read_bytes())) not in self._facts.get(name, ()):
            kept = path.replace(path.with_stem(f"{path.stem}-edited-{old[:6]}"))
            told.append(f"{name} had been edited, so that version is kept as {kept.name}.")
        self._facts[name] = [*self._facts.get(name, ())[-1:], digest(content)]
        write(self._ledger, json.dumps(self._facts).encode())
        write(path, content)
        return told

    def _place(self, work: Work) -> Path:
        return self.out / STORE / f"{digest([self._basis, work.steps])[:32]}.json"

    def _open(self, name: str) -> dict[str, Any]:
        if not self._ledger.exists():
            # marks.csv is only ever added to, so one that is there already is safe.
            if taken := [n for n in OUTPUTS if n != "marks.csv" and (self.out / n).exists()]:
                raise ValueError(f"{self.out} already has a {taken[0]}. Choose another folder.")
            write(self._ledger, json.dumps({"format": FORMAT, "assignment": name}).encode())
        try:
            facts = json.loads(self._ledger.read_bytes())
            kind, graded = facts["format"], facts["assignment"]
        except (ValueError, KeyError, TypeError):
            raise ValueError(
                f"{self._ledger} is damaged. Copy marks.csv to a new folder, and grade into that."
            ) from None
        if kind != FORMAT:
            raise ValueError(f"{self.out} was made by a newer version of the course. Update yours.")
        if graded != name:
            raise ValueError(f"{self.out} holds the grades of {graded}. Choose another folder.")
        return facts
