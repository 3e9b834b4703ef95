"""Reading the Markdown cells tagged `slide`. docs/slides.md says how they are written."""

import re
from collections.abc import Iterator, Mapping, Sequence

from .markup import blocks, with_whole_formulas
from .pieces import Cell, Explorer, Line, Panel, Picture, Prose, Slide

PAUSE = ". . ."
_PICTURE = re.compile(r"!\[[^]]*\]\(([^#)]*)(?:#(\w*))?\)")
_DERIVATION = re.compile(r"\|[^|]*\|[^|]*\| *Why *\|\n")


def read_slides(stem: str, texts: Sequence[str], named: Sequence[tuple[str, Cell]]) -> list[Slide]:
    names = [name for name, _ in named]
    if twice := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"{stem} has two cells with the name {twice.pop()!r}.")
    slides = []
    for text in texts:
        heading, _, rest = text.strip().partition("\n")
        try:
            slides.append(_slide(heading, rest, dict(named)))
        except ValueError as error:
            raise ValueError(f"{stem}, the slide {heading[:60]!r}: {error}") from None
    return slides


def _slide(heading: str, rest: str, named: Mapping[str, Cell]) -> Slide:
    if not heading.startswith("## "):
        raise ValueError("it must begin with '## ' and its title.")
    words, notes, *_ = *re.split(r"(?m)^Notes:", rest, maxsplit=1), ""
    shown, pictures, presses = list[tuple[int, Prose | Line]](), [], 0
    for form, block in blocks(with_whole_formulas(words)):
        if block == PAUSE:
            presses += 1
        elif picture := _PICTURE.fullmatch(block):
            pictures.append(_picture(picture[1], picture[2], named))
        elif form != "fence" and (PAUSE in block.splitlines() or _PICTURE.search(block)):
            raise ValueError(f"a picture or a '{PAUSE}' needs a blank line on each side.")
        elif form == "heading":
            raise ValueError("it has a second heading. Give each slide a cell of its own.")
        elif _DERIVATION.match(block):
            shown += enumerate(_lines(block), start=presses)
            presses = shown[-1][0] if shown else presses
        else:
            shown.append((presses, Prose(block, form)))
    if len(pictures) > 1:
        raise ValueError("it has room for one picture.")
    return Slide(heading[3:].strip(), shown, next(iter(pictures), None), notes.strip())


def _picture(
    name: str, number: str | None, named: Mapping[str, Cell]
) -> Picture | Panel | Explorer:
    pieces = named[name].pieces if name in named else []
    drawn = next((piece for piece in pieces if isinstance(piece, Picture | Explorer)), None)
    if drawn is None:
        raise ValueError(f'no cell with name="{name}" draws a figure or an explorer.')
    if number is None:
        return drawn
    stills = drawn.panels if isinstance(drawn, Explorer) else []
    if not (number.isdecimal() and 1 <= int(number) <= len(stills)):
        raise ValueError(f"{name} has no still #{number}: its strip has {len(stills)}.")
    return stills[int(number) - 1]


def _lines(table: str) -> Iterator[Line]:
    for row in table.splitlines()[2:]:
        if not (cells := re.fullmatch(r"\| *(?:\$([^$|]+)\$)? *\| *\$([^$|]+)\$ *\|(.*)\| *", row)):
            raise ValueError(
                f"write {row[:40]!r} as '| $left$ | $= right$ | reason |', where the left may be "
                r"empty. In a formula, write a bar as \lvert, \rvert or \mid."
            )
        yield Line(cells[1] or "", cells[2], cells[3].strip())
