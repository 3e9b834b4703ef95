"""A lesson's deck, as a web page and as a PDF."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from ..ledger import Files
from .markup import plain, render
from .pieces import Explorer, Lesson, Line, Panel, Picture, Prose, Slide
from .places import Outline
from .typesetting import around, call, from_markdown, literal, typeset

# The room under a title, and the size of its words, in the pixels of a slide 1280 wide.
WIDTH, HEIGHT, WIDTH_BESIDE_WORDS = 1180, 570, 790
LINE_HEIGHT, LETTERS_IN_A_LINE, CONTROLS_HEIGHT = 42, 85, 120


def deck(lesson: Lesson, outline: Outline) -> Files:
    def find(stem: str) -> str | None:
        place = outline.place("html", stem) or outline.place("slides", stem)
        return place and f"../{place}"

    stem, stills = lesson.entry.stem, [_still(s.picture) for s in lesson.slides if s.picture]
    page = render(
        "deck.html",
        lesson=lesson,
        outline=outline,
        opening=next((p.text for p in lesson.every(Prose) if p.form == "paragraph"), ""),
        layout=layout,
        runs=runs,
        find=find,
        root="../",
    )
    files = {f"slides/{stem}.html": page, f"slides/{stem}.pdf": _pdf(lesson, outline, stills)}
    linked = [s.picture for s in lesson.slides if isinstance(s.picture, Picture | Panel)]
    return files | {picture.path: picture.png for picture in map(_still, linked)}


def layout(slide: Slide) -> str:
    """Whether the words stand `alone`, or `above` or `beside` the picture to leave it larger."""
    if not slide.picture:
        return "alone"
    picture, lines = _still(slide.picture), sum(_height(block) for _, block in slide.blocks)
    room = HEIGHT - (0 if isinstance(slide.picture, Picture) else CONTROLS_HEIGHT)
    above = min(WIDTH / picture.width, (room - LINE_HEIGHT * lines) / picture.height)
    beside = min(WIDTH_BESIDE_WORDS / picture.width, room / picture.height)
    is_wide = any(isinstance(b, Line) or b.form in ("table", "fence") for _, b in slide.blocks)
    return "above" if is_wide or above >= beside or not lines else "beside"


def runs(slide: Slide) -> list[tuple[bool, list[tuple[int, Prose | Line]]]]:
    """Its blocks, with the lines of each derivation together, and whether they are such lines."""
    grouped = groupby(slide.blocks, lambda timed: isinstance(timed[1], Line))
    return [(is_derivation, list(run)) for is_derivation, run in grouped]


def _height(block: Prose | Line) -> float:
    """About how many lines it takes across the whole slide."""
    if isinstance(block, Line) or block.form == "math_block":
        return 2
    items = block.text.split("\n- ")
    return 0.4 + sum(ceil(len(plain(item)) / LETTERS_IN_A_LINE) for item in items)


def _still(picture: Picture | Panel | Explorer) -> Picture:
    picture = picture.start if isinstance(picture, Explorer) else picture
    return picture.picture if isinstance(picture, Panel) else picture


def _pdf(lesson: Lesson, outline: Outline, stills: Sequence[Picture]) -> bytes:
    entry = lesson.entry
    blocks = [block for n, slide in enumerate(lesson.slides, 2) for block in _pages(slide, n)]
    home = outline.place("pdf", entry.stem) or outline.place("html", entry.stem)
    title = entry.number, entry.title, entry.part.title, f"../{home}" if home else ""
    source = [f"#show: deck.with{literal(title)}", *from_markdown(f"{entry.stem}'s deck", blocks)]
    strips = [panel.picture for explorer in lesson.every(Explorer) for panel in explorer.panels]
    return typeset(f"{entry.stem}'s deck", "deck.typ", source, [*stills, *strips], outline)


def _pages(slide: Slide, number: int) -> Iterator[str]:
    """A page before each answer, one with everything, and one with an explorer's strip."""
    answers = {n for n, block in slide.blocks if n and isinstance(block, Prose) and block.is_answer}
    last = max((presses for presses, _ in slide.blocks), default=0)
    picture = _described(slide.picture) if slide.picture else ()
    for page, shown in enumerate([*sorted(n - 1 for n in answers), last]):
        opening = call("slide", number, not page, layout(slide), picture)
        yield from around(opening, slide.title, "\n\n".join(_words(slide, shown)))
    if isinstance(slide.picture, Explorer) and slide.picture.panels:
        panels = list(map(_described, slide.picture.panels))
        yield from around(call("strip", number, panels), slide.title)


def _words(slide: Slide, shown: int) -> Iterator[str]:
    """What waits for more than `shown` presses is hidden, and keeps its place."""
    for is_derivation, run in runs(slide):
        if is_derivation:
            lines = [line for _, line in run if isinstance(line, Line)]
            cells = [(f"${a.left or '{}'}$", f"${a.right}$", a.reason) for a in lines]
            visible = sum(presses <= shown for presses, _ in run)
            yield from around(call("derivation", visible), *(c for row in cells for c in row))
        for presses, block in run:
            if isinstance(block, Prose):
                yield from [block.text] if presses <= shown else around("#hide", block.text)


def _described(picture: Picture | Panel | Explorer) -> tuple[object, ...]:
    panel = picture.start if isinstance(picture, Explorer) else picture
    words = (panel.label, panel.caption) if isinstance(panel, Panel) else ("", "")
    still = _still(picture)
    return still.path, still.alt, still.height / still.width, *words
