"""Where each handout goes, and which of them an output folder has."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...courses import SHIPPED, Course
from ...paths import DATA
from ..outline import Entry
from ..terms import Term, glossary

FORMATS = ("html", "pdf", "slides")
PLACES = {"html": "{}.html", "pdf": "pdf/{}.pdf", "slides": "slides/{}.html"}


@dataclass(frozen=True)
class Outline:
    """Every lesson of a course, and for each format those that the output folder has."""

    course: Course
    entries: Sequence[Entry]
    built: Mapping[str, Collection[str]]

    @property
    def is_own(self) -> bool:
        """Is it an instructor's course, and not the shipped one?"""
        return self.course.file != SHIPPED

    def words(self, key: str) -> str:
        """The course's title, subtitle, author or about."""
        return self.course.settings.get(key, "").strip()

    def place(self, format: str, stem: str) -> str | None:
        """The path of a handout in the output folder, or None if it is not built."""
        return PLACES[format].format(stem) if stem in self.built[format] else None

    @cached_property
    def terms(self) -> list[Term]:
        return glossary(self.course.lessons)

    def sheet(self, source: Path) -> dict[str, str]:
        """Where a lesson's problems or an exam go: the questions, and their solutions apart."""
        text, stem = source.read_text(encoding="utf-8-sig"), source.stem
        if source in self.course.exams:
            places = {
                "Paper": f"pdf/exams/{stem}.pdf",
                "Marking guide": f"pdf/exams/{stem}-guide.pdf",
            }
            return places if self.book else {}
        if stem not in self.built["pdf"] or "\n# ## Problems\n" not in text:
            return {}
        solutions = {"Solutions": f"pdf/problems/{stem}-solutions.pdf"}
        return {"Problems": f"pdf/problems/{stem}.pdf"} | (
            {} if source in self.course.withheld else solutions
        )

    def having(self, format: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.stem in self.built[format]]

    @property
    def book(self) -> str | None:
        """There is a book as soon as there are two lessons to put in it."""
        name = "-".join(re.findall(r"[^\W_]+", self.course.title.lower().replace("&", " and ")))
        return f"pdf/{name[:80] or 'book'}.pdf" if len(self.built["pdf"]) > 1 else None


def has_deck(source: Path) -> bool:
    return bool(re.search(r'(?m)^# %% .*tags=\[.*"slide"', source.read_text("utf-8-sig")))


def data_credits() -> str:
    """The table in the data's README, as a Markdown list."""
    lines = (DATA / "README.md").read_text(encoding="utf-8").splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("| `")]
    return "\n".join(
        f"- **{folder.strip('`')}**: {contents}. {credit}. Licence: {licence}. From {origin}."
        for folder, contents, licence, credit, origin in rows
    )
