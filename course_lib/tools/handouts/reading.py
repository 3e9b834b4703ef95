"""Taking an edition's cells and outputs apart into pieces."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import groupby, zip_longest
from typing import Any

from PIL import Image

from ..outline import Entry
from .markup import blocks, slug, with_whole_formulas
from .pieces import (
    Answer,
    Cell,
    Code,
    Exercise,
    Explorer,
    Heading,
    Lesson,
    Panel,
    Picture,
    Piece,
    Printed,
    Prose,
)
from .reading_slides import read_slides

STRIP = "application/vnd.gradients-and-bits.strip+json"
_DETAILS = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
_TASK = re.compile(r"^### Exercise: *(.*)$", re.MULTILINE)


def read_lesson(entry: Entry, sources: list[dict[str, Any]], outputs: list[list[Any]]) -> Lesson:
    numbers: Counter[str] = Counter()

    def number(kind: str) -> str:
        numbers[kind] += 1
        return f"{entry.number.removeprefix('0')}.{numbers[kind]}"

    anchors: Counter[str] = Counter()
    slides = [source["text"] for source in sources if source["type"] == "slide"]
    sources = [source for source in sources if source["type"] != "slide"]
    results, cells, title, task = iter(outputs), list[Cell](), "", ""
    for place, source in enumerate(sources, start=1):
        text, pieces = source["text"], list[Piece]()
        if source["type"] == "markdown":
            text = with_whole_formulas(text)
            if place < len(sources) and "solution" in sources[place] and _TASK.search(text):
                text, title, task = _TASK.split(text, maxsplit=1)
            pieces += _markdown(text, number, anchors)
        elif "solution" in source:
            next(results)  # whatever the solution printed would give it away
            stated = (title[:1].upper() + title[1:], task.strip(), text)
            pieces.append(
                Exercise(number("Exercise"), *stated, source["solution"], source["hints"])
            )
            title = task = ""
        else:
            only_draws = source["figure"] or bool(re.fullmatch(r"explore\(.*\)", text))
            pieces += [Code(text, only_draws)] if text else []
            pieces += _shown(next(results))
        if cells and pieces and isinstance(pieces[0], Prose) and pieces[0].is_caption:
            cells[-1].pieces.append(pieces.pop(0))
        cells.append(Cell(pieces))
    site, printed = (
        [cell for cell, source in zip(cells, sources) if medium in source["media"]]
        for medium in ("site", "print")
    )
    named = [(source["name"], cell) for source, cell in zip(sources, cells) if source["name"]]
    return Lesson(entry, site, printed, read_slides(entry.stem, slides, named))


def _markdown(text: str, number: Callable[[str], str], anchors: Counter[str]) -> Iterator[Piece]:
    parts = _DETAILS.split(text)
    for stretch, label, folded in zip_longest(parts[::3], parts[1::3], parts[2::3]):
        for form, block in blocks(stretch):
            if not (heading := re.fullmatch(r"(#+) +(.*)", block)):
                yield Prose(block, form)
            elif heading[1] != "#":  # each format sets the lesson's title in its own way
                anchors.update([name := slug(heading[2])])
                anchor = name if anchors[name] == 1 else f"{name}-{anchors[name]}"
                yield Heading(heading[2], len(heading[1]), anchor)
        if label is not None:
            yield Answer(number(label), folded.strip(), label)


def _shown(outputs: list[Any]) -> Iterator[Piece]:
    for is_stream, group in groupby(outputs, lambda output: "text" in output):
        if not is_stream:
            yield from map(_displayed, group)
        elif (printed := "".join(output["text"] for output in group)).strip():
            yield Printed(printed.strip("\n"))


def _displayed(output: dict[str, Any]) -> Piece:
    data, metadata = output["data"], output["metadata"]
    text = data.get("text/plain", "")
    if STRIP in data:
        start, *panels = (
            Panel(p["label"], p["caption"], _picture(p["png"], f"{p['label']}. {text}", p["width"]))
            for p in (data[STRIP]["start"], *data[STRIP]["panels"])
        )
        return Explorer(data["text/html"], text, start, panels)
    if "image/png" in data:
        details = metadata.get("image/png", {})
        return _picture(data["image/png"], details.get("alt", text), details.get("width"))
    if "text/markdown" in data:
        return Prose(data["text/markdown"])
    return Printed(text, data.get("text/html", ""))


def _picture(encoded: str, alt: str, width: int | None) -> Picture:
    png = b64decode(encoded)
    across, down = Image.open(BytesIO(png)).size
    width = width or across
    return Picture(png, alt, width, round(down * width / across))
