"""Markdown and code as HTML, and the templates that they go into."""

import re
from collections.abc import Callable, Iterator
from html import escape, unescape
from pathlib import Path
from typing import Any

import pygments
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

TEMPLATES = Path(__file__).with_name("templates")
_UNBROKEN = r'<span class="unbroken">\g<0></span>'

# Given a lesson's stem, the address of its handout from the page at hand, if there is one.
Finder = Callable[[str], str | None]


def highlighted(code: str, language: str = "python") -> Markup:
    if language != "python":
        return Markup(escape(code))
    return Markup(pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip())


def _for_mathjax(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


def _fenced(code: str, language: str, _: str) -> str:
    """As plain text, since a Markup would escape the tags that are put round it."""
    return str(highlighted(code, language))


_MARKDOWN = (
    MarkdownIt("commonmark", {"typographer": True, "html": False, "highlight": _fenced})
    .enable(["table", "strikethrough", "smartquotes"])
    .use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_for_mathjax)
)
# The parser fills some tables as it first needs them, which two threads must not do at once.
_MARKDOWN.render("> - [a](b) <http://c>")


def blocks(text: str) -> Iterator[tuple[str, str]]:
    """The form and the source of each outermost block."""
    lines = text.split("\n")
    for token in _MARKDOWN.parse(text):
        if token.level == 0 and token.map:
            yield token.type.removesuffix("_open"), "\n".join(lines[slice(*token.map)]).rstrip()


def with_whole_formulas(text: str) -> str:
    """On a line of its own, a displayed formula's "+ b" could be taken for an item of a list."""
    return re.sub(r"(?m)^\$\$[^$]+\$\$", lambda formula: " ".join(formula[0].split()), text)


def slug(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower()))


def plain(text: str) -> str:
    """The words of some Markdown, without its markup or displayed formulas."""
    html = re.sub(r'<div class="math.*?</div>', "…", _MARKDOWN.render(text), flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


def as_html(text: str, find: Finder, inline: bool = False) -> Markup:
    """Markdown as HTML. A link to a file that is no handout becomes its words alone."""

    def relink(link: re.Match[str]) -> str:
        if re.match(r"\w+:", link[1]):
            return link[0]
        path, _, heading = link[1].partition("#")
        if (address := path and find(path.removesuffix(".ipynb"))) is None:
            return link[2]
        anchor = f"#{slug(heading)}" if heading and "#" not in address else ""
        return f'<a href="{address}{anchor}">{link[2]}</a>'

    html = _MARKDOWN.renderInline(text) if inline else _MARKDOWN.render(text)
    # No line should start with the comma that follows a formula.
    html = re.sub(r'<span class="math inline">[^<]*</span>[.,;:?)]+', _UNBROKEN, html)
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    return Markup(re.sub(r'<a href="([^"]*)"[^>]*>(.*?)</a>', relink, html, flags=re.DOTALL))


@pass_context
def _markdown_filter(context: Any, text: str, inline: bool = False) -> Markup:
    return as_html(text, context["find"], inline)


_PAGES = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGES.filters |= {"markdown": _markdown_filter, "python": highlighted, "slug": slug}
_PAGES.filters["kind"] = lambda piece: type(piece).__name__


def render(template: str, **values: Any) -> bytes:
    return _PAGES.get_template(template).render(values).encode()
