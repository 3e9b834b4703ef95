"""Making a PDF: pandoc turns Markdown into typst, and a template lays that out."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from .assets import package_folder
from .markup import TEMPLATES
from .pieces import Picture
from .places import Outline

_DIVIDER = "// divider"
_MARKDOWN = "gfm+tex_math_dollars+raw_attribute+smart-gfm_auto_identifiers-emoji-autolink_bare_uris"

# Where pandoc would set a formula otherwise than TeX does: (pattern, replacement).
_MENDS_BEFORE = [
    (r"(?<=\d)\{,\}(?=\d)", r"\\text{,}"),
    (r"&(?=(?:(?!\\begin|\$)[\s\S])*\\end\{cases\})", r"&\\quad "),
    # Only this spelling of a norm has bars that grow, and take an exponent at their side.
    (r"\\(?:left|right|[Bb]igg?[lr]?)(\\[lr]Vert)", r"\1"),
    (r"(?:\\left)?\\\|([^$|]+?)(?:\\right)?\\\|(?=[_^])", r"\\lVert \1\\rVert"),
    (r"\\tag\{([\w.]+)\}", r"\\text{TAG \1}"),  # pandoc has no \tag, so it is smuggled through
]
_MENDS_AFTER = [
    (r'\$ ([^$]*)upright\("TAG ([\w.]+)"\)([^$]*) \$', r'#numbered("\2")[$ \1\3 $]'),
    (r'(?<= upright\(") (?=\w\w)', ""),  # typst puts its own space before a word
    (r"#h\(0em\)", "thick"),  # \;
    (r"#h\(-1em\)", "#h(-0.17em)"),  # \!
    (r'upright\(","\)', r'class("normal", \\,)'),  # between thousands
    (r"(?<=[ $(])\\\|", r'class("normal", \\|)'),  # the bars of an absolute value
    (r"#scale\(x: (\d+%), y: \1\)\[(\\.|\w[\w.]*)\]", r"stretch(\2, size: #\1)"),  # \big(
]


def from_markdown(name: str, *parts: Iterable[str]) -> list[str]:
    """Each part's blocks of Markdown as typst source, in one run of pandoc."""
    markdown = [block for part in parts for block in (raw(_DIVIDER), *part)][1:]
    pandoc = package_folder("pypandoc") / "files" / "pandoc"
    done = subprocess.run(
        [pandoc, "--from", _MARKDOWN, "--to", "typst", "--wrap", "none", "--fail-if-warnings"],
        input=_mended("\n\n".join(markdown), _MENDS_BEFORE),
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise ValueError(f"{name} cannot be typeset: {' '.join(done.stderr.split())}")
    return re.split(f"^{_DIVIDER}$", _mended(done.stdout, _MENDS_AFTER), flags=re.MULTILINE)


def _mended(text: str, mends: Iterable[tuple[str, str]]) -> str:
    for pattern, replacement in mends:
        text = re.sub(pattern, replacement, text)
    return text


def around(opening: str, *texts: str) -> list[str]:
    """A call whose last arguments are these pieces of Markdown."""
    blocks = [block for text in texts for block in (text, raw("]["))]
    return [raw(f"{opening}["), *blocks[:-1], raw("]")]


def raw(source: str) -> str:
    return f"```{{=typst}}\n{source}\n```"


def call(function: str, *arguments: Any) -> str:
    return f"#{function}{literal(arguments)}"


def literal(value: Any) -> str:
    """A Python value in typst, on one line, so that no text can be taken for markup."""
    if isinstance(value, str):
        return '"' + re.sub(r'[\x00-\x1f"\\]', lambda c: f"\\u{{{ord(c[0]):x}}}", value) + '"'
    if isinstance(value, list | tuple):
        return "(" + "".join(f"{literal(item)}, " for item in value) + ")"
    return str(value).lower()


def typeset(
    name: str,
    template: str,
    source: Iterable[str],
    pictures: Iterable[Picture],
    outline: Outline,
    book: bool = False,
) -> bytes:
    words = map(outline.words, ("title", "subtitle", "author"))
    values = literal((*words, [entry.stem for entry in outline.having("pdf")], book))
    settings = f"#let (course, subtitle, author, linked, book) = {values}"
    looks = [(TEMPLATES / each).read_text(encoding="utf-8") for each in ("common.typ", template)]
    with TemporaryDirectory() as scratch:
        Path(scratch, "images").mkdir()
        for picture in pictures:
            Path(scratch, picture.path).write_bytes(picture.png)
        main = Path(scratch, "main.typ")
        main.write_text("\n\n".join([settings, *looks, *source]), encoding="utf-8")
        # Typst's own fonts and matplotlib's give the same pages on every machine.
        fonts = package_folder("matplotlib") / "mpl-data" / "fonts" / "ttf"
        try:
            return typst.compile(main, font_paths=[fonts], ignore_system_fonts=True)
        except RuntimeError as error:
            raise ValueError(f"{name} cannot be typeset: {error}") from None
