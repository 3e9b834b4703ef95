"""What every shipped deck has.

`python -m tests.handouts.deck_style OUT 05 ...` prints the faults of those decks, as built in OUT.
"""

import re
import sys
from pathlib import Path

from course_lib.tools.handouts.cache import Cache
from course_lib.tools.handouts.folder import CACHE, Folder
from course_lib.tools.handouts.pieces import Exercise, Explorer, Line, Printed
from course_lib.tools.handouts.reading import read_lesson
from course_lib.tools.outline import Entry, Part
from course_lib.tools.pairs import has_tag, read_source

from ..shipped import COURSE

MOST_WORDS = 70


def built_lesson(out, source):
    cache = Cache(out / CACHE)
    edition = cache[Folder(out).editions["slides"][source.stem]]
    return read_lesson(Entry(source.stem, "", Part()), edition["cells"], cache[edition["run"]])


def numbers(text):
    """Those with a decimal point or three digits, which nobody checks at a glance."""
    return set(re.findall(r"\d+\.\d+|\d{3,}", re.sub(r"(?<=\d)(\{,\}|[,_])(?=\d{3})", "", text)))


def words_of(slide):
    return "\n".join(
        f"${b.left}{b.right}$ {b.reason}" if isinstance(b, Line) else b.text
        for _, b in slide.blocks
    )


def faults(out, source):
    lesson = built_lesson(out, source)
    slides, explorers = lesson.slides, lesson.every(Explorer)
    titles = [slide.title for slide in slides]
    if titles[:1] + titles[-1:] != ["After this lesson you can", "What to remember"]:
        yield "it should open with 'After this lesson you can', and end with 'What to remember'"
    for kind, fewest in (("Question: ", 2), ("Predict: ", 1)):
        if sum(title.startswith(kind) for title in titles) < fewest:
            yield f"it needs {fewest} or more slides whose titles begin {kind!r}"
    if not any(isinstance(slide.picture, Explorer) for slide in slides):
        yield "it shows no explorer"

    known = [cell.source for cell in read_source(source).cells if not has_tag(cell, "slide")]
    known += [piece.text for piece in lesson.every(Printed)]
    known += [f"{p.label} {p.caption}" for e in explorers for p in (e.start, *e.panels)]
    known = numbers("\n".join(known))
    rounded = {f"{float(n):.{places}f}" for n in known for places in range(4)}
    secrets = [
        line.strip()
        for exercise in lesson.every(Exercise)
        for line in exercise.solution.splitlines()
        if len(line.strip()) > 24 and line not in exercise.stub
    ]
    for slide in slides:
        words, said = words_of(slide), [other.notes for other in slides]
        count = len(re.findall(r"[A-Za-z]{2,}", re.sub(r"(?s)\$\$.*?\$\$|\$.*?\$", "", words)))
        answers = [n for n, block in slide.blocks if getattr(block, "is_answer", False)]
        asks = slide.title.startswith(("Question: ", "Predict: "))
        unknown = numbers(f"{slide.title} {words} {slide.notes}") - known - rounded
        troubles = {
            f"has {count} words, over {MOST_WORDS}": count > MOST_WORDS,
            "says too little to be understood": count < 5,
            "needs notes of its own": len(slide.notes.split()) < 12 or said.count(slide.notes) > 1,
            "needs '> **Answer.**' after a press": asks and not (answers and all(answers)),
            "needs its picture": slide.title.startswith("Predict: ") and not slide.picture,
            "shares its title": titles.count(slide.title) > 1,
            f"has numbers that no cell or output of the lesson has: {sorted(unknown)}": unknown,
            "gives away a solution": any(line in words + slide.notes for line in secrets),
            "shows an explorer again: use a still": isinstance(slide.picture, Explorer)
            and [other.picture for other in slides].count(slide.picture) > 1,
        }
        yield from (f"{slide.title!r} {trouble}" for trouble, found in troubles.items() if found)


if __name__ == "__main__":
    for name in sys.argv[2:]:
        found = list(faults(Path(sys.argv[1]), COURSE.lesson(name)))
        print(name, *found or ["has no faults"], sep="\n  ")
