"""Opening handouts from disk in Chromium, and reading their PDFs, for tests and benchmarks."""

import subprocess
import unicodedata
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}

UNTYPESET = r"""() => {
    const failed = [...document.querySelectorAll('.math')]
        .filter(e => !e.querySelector('mjx-container, math') || e.querySelector('merror'));
    const copy = document.body.cloneNode(true);
    copy.querySelectorAll('pre, code, script, .math, .explorer').forEach(e => e.remove());
    const stray = copy.textContent.match(/.{0,30}(\$|\\[a-zA-Z]{2,}|<\/[a-z]+>).{0,30}/g) ?? [];
    return [...failed.map(e => e.textContent), ...stray];
}"""

OVERFLOWING = """() => {
    const slide = Reveal.getCurrentSlide(), edge = slide.getBoundingClientRect();
    const title = slide.querySelector('h2');
    const top = title?.getBoundingClientRect().bottom ?? edge.top;
    return [...slide.querySelectorAll('.words, .words *, .picture')].filter(e => {
        const box = e.getBoundingClientRect();
        if (!box.width || e.closest('mjx-container *')) return false;
        return box.left < edge.left || box.right > edge.right || box.top < top
            || box.bottom > edge.bottom
            || e.matches('pre, .words') && e.scrollWidth > e.clientWidth + 1;
    }).map(e => `${title?.textContent}: ${e.tagName}`);
}"""


@contextmanager
def opened(browser, path, query="", viewport=DESKTOP):
    """A page, offline and ready. Leaving it fails on any console error or outside request."""
    context = browser.new_context(offline=True, viewport=viewport)
    page, faults = context.new_page(), []
    page.set_default_timeout(120_000)
    context.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    context.on("requestfailed", lambda request: faults.append(request.url))
    context.on("console", lambda m: m.type in ("error", "warning") and faults.append(m.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    try:
        page.goto(path.as_uri() + query)
        wait_until_ready(page)
        yield page
    finally:
        context.close()
    assert not faults, faults


def wait_until_ready(page):
    page.wait_for_function(
        "(!window.MathJax || document.documentElement.dataset.ready)"
        " && !document.querySelector('.explorer:not([data-ready])')"
    )


def broken_links(page):
    """Links to a file or an anchor that is not there."""
    broken = []
    for link in set(page.eval_on_selector_all("a[href]", "links => links.map(a => a.href)")):
        address = urlsplit(link)
        if address.scheme != "file":
            continue
        target, anchor = Path(url2pathname(address.path)), unquote(address.fragment)
        named = anchor and not anchor.startswith("/")  # a slide's address is #/3
        if not target.is_file() or (named and f'id="{anchor}"'.encode() not in target.read_bytes()):
            broken.append(link)
    return broken


def weight(page, path):
    """The bytes of a page and its pictures. Scripts and fonts are shared by the whole site."""
    pictures = page.eval_on_selector_all("figure img", "all => all.map(e => e.getAttribute('src'))")
    return path.stat().st_size + sum((path.parent / p).stat().st_size for p in set(pictures))


def drawn(explorer):
    """The SVG that an explorer is showing."""
    return explorer.locator(".explorer-moving").evaluate("e => e.shadowRoot.innerHTML")


def pdf_text(path, page=None):
    """A PDF's words on one line, with mathematical italics as plain letters."""
    pages = ["-f", str(page), "-l", str(page)] if page else []
    command = ["pdftotext", "-enc", "UTF-8", "-layout", *pages, path, "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").split())
