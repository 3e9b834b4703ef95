"""What a lesson is made of, whichever way it is laid out."""

import re
from dataclasses import dataclass, replace
from typing import TypeVar

from ..ledger import mark_of
from ..outline import Entry


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    anchor: str


@dataclass(frozen=True)
class Prose:
    """One block of Markdown. Its `form` is paragraph, math_block, table, blockquote and so on."""

    text: str
    form: str = "paragraph"

    @property
    def is_prediction(self) -> bool:
        return self.text.startswith("> **Predict")

    @property
    def is_answer(self) -> bool:
        return self.text.startswith("> **Answer")

    @property
    def is_caption(self) -> bool:
        return bool(re.match(r"\*\*Figure \w+\.\d+\.\*\*", self.text))


@dataclass(frozen=True)
class Answer:
    """The answer to the question just before it. A problem's has the `label` "Solution"."""

    number: str
    text: str
    label: str = "Answer"


@dataclass(frozen=True)
class Exercise:
    number: str
    title: str
    task: str
    stub: str
    solution: str  # empty if it is withheld
    hints: list[str]

    @property
    def anchor(self) -> str:
        return f"exercise-{self.number.replace('.', '-')}"


@dataclass(frozen=True)
class Code:
    text: str
    only_draws: bool = False


@dataclass(frozen=True)
class Printed:
    """Output as text and, if it has such a form (as a table does), as HTML."""

    text: str
    html: str = ""


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    width: int  # as shown, at 100 pixels an inch
    height: int

    @property
    def path(self) -> str:
        return f"images/{mark_of(self.png)}.png"


@dataclass(frozen=True)
class Panel:
    label: str
    caption: str
    picture: Picture


@dataclass(frozen=True)
class Explorer:
    html: str
    alt: str
    start: Panel
    panels: list[Panel]


Piece = Heading | Prose | Answer | Exercise | Code | Printed | Picture | Explorer
Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Cell:
    pieces: list[Piece]


@dataclass(frozen=True)
class Line:
    """One line of a derivation. The two sides are TeX, and the reason is Markdown."""

    left: str
    right: str
    reason: str


@dataclass(frozen=True)
class Slide:
    """Each of its `blocks` comes with the number of presses that it waits for."""

    title: str
    blocks: list[tuple[int, Prose | Line]]
    picture: Picture | Panel | Explorer | None
    notes: str


@dataclass(frozen=True)
class Lesson:
    """`cells` are those of the site, and `printed` those of the PDF."""

    entry: Entry
    cells: list[Cell]
    printed: list[Cell]
    slides: list[Slide]

    @property
    def on_paper(self) -> "Lesson":
        return replace(self, cells=self.printed)

    @property
    def pieces(self) -> list[Piece]:
        return [piece for cell in self.cells for piece in cell.pieces]

    @property
    def problems(self) -> list[Piece]:
        """What is under the heading "Problems"."""
        found, inside = [], False
        for piece in self.pieces:
            if isinstance(piece, Heading) and piece.level == 2:
                inside = piece.text == "Problems"
            elif inside:
                found.append(piece)
        return found

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [piece for piece in self.pieces if isinstance(piece, kind)]
