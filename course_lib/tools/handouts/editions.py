"""An edition is a lesson as it stood at one build: its readers' cells, and their outputs.

The outputs are kept apart, under a key made from the code alone, so a change to the prose runs
nothing.
"""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from .cache import Cache, Fingerprints, digest, lesson_key
from .workers import in_parallel


def prepare(
    sources: Iterable[Path], cache: Cache, prints: Fingerprints
) -> tuple[dict[str, str], int]:
    """Each lesson's edition as a key in `cache`, and how many lessons had to be run."""
    editions, waiting = {}, {}
    for source in sources:
        editions[source.stem] = name = lesson_key(source.stem, digest(source.read_bytes()), prints)
        if is_whole(name, cache):
            continue
        cells, code = _read(source)
        run = lesson_key(source.stem, list(code.values()), prints.running)
        cache[name] = {"stem": source.stem, "cells": cells, "run": run}
        if run not in cache:
            waiting[source.stem] = (run, code)
    if waiting:
        _run(waiting, cache)
    return editions, len(waiting)


def is_whole(edition: str, cache: Cache) -> bool:
    return edition in cache and cache[edition]["run"] in cache


def _read(source: Path) -> tuple[list[dict[str, Any]], dict[int, str]]:
    """The cells that a reader sees, and the code to run by each cell's place in the lesson."""
    # A build that finds every edition in the cache is spared these imports.
    from ...exercises.catalogue import find
    from ...exercises.cells import checked_names, without_checks, without_markers, without_solutions
    from ..pairs import has_tag, read_source

    cells, code = [], {}
    for place, cell in enumerate(read_source(source).cells, start=1):
        if has_tag(cell, "claim") or cell.cell_type == "raw":
            continue
        kept = {"type": cell.cell_type, "text": cell.source, "slide": cell.metadata.get("slide")}
        if cell.cell_type == "code":
            code[place] = cell.source
            try:
                stub = without_checks(without_solutions(cell.source))
                solution = without_checks(without_markers(cell.source))
                hints = [hint for name in checked_names(cell.source) for hint in find(name).hints]
            except ValueError as error:
                raise ValueError(f"{source.stem}, cell {place}: {error}") from None
            kept |= {"text": stub, "figure": has_tag(cell, "figure")}
            if stub != solution:
                kept |= {"solution": solution, "hints": hints}
        cells.append(kept)
    return cells, code


def _run(waiting: dict[str, tuple[str, dict[int, str]]], cache: Cache) -> None:
    from .execution import Kernels

    kernels = Kernels()

    def run(stem: str) -> None:
        name, code = waiting[stem]
        cache[name] = kernels.run(stem, code)

    # The later lessons are the longer ones, and starting with them keeps every core busy.
    jobs = {stem: partial(run, stem) for stem in sorted(waiting, reverse=True)}
    in_parallel("Running lessons", jobs, abandon=kernels.stop)
