"""Building the handouts of a scratch copy of the course, and using the site."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from course_lib.paths import DATA, NOTEBOOKS
from course_lib.tools.handouts.cache import PACKAGE

from ..browser import chromium
from ..handout_pages import opened, weight
from .timing import Row, duration

EDITED = "05_learning_rate.py"
PROSE = "# %% [markdown]\n# One more line."

# For each slider, the milliseconds of script, style and layout that each of its positions costs.
MOVES = """() => [...document.querySelectorAll('.explorer [type=range]')].map(slider => {
    slider.scrollIntoView();
    return Array.from({length: +slider.max + 1}, (_, position) => {
        const began = performance.now();
        slider.value = position;
        slider.dispatchEvent(new Event('input', {bubbles: true}));
        document.body.offsetHeight;
        return performance.now() - began;
    });
})"""
# The milliseconds between frames, painting included, while each slider moves at every frame.
FRAMES = """async () => {
    const gaps = [], frame = () => new Promise(requestAnimationFrame);
    for (const slider of document.querySelectorAll('.explorer [type=range]')) {
        slider.scrollIntoView();
        await frame();
        for (let position = 0, last = await frame(); position <= slider.max; position++) {
            slider.value = position;
            slider.dispatchEvent(new Event('input', {bubbles: true}));
            gaps.push(-last + (last = await frame()));
        }
    }
    return gaps;
}"""


def build_time(home, *arguments, **settings):
    script = "import sys; from course_lib.tools.cli import main; sys.exit(main())"
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", script, "handouts", *arguments],
        cwd=home,
        env=os.environ | {"PYTHONPATH": str(home), "PYTHONDONTWRITEBYTECODE": ""} | settings,
        check=True,
        capture_output=True,
    )
    return time.perf_counter() - began


def add_cell(home, cell):
    with open(home / "notebooks" / EDITED, "a", encoding="utf-8") as file:
        file.write(f"\n{cell}\n")


def page_time(home):
    add_cell(home, PROSE)
    return build_time(home, "5", "--format", "html")


def in_stages(home):
    """What each kind of product adds, in a folder of its own."""
    out, no_runtime = ("--out", "stages"), {"COURSE_RUNTIME": str(home / "nowhere")}
    first = build_time(home, *out, "--format=html", "--format=pdf", **no_runtime)
    yield Row("Run the lessons, and build the site and the PDFs", first)
    yield Row("Add the decks and their PDFs", build_time(home, *out, **no_runtime))
    yield Row("Add the site's exercises", build_time(home, *out))


def building(home):
    full = build_time(home)
    yield Row("Full build", full, note=f"{len(list(home.glob('notebooks/*.py')))} lessons")
    for kind, cell in (("code", "# %%\nprint(1)"), ("prose", PROSE)):
        add_cell(home, cell)
        yield Row(
            f"Rebuild after editing one lesson's {kind}", build_time(home), "full build", full
        )
    yield Row("Rebuild with nothing changed", build_time(home), "full build", full)
    page = median(page_time(home) for _ in range(5))
    yield Row("One lesson's page after editing its prose", page, "full build", full, "median of 5")


def browsing(out):
    sliders, gaps, pages = [], [], []
    with chromium() as browser:
        for path in sorted(out.glob("[0-9][0-9]_*.html")):
            with opened(browser, path) as page:
                loaded = page.evaluate("performance.now()") / 1000
                pages.append((weight(page, path), loaded, path.stem))
                sliders += [median(times) / 1000 for times in page.evaluate(MOVES)]
                gaps += [gap / 1000 for gap in page.evaluate(FRAMES)]
    slowest = f"median of {len(sliders)} sliders; the slowest takes {duration(max(sliders))}"
    yield Row("Web slider: move to new layout", median(sliders), note=slowest)
    on_time = sum(gap < 0.02 for gap in gaps) / len(gaps)
    yield Row("Web slider: frame to frame in a drag", median(gaps), note=f"{on_time:.0%} at 60 Hz")
    size, loaded, stem = max(pages)
    yield Row("Largest page: open and typeset", loaded, note=f"{stem}, {size / 1e6:.2f} MB")


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        for folder in (PACKAGE, DATA, NOTEBOOKS):
            shutil.copytree(folder, Path(scratch, folder.name))
        yield from in_stages(Path(scratch))
        yield from building(Path(scratch))
        yield from browsing(Path(scratch, "handouts"))
