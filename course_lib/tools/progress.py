"""What a learner has solved, read from the verdicts in their saved notebooks."""

import json
from pathlib import Path

from ..exercises.cells import checked_names
from ..exercises.feedback import RECORD
from ..paths import lesson_sources


def progress_report(folder: Path) -> str:
    """A line for each lesson. An exercise is solved if any saved copy of its lesson says so."""
    if not any(folder.glob("[0-9][0-9]_*.ipynb")):
        raise ValueError(f"There are no lessons in {folder}. `course start` makes them.")
    lines, troubles, solved_in_all, total = [], [], 0, 0
    for source in lesson_sources():
        names = checked_names(source.read_text(encoding="utf-8"))
        verdicts: set[tuple[str, str]] = set()
        for path in sorted(folder.glob(f"{source.stem}*.ipynb")):
            try:
                verdicts |= _verdicts(path)
            except (ValueError, KeyError, TypeError, AttributeError):
                troubles.append(f"{path.name} is not a readable notebook, so it is not counted.")
        solved = [name for name in names if (name, "right") in verdicts]
        wrong = [name for name in names if (name, "wrong") in verdicts and name not in solved]
        bar = "".join("#" if name in solved else "x" if name in wrong else "." for name in names)
        note = f"not right yet: {', '.join(wrong)}" if wrong else ""
        lines.append(f"{source.stem:<33} {len(solved)}/{len(names)}  {bar:<7} {note}".rstrip())
        solved_in_all, total = solved_in_all + len(solved), total + len(names)
    summary = f"{solved_in_all} of {total} exercises solved. Only saved notebooks count."
    return "\n".join([*lines, "", *troubles, summary])


def _verdicts(path: Path) -> set[tuple[str, str]]:
    cells = json.loads(path.read_bytes())["cells"]
    outputs = (output for cell in cells for output in cell.get("outputs", ()))
    records = (output.get("metadata", {}).get(RECORD) for output in outputs)
    return {(record["name"], record["status"]) for record in records if record}
