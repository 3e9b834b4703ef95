"""The PDFs of the lessons, the book and the sheets, as `templates/print.typ` lays them out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ..ledger import Files
from ..terms import headwords
from .index import index
from .pieces import (
    Answer,
    Code,
    Exercise,
    Explorer,
    Heading,
    Lesson,
    Picture,
    Piece,
    Printed,
    Prose,
)
from .places import Outline, data_credits
from .typesetting import around, call, from_markdown, literal, raw, typeset


def to_typst(lesson: Lesson) -> list[str]:
    """A lesson's text, what goes at the back, the credits, and its two problem sheets."""
    lesson = lesson.on_paper
    text = [
        block
        for place, piece in enumerate(lesson.pieces)
        for block in _marked(f"{lesson.entry.stem} {place}", piece)
    ]
    parts = text, _back(lesson), [data_credits()], *_sheets(lesson.problems)
    return from_markdown(lesson.entry.stem, *parts)


def lesson_pdf(lesson: Lesson, converted: Sequence[str], outline: Outline) -> Files:
    (text, back, credits, *sheets), entry = converted, lesson.entry
    source = [
        f"#show: handout.with({literal(f'{entry.number} · {entry.title}')})",
        call("lesson-title", entry.stem, entry.title, entry.part.label, entry.part.title),
        text,
        f"#pagebreak(weak: true)\n{back}" if back.strip() else "",
        f"#small-print[{credits}]",
    ]
    whole = _compile(entry.stem, source, [lesson.on_paper], outline, book=False)
    title = f"{entry.number} · {entry.title}"
    note = "Numbers of equations and figures refer to the lesson."
    places = outline.sheet(outline.course.lesson(entry.stem))
    return {f"pdf/{entry.stem}.pdf": whole} | _sheet_pdfs(title, note, sheets, places, outline)


def exam_pdfs(exam: Lesson, places: dict[str, str], outline: Outline) -> Files:
    sheets = from_markdown(exam.entry.stem, *_sheets(exam.pieces))
    return _sheet_pdfs(exam.entry.title, "", sheets, places, outline)


def _sheet_pdfs(
    title: str, note: str, sheets: Sequence[str], places: dict[str, str], outline: Outline
) -> Files:
    alone = replace(outline, built={"pdf": ()})  # a sheet is handed out with no lesson to link to
    files = {}
    for (kind, place), text in zip(places.items(), sheets):
        source = [
            f"#show: handout.with({literal(title)})",
            call("sheet-title", kind, title, note),
        ]
        files[place] = _compile(title, [*source, text], [], alone, book=False)
    return files


def _sheets(pieces: Sequence[Piece]) -> tuple[list[str], list[str]]:
    """The questions alone, and the questions with their solutions in place."""
    questions, both = [], []
    for piece in pieces:
        if isinstance(piece, Answer):
            both += around(call("worked", piece.label), piece.text)
        else:
            questions += _blocks(piece)
            both += _blocks(piece)
    return questions, both


def book_pdf(
    lessons: Sequence[Lesson], converted: Sequence[Sequence[str]], outline: Outline
) -> Files:
    lessons = [lesson.on_paper for lesson in lessons]
    source, backs = ["#show: handout.with(course)", "#front-matter()"], []
    for part, chapters in groupby(zip(lessons, converted), lambda pair: pair[0].entry.part):
        source += [call("part-page", part.label, part.title, part.summary)] if part.label else []
        for lesson, (text, back, *_) in chapters:
            stem, title, _ = lesson.entry
            source += [call("lesson-title", stem, title, "", ""), text]
            backs += [call("back-title", stem, title), back] if back.strip() else []
    source += ['#closing("Answers, hints and solutions")', *backs]
    source += _terms(lessons, outline) if outline.terms else []
    source += ['#closing("Data and credits")', converted[0][2]]
    return {str(outline.book): _compile("The book", source, lessons, outline, book=True)}


def _terms(lessons: Sequence[Lesson], outline: Outline) -> list[str]:
    """The book's glossary and index."""
    mentions, glossary, entries = index(outline.terms, lessons), [], []
    for word, term in headwords(outline.terms):
        is_own = word == term.name
        shown = [mention for mention in mentions[term] if is_own or mention.defines] or mentions[
            term
        ]
        places = [(f"{mention.entry.stem} {mention.place}", mention.defines) for mention in shown]
        entries += around(call("index-entry", places), word if is_own else f"{word} ({term.name})")
        if is_own:
            also = f" Also: {', '.join(term.synonyms)}." if term.synonyms else ""
            glossary.append(f"**{word}**. {term.definition}{also}")
    defined, indexed = from_markdown("The glossary", glossary, entries)
    return [
        f'#closing("Glossary")\n#two-columns[{defined}]',
        '#closing("Index")\n#aside[A term is defined on the page in bold. The others are where '
        f"each lesson first uses it.]\n#two-columns[{indexed}]",
    ]


def _marked(name: str, piece: Piece) -> list[str]:
    """A piece's blocks, with a mark by which the index finds the page that prose starts on."""
    if not isinstance(piece, Prose):
        return _blocks(piece)
    if piece.form != "paragraph":
        return [piece.text, raw(call("mark", name))]
    marked = f"`{call('mark', name)};`{{=typst}}{piece.text}"
    return around("#caption", marked) if piece.is_caption else [marked]


def _blocks(piece: Piece) -> list[str]:
    """A piece as Markdown, with calls to the template's functions in raw blocks."""
    match piece:
        case Heading():
            return [f"{'#' * piece.level} {piece.text}"]
        case Prose():
            return [piece.text]
        case Answer():
            return [raw(call("answer-pointer", f"{piece.label} {piece.number}"))]
        case Exercise():
            given = piece.number, piece.stub, bool(piece.hints), bool(piece.solution)
            return around(call("exercise", *given), piece.title, piece.task)
        case Code():
            return [] if piece.only_draws else [raw(call("code", piece.text))]
        case Printed():
            return [raw(call("printed", piece.text))]
        case Picture():
            return [raw(call("picture", piece.path, piece.alt, piece.width))]
        case Explorer():
            panels = [(p.picture.path, p.picture.alt, p.label, p.caption) for p in piece.panels]
            size = [(p.picture.width, p.picture.height) for p in piece.panels]
            return [raw(call("strip", panels, *size[0]))] if panels else []


def _back(lesson: Lesson) -> Iterator[str]:
    """Answers, then hints, then solutions, so that a glance at a hint gives nothing away."""
    exercises = lesson.every(Exercise)
    answers = [answer for answer in lesson.every(Answer) if answer.label != "Solution"]
    worked = [answer for answer in lesson.every(Answer) if answer.label == "Solution"]
    hinted = [exercise for exercise in exercises if exercise.hints]
    yield raw(call("back-heading", "Answers")) if answers else ""
    for answer in answers:
        yield from around(call("answer", f"{answer.label} {answer.number}"), answer.text)
    yield raw(call("back-heading", "Hints")) if hinted else ""
    for exercise in hinted:
        hints = "\n".join("1. " + hint.replace("\n", "\n   ") for hint in exercise.hints)
        yield from around(call("hints", exercise.number), exercise.title, hints)
    solved = [exercise for exercise in exercises if exercise.solution]
    yield raw(call("back-heading", "Solutions to the exercises")) if solved else ""
    for exercise in solved:
        yield from around(call("solution", exercise.number, exercise.solution), exercise.title)
    yield raw(call("back-heading", "Solutions to the problems")) if worked else ""
    for answer in worked:
        yield from around(call("answer", f"Solution {answer.number}"), answer.text)


def _compile(
    name: str, source: Iterable[str], lessons: Sequence[Lesson], outline: Outline, book: bool
) -> bytes:
    pictures = [picture for lesson in lessons for picture in lesson.every(Picture)]
    pictures += [p.picture for lesson in lessons for e in lesson.every(Explorer) for p in e.panels]
    return typeset(name, "print.typ", source, pictures, outline, book)
