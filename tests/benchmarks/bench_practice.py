"""Verdicts on the site, from the press of Check until they show, with the files on loopback."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from course_lib.exercises.catalogue import exercises_of, solution_code
from course_lib.tools.handouts.practice import runtime

from ..browser import chromium
from ..handouts.practice_pages import Box, build_unrun, reader, served, visit
from ..shipped import COURSE
from .timing import Row, duration

TYPING = 10  # seconds
PRESS = """async frame => {
    const result = frame.querySelector('.result'), began = performance.now();
    frame.querySelector('.check').click();
    await new Promise(done => new MutationObserver(() => result.dataset.status && done())
        .observe(result, {attributes: true}));
    return [result.dataset.status, (performance.now() - began) / 1000];
}"""


def verdict_time(page, exercise, typing):
    box = Box(page, exercise.name)
    box.editor.fill(solution_code(exercise.name, COURSE))
    page.wait_for_timeout(1000 * typing)
    status, seconds = box.frame.evaluate(PRESS)
    assert status == "right", exercise.name
    return seconds


def rows():
    if not runtime.place():
        sys.exit(runtime.MISSING)
    first, later = [], []
    with tempfile.TemporaryDirectory() as out, chromium() as browser:
        build_unrun(COURSE, Path(out))
        size = sum(map(len, runtime.site_files().values()))
        with served(Path(out)) as url:
            for source in COURSE.lessons:
                with reader(browser, url) as context:  # a new profile, with nothing in its cache
                    page = visit(context, f"{url}{source.stem}.html")
                    opening, *others = exercises_of(source, COURSE)
                    first.append(verdict_time(page, opening, 0))
                    later += [(verdict_time(page, each, 0.5), each.name) for each in others]
            with reader(browser, url) as context:
                typed = verdict_time(visit(context, f"{url}{source.stem}.html"), opening, TYPING)
    yield Row("First verdict, with no time to type", median(first), note=f"{size / 1e6:.0f} MB")
    yield Row(f"First verdict, after {TYPING} s of typing", typed)
    (slowest, name), quick = max(later), sum(seconds < 0.1 for seconds, _ in later)
    note = f"{quick} of {len(later)} under 100 ms; {name} takes {duration(slowest)}"
    yield Row("Later verdict, on a right answer", median(s for s, _ in later), note=note)
