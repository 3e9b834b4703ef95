"""Serving a site and answering its exercises in Chromium, for tests and benchmarks."""

import os
from contextlib import contextmanager
from threading import Thread
from unittest.mock import patch

import pytest

from course_lib.courses import read_course
from course_lib.tools.handouts import reading
from course_lib.tools.handouts.build import build
from course_lib.tools.handouts.practice import runtime
from course_lib.tools.handouts.serving import Server
from course_lib.tools.kernels import Kernels
from course_lib.tools.storage import write

SECRET = "the_teachers_own_way"
LESSON = f"""# %% [markdown]
# # 17 · Spread

# %%
import numpy as np

from course_lib.exercises import check
from course_lib.lessons.spread import helpers, scenes

POWER = helpers.TWO

# %% [markdown]
# ### Exercise: centring
#
# Write `centred(x)`.

# %%
def centred(x):
    ### BEGIN SOLUTION
    {SECRET} = x - np.mean(x)
    return {SECRET}
    ### END SOLUTION


check("centred", centred)

# %% tags=["claim"]
assert "a claim"

# %% [markdown]
# ### Exercise: the spread
#
# Write `spread(x)`. You may use `POWER` and your own `centred`.

# %%
def spread(x):
    ### BEGIN SOLUTION
    return np.mean(centred(x) ** POWER)
    ### END SOLUTION


check("spread", spread)
"""
OWN_COURSE = {
    "course.toml": """title = "Spread & co"
lessons = ["05", "07", "17_spread.py"]
withhold = ["17"]
""",
    "17_spread.py": LESSON,
    "lessons/common.py": "TWO = 2",
    "lessons/spread/helpers.py": "from ..common import TWO",
    "lessons/spread/scenes.py": "import matplotlib",
    "lessons/spread/quiz.py": "### BEGIN HIDDEN TESTS\nassert 'a hidden test'",
    "lessons/spread/exercises.py": """import numpy as np
from course_lib.exercises import Exercise
cases = lambda: [(np.array([1.0, 2, 6]),)]
EXERCISES = [
    Exercise("centred", lambda x: x - x.mean(), cases),
    Exercise("spread", lambda x: x.var(), cases),
]
""",
    "18_later.py": "# a later week",
    "lessons/later/exercises.py": "# a later week",
}


def own_course(home):
    """Two shipped lessons, an instructor's that is withheld, and one that is not yet listed."""
    for name, text in OWN_COURSE.items():
        write(home / name, text.encode())
    return read_course(home / "course.toml")


def need_runtime():
    """Without it a test skips for a user, and fails in CI."""
    if not runtime.place():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs `course handouts --fetch`")


def build_unrun(course, out, names=()):
    """The site, as if no cell had any output. That takes seconds, and the exercises are whole."""

    def run(self, lesson, code):
        return [*[[]] * (len(code) - 1), [{"name": "stdout", "text": "{}"}]]

    with patch.object(Kernels, "run", run), patch.object(reading, "read_slides", lambda *_: []):
        return build(course, out, names, ["html"])


@contextmanager
def served(folder):
    """Yields the site's address, which is a sub-folder on loopback."""
    with Server(folder, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()


@contextmanager
def reader(browser, url, **options):
    """A browser profile. Leaving it fails on any uncaught error or outside request."""
    context, faults = browser.new_context(**options), []
    origin = url[: url.index("/", len("http://"))]
    context.on("request", lambda r: origin in r.url or r.url[:5] == "data:" or faults.append(r.url))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    try:
        yield context
    finally:
        context.close()
    assert not faults, faults


def visit(context, url):
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.goto(url)
    page.wait_for_selector("html[data-practice]")
    return page


class Box:
    def __init__(self, page, name):
        self.frame = page.locator(f'.exercise[data-name="{name}"]')
        self.editor, self.result = self.frame.locator("textarea"), self.frame.locator(".result")

    def button(self, name):
        return self.frame.get_by_role("button", name=name)

    def check(self, code=None):
        """The status, and the words that the reader sees."""
        if code is not None:
            self.editor.fill(code)
        self.button("Check").press("Enter")
        return self.verdict()

    def verdict(self):
        self.frame.locator(".result[data-status]").wait_for()
        return self.result.get_attribute("data-status"), " ".join(self.result.inner_text().split())

    @property
    def is_solved(self):
        return "Solved" in self.frame.locator(".state").inner_text()
