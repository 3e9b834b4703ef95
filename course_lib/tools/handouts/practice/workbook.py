"""What a lesson's page loads to run its exercises: the learner's copy, and where they are in it."""

import json
from pathlib import Path

from ....courses import Course
from ....exercises.cells import CELL_START, STUB, checked_names, without_checks
from ...ledger import Files


def answer_names(source: Path) -> list[str]:
    """The names under which the lesson's checked answers are saved."""
    cells = CELL_START.split(source.read_text("utf-8-sig"))
    return [name for cell in cells if "BEGIN SOLUTION" in cell for name in checked_names(cell)[:1]]


def site_files(source: Path, course: Course) -> Files:
    from ....exercises.catalogue import topic_of
    from ...learner.copies import learner_copy

    notebook, exercises = learner_copy(source.stem, source, course), []
    for place, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] == "code" and STUB[0] in (code := cell["source"]):
            names = checked_names(code)
            exercise = {
                "name": names[0] if names else f"{source.stem[3:]} {cell['id']}",
                "cell": place,
                "stub": without_checks(code),
                "checks": "\n".join(filter(checked_names, code.splitlines())),
                "topics": {name: topic_of(name, course) for name in names},
            }
            exercises.append(exercise)
    workbook = {"notebook": notebook, "exercises": exercises}
    return {f"practice/{source.stem}.json": json.dumps(workbook, sort_keys=True).encode()}
