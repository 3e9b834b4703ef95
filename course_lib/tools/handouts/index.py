"""Where the lessons use each term of the glossary."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..outline import Entry
from ..terms import Term
from .pieces import Heading, Lesson, Prose


class Mention(NamedTuple):
    """`place` counts the lesson's pieces, and `section` is the heading above, if there is one."""

    entry: Entry
    place: int
    section: Heading | None
    defines: bool

    @property
    def address(self) -> str:
        return f"{self.entry.stem}.html" + (f"#{self.section.anchor}" if self.section else "")


def index(terms: Sequence[Term], lessons: Sequence[Lesson]) -> dict[Term, list[Mention]]:
    """For each term, in each lesson that uses it: where it is defined, or else first used."""
    found: dict[Term, list[Mention]] = {term: [] for term in terms}
    for lesson in lessons:
        passages = list(_passages(lesson))
        words = [" ".join(text.lower().replace("-", " ").split()) for *_, text in passages]
        whole = "\n".join(words)
        for term in terms:
            plain = term.name.lower().replace("-", " ")  # a quick test, ahead of the exact one
            if plain not in whole:
                continue
            likely = [passage for passage, text in zip(passages, words) if plain in text]
            is_own = lesson.entry.stem == term.stem
            defining = (p for p in likely if is_own and term.is_in(p[2], bold=True))
            using = (p for p in likely if term.is_in(p[2]))
            for place, section, _ in islice(chain(defining, using), 1):
                found[term].append(Mention(lesson.entry, place, section, is_own))
    return found


def _passages(lesson: Lesson) -> Iterator[tuple[int, Heading | None, str]]:
    section = None
    for place, piece in enumerate(lesson.pieces):
        if isinstance(piece, Heading) and piece.text == "Further reading":
            return
        if isinstance(piece, Heading):
            section = piece
        elif isinstance(piece, Prose):
            yield place, section, piece.text
