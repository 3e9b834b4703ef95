"""What search knows of a page. It is read from the page itself, so it has nothing withheld."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ..ledger import Files

_BLOCKS = ("p", "li", "tr", "pre", "dd", "dt", "h1", "h2", "h3", "h4")
_TITLES = ("dt", "h1", "h2", "h3", "h4")
_UNSEARCHED = {"nav", "script", "style", "button", "textarea", ".explorer", ".kicker"}
_VOID = ("br", "hr", "img", "input", "wbr")
_OPENING = re.compile(rf'<(?:(?:{"|".join(_BLOCKS)})\b|div(?= class="math))(?![^<>]* id=)')


@dataclass
class Passage:
    """`names` are what it defines or is called: its bold words, its functions, its number."""

    id: str
    tag: str
    section: str  # the id of the title that it is under
    fold: str  # the summary that it is folded under, if any
    text: str = ""
    names: list[str] = field(default_factory=list)


def searchable(
    page: bytes, stem: str, number: str = "", terms: Sequence[Sequence[str]] = ()
) -> Files:
    """The page with an id on every passage, and its passages as a script.

    It is a script since a page opened from disk may fetch nothing. `terms` are those that the page
    defines, each with its synonyms.
    """
    top, main, rest = page.decode().partition("<main")
    ids = iter(range(len(rest)))
    rest = main + _OPENING.sub(lambda tag: f'{tag[0]} id="p{next(ids)}"', rest)
    reader = _Reader()
    reader.feed(rest)
    passages = [vars(_finished(each)) for each in reader.passages if each.text.strip()]
    known = {"address": f"{stem}.html", "number": number, "terms": terms, "passages": passages}
    script = f"addToSearch({json.dumps(known, separators=(',', ':'))});\n"
    return {f"{stem}.html": (top + rest).encode(), f"search/{stem}.js": script.encode()}


def _finished(passage: Passage) -> Passage:
    if passage.tag == "pre":
        passage.names = re.findall(r"^(?:def|class) (\w+)", passage.text, re.MULTILINE)
    passage.names += [f"Equation {tag}" for tag in re.findall(r"\\tag\{(.*?)\}", passage.text)]
    passage.text = " ".join(passage.text.split())
    return passage


@dataclass(frozen=True)
class _Place:
    """An open element, with what it hands down to those inside it."""

    tag: str = ""
    passage: Passage | None = None
    is_searched: bool = True
    is_name: bool = False


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.passages: list[Passage] = []
        self._open = [_Place()]
        self._section = self._fold = ""
        self._outside: str | None = None  # the section that an exercise interrupts
        self._depth = 0  # of that exercise

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _VOID:
            return
        given, outer = dict(attrs), self._open[-1]
        kinds = {tag, *(f".{name}" for name in (given.get("class") or "").split())}
        is_searched = outer.is_searched and not (kinds & _UNSEARCHED or "data-unsearched" in given)
        passage, id = outer.passage, given.get("id") or ""
        if ".exercise" in kinds:
            self._outside, self._depth = self._section, len(self._open)
        if is_searched and (tag in _BLOCKS or kinds >= {"div", ".math"}):
            self._section = id if tag in _TITLES else self._section
            self.passages.append(passage := Passage(id, tag, self._section, self._fold))
        elif passage and tag in ("td", "th"):
            passage.text += " · " if passage.text.strip() else ""
        # In a title, a plain span holds the number of an exercise.
        is_name = tag == "strong" or (tag == "span" and outer.tag in _TITLES and not attrs)
        if passage and is_name:
            passage.names.append("")
        self._open.append(_Place(tag, passage, is_searched, is_name or outer.is_name))

    def handle_endtag(self, tag: str) -> None:
        if any(place.tag == tag for place in self._open):
            while self._open.pop().tag != tag:
                pass
        if tag == "details":
            self._fold = ""
        if self._outside is not None and len(self._open) <= self._depth:
            self._section, self._outside = self._outside, None

    def handle_data(self, data: str) -> None:
        place = self._open[-1]
        if place.tag == "summary":
            self._fold += data
        elif place.passage and place.is_searched:
            place.passage.text += data
            if place.is_name and place.passage.names:
                place.passage.names[-1] += data
