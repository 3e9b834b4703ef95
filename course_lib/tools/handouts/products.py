"""Everything that the output folder should hold, each with a key that changes when it would."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache as remember
from functools import cached_property, partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from ..ledger import Files
from ..outline import Entry, Part, title_of
from . import assets, printing, site, slides
from .cache import Cache, key
from .editions import read_cells
from .pieces import Lesson
from .places import Outline
from .practice import bundle, runtime, workbook
from .reading import read_lesson

Editions = Mapping[str, Mapping[str, str]]  # a key in the cache, by format and lesson
_ON_EVERY_HANDOUT = ("title", "subtitle", "author", "parts", "lessons")


@dataclass(frozen=True)
class SiteOutline(Outline):
    """With what pages need to run exercises. `runtime` is its folder, if it has been fetched."""

    runtime: str = field(kw_only=True)

    @cached_property
    def practised(self) -> dict[str, list[str]]:
        """The names of the checked answers on each page that has any."""
        sources = [source for source in self.course.lessons if self.place("html", source.stem)]
        return {s.stem: names for s in sources if (names := workbook.answer_names(s))}

    @property
    def data_sets(self) -> list[str]:
        return assets.data_sets()


class Product(NamedTuple):
    name: str
    key: str
    make: Callable[[], Files]


class Products:
    """Nothing is read or laid out until a product's `make` is called."""

    def __init__(self, editions: Editions, outline: SiteOutline, cache: Cache, layout: str) -> None:
        self._editions, self._outline, self._cache, self._layout = editions, outline, cache, layout
        self._lesson = remember(self._read)
        self._converting = {edition: Lock() for edition in editions["pdf"].values()}

    def __iter__(self) -> Iterator[Product]:
        html, pdf, decks = (self._editions[format] for format in ("html", "pdf", "slides"))
        # Pages show the other lessons' titles. PDFs and decks need only know which are there.
        links: tuple[object, ...] = (self._outline.entries, list(html), list(pdf), list(decks))
        links += (
            bool(self._outline.terms),
            self._outline.runtime,
            [self._outline.sheet(s) for s in self._outline.course.lessons],
        )
        if self._outline.book:  # first, as it takes longest
            yield self._product("book", self._book, pdf, self._outline.terms)
        for stem, edition in pdf.items():
            yield self._product(f"pdf {stem}", partial(self._pdf, edition), edition, list(pdf))
        for exam in filter(self._outline.sheet, self._outline.course.exams):
            text = exam.read_text(encoding="utf-8-sig")
            yield self._product(f"exam {exam.stem}", partial(self._exam, exam), text)
        for stem, edition in html.items():
            yield self._product(f"page {stem}", partial(self._page, edition), edition, links)
        for stem, edition in decks.items():
            make = partial(self._deck, edition)
            yield self._product(f"deck {stem}", make, edition, list(html), list(pdf), list(decks))
        if html:
            course = self._outline.course
            words = course.settings, self._outline.terms, list(map(title_of, course.exams))
            answers = self._outline.practised
            yield self._product("front", self._front, html, links, words, answers)
        if self._outline.runtime and self._outline.practised:
            yield from self._practice()
        if html or decks:
            yield self._product("static", assets.static_files)

    def cache_keys(self) -> set[str]:
        """What a later build may need in order to lay these editions out again."""
        editions = {edition for built in self._editions.values() for edition in built.values()}
        runs = {self._cache[edition]["run"] for edition in editions}
        summaries = set(map(self._summary_key, self._editions["html"].values()))
        return editions | runs | summaries | set(map(self._typst_key, editions))

    def _practice(self) -> Iterator[Product]:
        course = self._outline.course
        sources = list(map(course.lesson, self._outline.practised))
        code = key(bundle.ingredients(course, sources))
        yield Product("runtime", self._outline.runtime, runtime.site_files)
        yield self._product("bundle", partial(bundle.site_files, course, sources), code)
        for source in sources:
            make, edition = partial(workbook.site_files, source, course), self._editions["html"]
            yield self._product(f"workbook {source.stem}", make, edition[source.stem], code)

    def _product(self, name: str, make: Callable[[], Files], *ingredients: object) -> Product:
        words = [self._outline.course.settings.get(each) for each in _ON_EVERY_HANDOUT]
        return Product(name, key(self._layout, words, ingredients), make)

    def _read(self, edition: str) -> Lesson:
        stored = self._cache[edition]
        (entry,) = [e for e in self._outline.entries if e.stem == edition.rpartition("-")[0]]
        return read_lesson(entry, stored["cells"], self._cache[stored["run"]])

    def _typst_key(self, edition: str) -> str:
        return f"{edition}{key(self._layout)}"

    def _typst(self, edition: str) -> list[str]:
        with self._converting[edition]:  # the book and the lesson's own PDF share the work
            if (name := self._typst_key(edition)) not in self._cache:
                self._cache[name] = printing.to_typst(self._lesson(edition))
        return self._cache[name]

    def _book(self) -> Files:
        editions = self._editions["pdf"].values()
        # Backwards, since the other threads are converting the lessons from the front.
        converted = [self._typst(edition) for edition in reversed(list(editions))][::-1]
        return printing.book_pdf(list(map(self._lesson, editions)), converted, self._outline)

    def _pdf(self, edition: str) -> Files:
        return printing.lesson_pdf(self._lesson(edition), self._typst(edition), self._outline)

    def _exam(self, source: Path) -> Files:
        cells = [
            cell for cell in read_cells(source, self._outline.course)[0] if cell["type"] != "code"
        ]
        exam = read_lesson(Entry(source.stem, title_of(source), Part()), cells, [])
        return printing.exam_pdfs(exam, self._outline.sheet(source), self._outline)

    def _page(self, edition: str) -> Files:
        return site.lesson_page(self._lesson(edition), self._outline)

    def _deck(self, edition: str) -> Files:
        return slides.deck(self._lesson(edition), self._outline)

    def _summary_key(self, edition: str) -> str:
        terms = [(term.name, term.stem) for term in self._outline.terms]
        return f"{edition}{key(self._layout, terms)}"

    def _summary(self, edition: str) -> site.Summary:
        if (name := self._summary_key(edition)) not in self._cache:
            self._cache[name] = site.summary(self._lesson(edition), self._outline)
        return self._cache[name]

    def _front(self) -> Files:
        lessons = {stem: self._summary(edition) for stem, edition in self._editions["html"].items()}
        return site.front_pages(lessons, self._outline)
