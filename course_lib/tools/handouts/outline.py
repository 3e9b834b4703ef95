"""The course as a whole: its parts, its lessons' names, and where each handout goes."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...paths import DATA

TITLE = "Gradients & Bits"
SUBTITLE = "Linear classifiers, gradient descent and information theory for computer vision"
BOOK = "pdf/gradients-and-bits.pdf"
PLACES = {"html": "{}.html", "pdf": "pdf/{}.pdf", "slides": "slides/{}.html"}


class Part(NamedTuple):
    first_lesson: str
    label: str
    title: str
    summary: str


OPENING = Part("00", "", "", "")
PARTS = (
    Part(
        "01",
        "Part I",
        "Linear machines",
        "What it means to learn from data, and the first two machines that do: one fits a line "
        "through the points, and the other draws a line between them.",
    ),
    Part(
        "04",
        "Part II",
        "Optimisation",
        "Finding good weights by walking downhill, and how the length of the step decides whether "
        "you arrive, crawl or fly off.",
    ),
    Part(
        "07",
        "Part III",
        "Logistic regression",
        "A classifier that answers with a probability, and the ways to train it: with curvature, "
        "with small batches, and with momentum.",
    ),
    Part(
        "12",
        "Part IV",
        "Information",
        "Measuring in bits what a feature says about a class, and choosing by that measure the "
        "image fragments that recognise an object.",
    ),
)


class Entry(NamedTuple):
    """A lesson as a table of contents knows it."""

    stem: str
    title: str

    @property
    def number(self) -> str:
        return self.stem[:2]

    @property
    def part(self) -> Part:
        return max(part for part in (OPENING, *PARTS) if part.first_lesson <= self.number)


def entry(stem: str, text: str) -> Entry:
    """The entry for the lesson whose text has the heading `# NN · Title`."""
    heading = re.search(r"# \d\d · (.+)", text)
    return Entry(stem, heading[1].strip() if heading else stem[3:].replace("_", " ").capitalize())


@dataclass(frozen=True)
class Outline:
    """Every lesson, and for each format those that the output folder has."""

    entries: Sequence[Entry]
    built: Mapping[str, Collection[str]]

    def place(self, format: str, stem: str) -> str | None:
        """The path of a handout in the output folder, or None if it is not built."""
        return PLACES[format].format(stem) if stem in self.built[format] else None

    def having(self, format: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.stem in self.built[format]]

    @property
    def book(self) -> str | None:
        """There is a book as soon as there are two lessons to put in it."""
        return BOOK if len(self.built["pdf"]) > 1 else None


def choose(names: Sequence[str], sources: Sequence[Path]) -> list[Path]:
    """The lessons meant by names such as 5, 05, learning_rate and 05_learning_rate.ipynb."""
    chosen = set()
    for name in names:
        stem = Path(name).stem.lower()
        found = [s for s in sources if stem.zfill(2) in (s.stem, s.stem[:2], s.stem[3:])]
        if not found:
            known = ", ".join(source.stem for source in sources)
            raise ValueError(f"There is no lesson {name!r}. The lessons are {known}.")
        chosen.update(found)
    return sorted(chosen or sources)


def data_credits() -> str:
    """The table in the data's README, as a Markdown list."""
    lines = (DATA / "README.md").read_text(encoding="utf-8").splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("| `")]
    return "\n".join(
        f"- **{folder.strip('`')}**: {contents}. {credit}. Licence: {licence}. From {origin}."
        for folder, contents, licence, credit, origin in rows
    )
