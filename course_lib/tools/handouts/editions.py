"""An edition is a lesson as it stood at one build: its readers' cells, and their outputs.

The outputs are kept apart, with a record of the files that the run used. So a change to the prose
runs nothing, and a change to a module runs only the lessons that import it.
"""

import json
import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from ...courses import Course, code_folder
from ...paths import DATA
from ..workers import in_parallel
from . import usage
from .cache import PACKAGE, Cache, key, lesson_key, running_key

WIDGET = "application/vnd.jupyter.widget-view+json"
FORM = 2  # of a stored edition. One of another form is made again.

Code = dict[int, str]  # by each cell's place in its lesson


def prepare(
    sources: Iterable[Path], course: Course, cache: Cache, layout: str
) -> tuple[dict[str, str], int]:
    """Each lesson's edition as a key in `cache`, and how many lessons had to be run."""
    folders = {PACKAGE, DATA, *(code_folder(source).parent for source in course.lessons)}
    homes = sorted(os.fsencode(folder) for folder in folders if folder.exists())
    setting = key(running_key(), [home.hex() for home in homes])
    texts = {source: source.read_text("utf-8-sig") for source in sources}

    def edition(source: Path, run: str | None) -> str:
        return lesson_key(source.stem, texts[source], terms(source, course), layout, setting, run)

    runs = {source: _last_run(source, cache) for source in texts}
    changed = {s: read_cells(s, course) for s, run in runs.items() if edition(s, run) not in cache}
    due = {}
    for source, (_, code) in changed.items():
        used = cache.get(last_key(source.stem), {}).get("used")
        if runs[source] != _run_key(source, code, setting, used):
            due[source] = code
    if due:
        _run(due, course, cache, homes, setting)
    runs |= {source: cache[last_key(source.stem)]["run"] for source in due}
    for source, (cells, _) in changed.items():
        stored = {"cells": cells, "run": runs[source], "terms": terms(source, course)}
        cache[edition(source, runs[source])] = stored
    return {source.stem: edition(source, run) for source, run in runs.items()}, len(due)


def terms(source: Path, course: Course) -> str:
    """A key of what, besides its source, decides how a lesson's text is stored."""
    return key(FORM, source in course.withheld, sorted(lesson.stem for lesson in course.lessons))


def is_whole(edition: str, cache: Cache) -> bool:
    return edition in cache and cache[edition]["run"] in cache


def last_key(stem: str) -> str:
    """Under this the cache names a lesson's latest run, and the files that it used."""
    return f"{stem}-last"


def _last_run(source: Path, cache: Cache) -> str | None:
    """The key of the lesson's latest run, if all that it used is still the same."""
    last = cache.get(last_key(source.stem), None)
    is_good = last and last["run"] in cache and usage.is_unchanged(last["used"])
    return last["run"] if is_good else None


def _run_key(source: Path, code: Code, setting: str, used: dict[str, str] | None) -> str:
    return lesson_key(source.stem, list(code.values()), setting, used)


def read_cells(source: Path, course: Course) -> tuple[list[dict[str, Any]], Code]:
    """The cells that a reader sees, and the code to run."""
    # A build that finds every edition in the cache is spared these imports.
    from ...exercises.catalogue import find
    from ...exercises.cells import checked_names, without_checks, without_markers, without_solutions
    from ..pairs import has_tag, read_source
    from ..stripping import is_shown, prose_for

    cells, code = [], {}
    for place, cell in enumerate(read_source(source).cells, start=1):
        media = [medium for medium in ("site", "print") if is_shown(cell, medium)]
        kind = "slide" if has_tag(cell, "slide") else cell.cell_type
        if kind == "raw" or not (media or kind == "slide"):
            continue
        kept = {"type": kind, "name": cell.metadata.get("name"), "media": media}
        if kind == "code":
            code[place] = cell.source
            try:
                stub = without_checks(without_solutions(cell.source))
                solution = without_checks(without_markers(cell.source))
                hints = [h for name in checked_names(cell.source) for h in find(name, course).hints]
            except ValueError as error:
                raise ValueError(f"{source.stem}, cell {place}: {error}") from None
            kept |= {"text": stub, "figure": has_tag(cell, "figure")}
            if stub != solution:
                kept |= {"solution": "" if source in course.withheld else solution, "hints": hints}
        else:
            kept["text"] = prose_for(course, source, cell.source)
        cells.append(kept)
    return cells, code


def _run(
    due: dict[Path, Code], course: Course, cache: Cache, homes: list[bytes], setting: str
) -> None:
    from ..kernels import Kernels

    # Being strict means that a solution which fails its check is never printed.
    kernels = Kernels(course, {"COURSE_FORM": "handout", "COURSE_STRICT": "1"})
    recorder = f"__import__('importlib').import_module({usage.__name__!r})"
    around = {0: f"{recorder}.watch()"}, {-1: f"{recorder}.report({homes!r})"}

    def run(source: Path) -> None:
        _, *outputs, report = kernels.run(source.stem, around[0] | due[source] | around[1])
        used = json.loads("".join(out["text"] for out in report if out.get("name") == "stdout"))
        name = _run_key(source, due[source], setting, used)
        cache[name] = [list(filter(_is_for_readers, cell)) for cell in outputs]
        cache[last_key(source.stem)] = {"run": name, "used": used}

    # The later lessons are the longer ones, and starting with them keeps every core busy.
    jobs = {source.stem: partial(run, source) for source in reversed(due)}
    in_parallel("Running lessons", jobs, abandon=kernels.stop)


def _is_for_readers(output: Any) -> bool:
    from ...exercises.feedback import RECORD

    is_verdict = RECORD in output.get("metadata", {})
    return not (is_verdict or WIDGET in output.get("data", {}) or output.get("name") == "stderr")
