"""One build: run what has changed, lay out what that affects, and only then write anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...paths import lesson_sources
from .cache import Cache, fingerprints
from .command import FORMATS
from .editions import is_whole, prepare
from .folder import CACHE, Folder
from .outline import Outline, choose, entry
from .products import Products
from .workers import in_parallel


@dataclass(frozen=True)
class Report:
    lessons: int
    executed: int
    made: list[str]  # the products that had to be laid out
    places: dict[str, Path]

    def __str__(self) -> str:
        cached = self.lessons - self.executed
        news = f"{self.executed} run, {cached} from the cache" if self.made else "up to date"
        summary = f"{self.lessons} lesson{'s' * (self.lessons != 1)}: {news}."
        return "\n".join([summary, *(f"{what:<7} {path}" for what, path in self.places.items())])


def build(
    out: Path,
    names: Sequence[str] = (),
    formats: Sequence[str] = FORMATS,
    sources: Sequence[Path] | None = None,
) -> Report:
    """Bring the named lessons' handouts up to date, beside whatever earlier builds left in `out`.

    With no `names`, that is every lesson of `sources`, which by default are the course's own.
    """
    sources = lesson_sources() if sources is None else sources
    chosen = {source.stem for source in choose(names, sources)}
    folder, cache, prints = Folder(out), Cache(out / CACHE), fingerprints()

    # Handouts that were not asked for stay at the edition that they had, if the cache still has it.
    wanted: dict[tuple[str, str], str | None] = {}
    for format in FORMATS:
        for stem in (source.stem for source in sources):
            if format in formats and stem in chosen:
                wanted[format, stem] = None
            elif earlier := folder.editions.get(format, {}).get(stem):
                wanted[format, stem] = earlier if is_whole(earlier, cache) else None
    due = {stem for (_, stem), edition in wanted.items() if edition is None}
    latest, executed = prepare([s for s in sources if s.stem in due], cache, prints)
    editions: dict[str, dict[str, str]] = {format: {} for format in FORMATS}
    for (format, stem), edition in wanted.items():
        editions[format][stem] = edition or latest[stem]

    entries = [entry(s.stem, s.read_text(encoding="utf-8", errors="replace")) for s in sources]
    outline = Outline(entries, editions)
    products = Products(editions, outline, cache, prints.layout)
    stale = {name: make for name, key, make in products if not folder.is_fresh(name, key)}
    made = in_parallel("Laying out     ", stale)
    folder.publish(editions, {product.name: product.key for product in products}, made)
    cache.keep_only(products.cache_keys(), spared={source.stem for source in sources} - due)

    places = {
        "html": ("Site", "index.html"),
        "pdf": ("PDFs", "pdf"),
        "slides": ("Slides", "slides"),
    }
    shown = {what: out / place for format, (what, place) in places.items() if format in formats}
    if "pdf" in formats and outline.book:
        shown["Book"] = out / outline.book
    return Report(len(due), executed, list(made), shown)
