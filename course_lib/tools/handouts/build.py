"""One build: run what has changed, lay out what that affects, and only then write anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...courses import Course
from ..outline import contents
from ..workers import in_parallel
from .cache import Cache, layout_key
from .editions import is_whole, last_key, prepare, terms
from .folder import CACHE, Folder
from .places import FORMATS, has_deck
from .practice import runtime
from .products import Products, SiteOutline


@dataclass(frozen=True)
class Report:
    lessons: int
    executed: int
    made: list[str]  # the products that had to be laid out
    places: dict[str, Path]
    notes: list[str]  # on what could not be made

    def __str__(self) -> str:
        cached = self.lessons - self.executed
        news = f"{self.executed} run, {cached} from the cache" if self.made else "up to date"
        summary = f"{self.lessons} lesson{'s' * (self.lessons != 1)}: {news}."
        places = [f"{what:<7} {path}" for what, path in self.places.items()]
        return "\n".join([summary, *places, *self.notes])


def build(
    course: Course, out: Path, names: Sequence[str] = (), formats: Sequence[str] = FORMATS
) -> Report:
    """Bring the named lessons' handouts, or all, up to date, beside those that `out` has."""
    sources = course.lessons
    chosen = {source.stem for source in [*map(course.lesson, names)] or sources}
    folder, cache, layout = Folder(out), Cache(out / CACHE), layout_key()

    # Handouts that were not asked for stay at the edition that they had, if the cache still has it.
    wanted: dict[tuple[str, str], str | None] = {}
    for format in FORMATS:
        for source in filter(has_deck, sources) if format == "slides" else sources:
            stem = source.stem
            if format in formats and stem in chosen:
                wanted[format, stem] = None
            elif earlier := folder.editions.get(format, {}).get(stem):
                # It must not go on showing what is now withheld, or linking to what has gone.
                fits = is_whole(earlier, cache) and cache[earlier].get("terms") == terms(
                    source, course
                )
                wanted[format, stem] = earlier if fits else None
    due = {stem for (_, stem), edition in wanted.items() if edition is None}
    latest, executed = prepare([s for s in sources if s.stem in due], course, cache, layout)
    editions: dict[str, dict[str, str]] = {format: {} for format in FORMATS}
    for (format, stem), edition in wanted.items():
        editions[format][stem] = edition or latest[stem]

    outline = SiteOutline(course, contents(course), editions, runtime=runtime.place())
    products = Products(editions, outline, cache, layout)
    stale = {name: make for name, key, make in products if not folder.is_fresh(name, key)}
    made = in_parallel("Laying out     ", stale)
    folder.publish(editions, {product.name: product.key for product in products}, made)
    needed = products.cache_keys() | set(map(last_key, due))
    cache.keep_only(needed, spared={source.stem for source in sources} - due)

    places = {
        "html": ("Site", "index.html"),
        "pdf": ("PDFs", "pdf"),
        "slides": ("Slides", "slides"),
    }
    shown = {what: out / place for format, (what, place) in places.items() if format in formats}
    if "pdf" in formats and outline.book:
        shown["Book"] = out / outline.book
    notes = [
        f"{stem} has no deck, as none of its cells is tagged `slide`."
        for stem in sorted(chosen)
        if "slides" in formats and not outline.place("slides", stem)
    ]
    if "html" in formats and outline.practised and not outline.runtime:
        notes.append(runtime.MISSING)
    return Report(len(due), executed, list(made), shown, notes)
