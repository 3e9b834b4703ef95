"""The site: a page for each lesson, and the front, search and credits pages."""

from collections.abc import Sequence
from typing import Any

from ..ledger import Files
from ..outline import title_of
from ..terms import headwords
from .index import index
from .markup import render
from .passages import searchable
from .pieces import Exercise, Explorer, Heading, Lesson, Picture
from .places import Outline, data_credits

_CLOSING = ("What to remember", "Problems", "Further reading")


def lesson_page(lesson: Lesson, outline: Outline) -> Files:
    stem, pages = lesson.entry.stem, outline.having("html")
    place = [entry.stem for entry in pages].index(stem)
    page = _page(
        "lesson.html",
        outline,
        lesson=lesson,
        sections=[heading for heading in lesson.every(Heading) if heading.level == 2],
        before=pages[place - 1] if place else None,
        after=pages[place + 1] if place + 1 < len(pages) else None,
    )
    page = page.replace(b"<th></th>", b"<td></td>")  # an empty corner heads nothing
    pictures = {picture.path: picture.png for picture in lesson.every(Picture)}
    defined = [[term.name, *term.synonyms] for term in outline.terms if term.stem == stem]
    return searchable(page, stem, lesson.entry.number, defined) | pictures


def front_pages(lessons: Sequence[Lesson], outline: Outline) -> Files:
    by_stem = {lesson.entry.stem: lesson for lesson in lessons}
    showpiece = outline.course.settings.get("showpiece", {})
    shown = showpiece and by_stem.get(outline.course.lesson(showpiece["lesson"]).stem)
    explorers = shown.every(Explorer) if shown else []
    front = _page(
        "front.html",
        outline,
        title_of=title_of,
        topics={stem: _topics(lesson) for stem, lesson in by_stem.items()},
        exercises=sum(len(lesson.every(Exercise)) for lesson in lessons),
        explorers=sum(len(lesson.every(Explorer)) for lesson in lessons),
        showpiece=explorers and (showpiece["text"], explorers[0]),
    )
    return {
        "index.html": front,
        "search.html": _page("search.html", outline),
        "credits.html": _page("credits.html", outline, credits=data_credits()),
    } | (_term_pages(lessons, outline) if outline.terms else {})


def _term_pages(lessons: Sequence[Lesson], outline: Outline) -> Files:
    values = {"headwords": headwords(outline.terms), "mentions": index(outline.terms, lessons)}
    glossary = searchable(_page("glossary.html", outline, **values), "glossary")
    return glossary | {"terms.html": _page("terms.html", outline, **values)}


def _page(template: str, outline: Outline, **values: Any) -> bytes:
    def find(stem: str) -> str | None:
        listed = any(entry.stem == stem for entry in outline.entries)
        return outline.place("html", stem) or (f"index.html#{stem}" if listed else None)

    return render(template, **{"lesson": None} | values, outline=outline, find=find, root="")


def _topics(lesson: Lesson) -> list[Heading]:
    return [h for h in lesson.every(Heading) if h.level == 2 and h.text not in _CLOSING]
