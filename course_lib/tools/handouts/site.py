"""The site: a page for each lesson, and the front, search and credits pages."""

from collections.abc import Mapping
from typing import Any

from ..ledger import Files
from ..outline import title_of
from ..terms import headwords
from .index import index
from .markup import render
from .passages import searchable
from .pieces import Exercise, Explorer, Heading, Lesson, Picture
from .places import Outline, data_credits

Summary = dict[str, Any]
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


def summary(lesson: Lesson, outline: Outline) -> Summary:
    """All that the front pages need of a lesson, as JSON, so that they need not read it again."""
    explorers = lesson.every(Explorer)
    sections = [heading.text for heading in lesson.every(Heading) if heading.level == 2]
    return {
        "topics": [{"text": text} for text in sections if text not in _CLOSING],
        "exercises": len(lesson.every(Exercise)),
        "explorers": len(explorers),
        "showpiece": {"html": explorers[0].html} if explorers else None,
        "mentions": {
            term.name: {"address": mention.address, "defines": mention.defines}
            for term, mentions in index(outline.terms, [lesson]).items()
            for mention in mentions
        },
    }


def front_pages(lessons: Mapping[str, Summary], outline: Outline) -> Files:
    showpiece = outline.course.settings.get("showpiece", {})
    shown = showpiece and lessons.get(outline.course.lesson(showpiece["lesson"]).stem)
    front = _page(
        "front.html",
        outline,
        title_of=title_of,
        topics={stem: lesson["topics"] for stem, lesson in lessons.items()},
        exercises=sum(lesson["exercises"] for lesson in lessons.values()),
        explorers=sum(lesson["explorers"] for lesson in lessons.values()),
        showpiece=shown and shown["showpiece"] and (showpiece["text"], shown["showpiece"]),
    )
    return {
        "index.html": front,
        "search.html": _page("search.html", outline),
        "credits.html": _page("credits.html", outline, credits=data_credits()),
    } | (_term_pages(lessons, outline) if outline.terms else {})


def _term_pages(lessons: Mapping[str, Summary], outline: Outline) -> Files:
    uses = [(entry, lessons[entry.stem]["mentions"]) for entry in outline.having("html")]
    mentions = {
        term: [used[term.name] | {"entry": entry} for entry, used in uses if term.name in used]
        for term in outline.terms
    }
    values = {"headwords": headwords(outline.terms), "mentions": mentions}
    glossary = searchable(_page("glossary.html", outline, **values), "glossary")
    return glossary | {"terms.html": _page("terms.html", outline, **values)}


def _page(template: str, outline: Outline, **values: Any) -> bytes:
    def find(stem: str) -> str | None:
        listed = any(entry.stem == stem for entry in outline.entries)
        return outline.place("html", stem) or (f"index.html#{stem}" if listed else None)

    return render(template, **{"lesson": None} | values, outline=outline, find=find, root="")
