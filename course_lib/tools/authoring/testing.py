"""What must hold of every lesson, shipped or not. Each test yields the faults that it finds."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Any

from ... import lessons
from ...courses import LESSON_NAME, Course, code_folder, read_course
from ...exercises import Exercise
from ...exercises.catalogue import exercises_of
from ...exercises.cells import checked_names, without_checks, without_solutions
from ...exercises.feedback import RECORD
from ...exercises.judging import judge
from ...exercises.running import attempt
from ...explorers import Scene
from ...explorers.strip import strip
from ..kernels import Kernels
from ..learner.copies import learner_copy
from ..packs import opened
from ..pairs import read_source

Faults = Iterator[str]


def faults_of(source: Path, course: Course) -> Faults:
    for test in (text_faults, exercise_faults, scene_faults, source_faults, learners_faults):
        try:
            yield from test(source, course)
        except Exception as error:  # the lesson's own modules may raise anything
            yield f"{type(error).__name__}: {error}".removeprefix("ValueError: ")
            return


def text_faults(source: Path, course: Course) -> Faults:
    cells = read_source(source).cells
    if not (cells and re.match(rf"# {source.stem[:2]} · \S", cells[0].source)):
        yield f"It must open with the heading '# {source.stem[:2]} · Title'."
    for task, cell in zip(cells, cells[1:]):
        for name in checked_names(cell.source)[:1] if cell.cell_type == "code" else []:
            if without_solutions(cell.source) == cell.source.rstrip():
                yield f"{name} has no '### BEGIN SOLUTION', so learners would get the answer."
            if f"`{name}(" not in task.source.partition("### Exercise: ")[2]:
                yield f"Above {name} there must be '### Exercise: title', with its signature."
    stems = {each.stem for each in (*read_course().lessons, *course.lessons)}
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    named = {cell.metadata["name"] for cell in cells if "name" in cell.metadata}
    if any("slide" in cell.metadata for cell in cells):
        yield 'slide="…" makes no slide. Write a Markdown cell with tags=["slide"].'
    for target in re.findall(r"\]\((?!\w+:|#)([^)\s#]+)", re.sub(r"`[^`]*`|\$[^$]*\$", "", prose)):
        if target in named:  # a slide's picture
            continue
        if not re.fullmatch(rf"{LESSON_NAME}\.ipynb", target) or target[:-6] not in stems:
            yield f"Readers will not have {target}. Link to NN_name.ipynb, a named cell or the web."


def exercise_faults(source: Path, course: Course) -> Faults:
    cells = [cell.source for cell in read_source(source).cells if cell.cell_type == "code"]
    checked = [(name, cell) for cell in cells for name in checked_names(cell)]
    exercises = exercises_of(source, course)
    names = sorted(exercise.name for exercise in exercises)
    if names != sorted(name for name, _ in checked):
        yield f"It must check, once each, just the exercises in its exercises.py: {names}."
    others = (other for other in course.lessons if other != source)
    taken = {name for other in others for name in checked_names(other.read_text("utf-8-sig"))}
    for exercise in exercises:
        if exercise.name in taken:
            yield f"Another lesson has an exercise called {exercise.name}."
        yield from (f"{exercise.name}: {fault}" for fault in _weaknesses(exercise))
        for cell in (cell for name, cell in checked if name == exercise.name):
            if judge(exercise, _stub(exercise.name, cell)).status != "not attempted":
                yield f"{exercise.name}: its stub does not read as not attempted."


def scene_makers(source: Path, course: Course) -> dict[str, Callable[..., Scene]]:
    """The public functions in the lesson's scenes.py that are annotated to return a Scene."""
    if not (code_folder(source) / "scenes.py").exists():
        return {}
    lessons.include(course)
    module = import_module(f"{lessons.__name__}.{code_folder(source).name}.scenes")
    return {
        name: function
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
        if inspect.signature(function).return_annotation in (Scene, "Scene")
    }


def scene_faults(source: Path, course: Course) -> Faults:
    for name, make in scene_makers(source, course).items():
        yield from (f"The scene {name}: {fault}" for fault in _misbehaviour(make()))


def source_faults(source: Path, course: Course) -> Faults:
    """Run the lesson whole. A claim that is false, or a solution that does not pass, raises."""
    cells = read_source(source).cells
    yield from _warnings(_run(source.stem, cells, course, strict="1"))


def learners_faults(source: Path, course: Course) -> Faults:
    """Run All on the learner's copy, with only the files that learners are given."""
    with opened(course.file) as given:
        cells = learner_copy(source.stem, given.lesson(source.stem), given)["cells"]
        outputs = _run(f"The learner's copy of {source.stem}", cells, given, strict="")
    yield from _warnings(outputs)
    for record in filter(None, (output.get("metadata", {}).get(RECORD) for output in outputs)):
        if record["status"] != "not attempted":
            yield f"In the learner's copy, {record['name']} is already {record['status']}."


def _weaknesses(exercise: Exercise) -> Faults:
    for diagnosis, version in exercise.mistakes:
        verdict = judge(replace(exercise, forbidden=()), version, searching=False)
        if (verdict.status, verdict.diagnosis) != ("wrong", diagnosis):
            yield f"no case tells the mistake {diagnosis!r} from the reference and the others."
        # One that always raised would lend its diagnosis to any attempt with that kind of error.
        if all(attempt(version, case).error for case in exercise.cases()):
            yield f"the mistake {diagnosis!r} only ever raises an error."
    constant: Any
    for constant in (None, 0, 1.0, "text", [], [[1, 2], [3]], {}):
        if judge(exercise, lambda *_, result=constant: result, searching=False).status != "wrong":
            yield f"always returning {constant!r} passes. Add a case."


def _stub(name: str, cell: str) -> Any:
    tree, names = ast.parse(without_checks(without_solutions(cell))), dict[str, Any]()
    tree.body = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    exec(compile(tree, name, "exec"), names)
    return names.get(name)


def _misbehaviour(scene: Scene) -> Faults:
    canvas: Any = scene.figure.canvas

    def pictures(positions: tuple[int, ...]) -> tuple[bytes, bytes]:
        """The background, and the whole."""
        scene.move_to(positions)
        scene.without_moving(canvas.draw)
        background = bytes(canvas.buffer_rgba())
        for artist in scene.layers():
            artist.draw(canvas.get_renderer())
        return background, bytes(canvas.buffer_rgba())

    background, first = pictures(scene.start)
    ends = [(0, len(control.values) - 1) for control in scene.controls.values()]
    for corner in product(*ends):
        caption = scene.move_to(corner)
        if not caption or re.search(r"\b(nan|inf)\b", caption, re.IGNORECASE):
            yield f"at the positions {corner}, its caption is {caption!r}."
    for i, (name, both) in enumerate(zip(scene.controls, ends)):
        low, high = (pictures((*scene.start[:i], end, *scene.start[i + 1 :])) for end in both)
        if not background == low[0] == high[0]:
            yield f"the control {name} changes something that is not listed as moving."
        elif low[1] == high[1]:
            yield f"the control {name} does not change the picture."
    if pictures(scene.start)[1] != first:
        yield "its picture depends on where the controls have been."
    panels = strip(scene)
    if not len(panels) == len({panel["png"] for panel in panels}) in (3, 4):
        yield "its strip must be three or four different pictures."


def _run(name: str, cells: list[Any], course: Course, strict: str) -> list[Any]:
    code = {i: c["source"] for i, c in enumerate(cells, start=1) if c["cell_type"] == "code"}
    outputs = Kernels(course, {"COURSE_STRICT": strict}).run(name, code)
    return [output for cell in outputs for output in cell]


def _warnings(outputs: list[Any]) -> Faults:
    for output in outputs:
        if output.get("name") == "stderr":
            yield f"It writes to standard error: {' '.join(output['text'].split())[:200]}"
