"""What search knows of a page. It is read from the page itself, so it has nothing withheld."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ..ledger import Files

_TITLES = {"dt", "h1", "h2", "h3", "h4"}
_BLOCKS = {"p", "li", "tr", "pre", "dd", *_TITLES}
_UNSEARCHED = {"nav", "script", "style", "template", ".download", ".explorer", ".kicker"}
_VOID = {"br", "hr", "img", "input", "link", "wbr"}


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
    reader, lines = _Reader(), (main + rest).split("\n")
    reader.feed(main + rest)
    for line, column, id in reversed(reader.new_ids):
        lines[line] = f'{lines[line][:column]} id="{id}"{lines[line][column:]}'
    passages = [vars(_finished(each)) for each in reader.passages if each.text.strip()]
    known = {"address": f"{stem}.html", "number": number, "terms": terms, "passages": passages}
    return {
        f"{stem}.html": (top + "\n".join(lines)).encode(),
        f"search/{stem}.js": f"addToSearch({json.dumps(known, separators=(',', ':'))});\n".encode(),
    }


def _finished(passage: Passage) -> Passage:
    if passage.tag == "pre":
        passage.names = re.findall(r"^(?:def|class) (\w+)", passage.text, re.MULTILINE)
    passage.names += [f"Equation {tag}" for tag in re.findall(r"\\tag\{(.*?)\}", passage.text)]
    passage.text = " ".join(passage.text.split())
    return passage


@dataclass(frozen=True)
class _Element:
    """One that is open, with what it hands down to those inside it."""

    tag: str = ""
    passage: Passage | None = None
    is_searched: bool = True
    is_name: bool = False
    exercise: str = ""  # its id, if it is one
    section: str = ""  # that it opened in


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.passages: list[Passage] = []
        self.new_ids: list[tuple[int, int, str]] = []  # each with its line and column
        self._open = [_Element()]
        self._section = self._fold = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _VOID:
            return
        given, outer = dict(attrs), self._open[-1]
        kinds = {tag, *(f".{name}" for name in (given.get("class") or "").split())}
        is_searched = outer.is_searched and not (kinds & _UNSEARCHED or "data-unsearched" in given)
        passage, id = outer.passage, given.get("id") or ""
        if is_searched and (tag in _BLOCKS or kinds >= {"div", ".math"}):
            # An editor may take the place of an exercise's code, so that leads to the exercise.
            id = id or (outer.exercise if tag == "pre" else "") or self._new_id(tag)
            self._section = id if tag in _TITLES else self._section
            self.passages.append(passage := Passage(id, tag, self._section, self._fold))
        elif passage and tag in ("td", "th") and passage.text.strip():
            passage.text += " · "
        # In a title, a plain span holds the number of an exercise.
        is_name = tag == "strong" or (tag == "span" and outer.tag in _TITLES and not attrs)
        if passage and is_name:
            passage.names.append("")
        exercise = id if ".exercise" in kinds else ""
        is_name |= outer.is_name
        self._open.append(_Element(tag, passage, is_searched, is_name, exercise, self._section))

    def handle_endtag(self, tag: str) -> None:
        while any(element.tag == tag for element in self._open):
            closed = self._open.pop()
            self._section = closed.section if closed.exercise else self._section
            self._fold = "" if closed.tag == "details" else self._fold
            if closed.tag == tag:
                break

    def handle_data(self, data: str) -> None:
        inside = self._open[-1]
        if inside.tag == "summary":
            self._fold += data
        elif inside.passage and inside.is_searched:
            inside.passage.text += data
            if inside.is_name and inside.passage.names:
                inside.passage.names[-1] += data

    def _new_id(self, tag: str) -> str:
        line, column = self.getpos()
        self.new_ids.append((line - 1, column + len(f"<{tag}"), id := f"p{len(self.new_ids)}"))
        return id
