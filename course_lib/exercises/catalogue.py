"""Finding an exercise by its name, among the lessons of a course."""

import ast
import linecache
from dataclasses import replace
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from ..courses import Course, code_folder, current_course, read_course
from ..paths import NOTEBOOKS
from .cells import CELL_START, STUB, checked_names, without_checks, without_markers
from .exercise import Exercise

# A browser has no lessons to read. There this has each solution that the page shows, by name.
without_sources: dict[str, str] = {}


def exercises_of(source: Path, course: Course) -> list[Exercise]:
    """Those that a lesson's exercises.py lists. A copy of a shipped lesson may use ours."""
    from .. import lessons

    lessons.include(course)
    folders = (code_folder(source), code_folder(NOTEBOOKS / source.name))
    if not any((folder / "exercises.py").is_file() for folder in folders):
        return []
    return listed(folders[0].name)


def listed(topic: str) -> list[Exercise]:
    """Those in the folder `topic`. They all share two rules, which the first lesson states."""
    exercises = import_module(f"course_lib.lessons.{topic}.exercises").EXERCISES
    shared: Any = ("arguments unchanged", "whole numbers")
    return [replace(each, rules=(*each.rules, *shared)) for each in exercises]


def lessons_for(name: str, course: Course) -> list[Path]:
    """The course's lessons and then the shipped ones, with those that check `name` first."""
    sources = dict.fromkeys([*course.lessons, *read_course().lessons])
    return sorted(sources, key=lambda s: name not in checked_names(s.read_text("utf-8-sig")))


def find(name: str, course: Course | None = None) -> Exercise:
    """The exercise called `name`, or an error that suggests the nearest names."""
    return _located(name, course or current_course())[0]


def topic_of(name: str, course: Course) -> str:
    """The name of the folder whose exercises.py lists this exercise."""
    return code_folder(_located(name, course)[1]).name


def _located(name: str, course: Course) -> tuple[Exercise, Path]:
    if not isinstance(name, str):
        guess = getattr(name, "__name__", "name")
        raise ValueError(f'Give the name of the exercise in quotes, as in "{guess}".')
    others = []
    for source in lessons_for(name, course):
        for exercise in exercises_of(source, course):
            if exercise.name == name:
                return exercise, source
            others.append(exercise.name)
    near = " or ".join(map(repr, get_close_matches(name, others)))
    advice = f" Did you mean {near}?" if near else ""
    raise ValueError(f"There is no exercise {name!r}.{advice}")


def solution_code(name: str, course: Course) -> str:
    """The code of the cell that solves this exercise, or nothing if it is in no lesson."""
    for cell in CELL_START.split(lessons_for(name, course)[0].read_text("utf-8-sig")):
        if name in checked_names(cell):
            return without_checks(without_markers(cell.partition("\n")[2]))
    return ""


def worked_solution(exercise: Exercise) -> Any:
    """The lesson's solution as a function, if there is one that needs only `np` and `cl`."""
    code, file = without_sources.get(exercise.name), f"<solution of {exercise.name}>"
    if code is None:
        code = solution_code(exercise.name, current_course())
    if not code or STUB[1] in code:
        return None
    linecache.cache[file] = (len(code), None, code.splitlines(True), file)
    tree, names = ast.parse(code), {"np": np, "cl": import_module("course_lib")}
    tree.body = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    exec(compile(tree, file, "exec"), names)
    return names.get(exercise.name)
