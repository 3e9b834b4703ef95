"""What a learner calls in a notebook, and what they see."""

import os
import re
from collections import Counter
from collections.abc import Callable
from html import escape
from typing import Any

from ..courses import current_course
from .catalogue import find, lessons_for, solution_code
from .exercise import Exercise
from .judging import Verdict, judge

RECORD = "gradients_and_bits_check"  # the key of a verdict in an output's metadata
_LOOKS = {
    "right": ("✓", "right", "#009E73"),
    "wrong": ("✗", "not right yet", "#D55E00"),
    "not attempted": ("○", "not attempted", "#8C8C8C"),
}
_hints_given: Counter[str] = Counter()


def check(name: str | Exercise, function: Callable[..., Any]) -> None:
    """Try your function on the exercise's cases, and say what is wrong if anything is."""
    exercise = name if isinstance(name, Exercise) else find(name)
    verdict = judge(exercise, function)
    text, html = report(exercise, verdict)
    record = {RECORD: {"name": exercise.name, "status": verdict.status, "cause": verdict.cause}}
    display({"text/plain": text, "text/html": html}, metadata=record, raw=True)
    # nbgrader's Validate button takes any cell that does not raise for a test that passed.
    strict = os.environ.get("COURSE_STRICT") == "1" or os.environ.get("NBGRADER_EXECUTION")
    if strict and verdict.status != "right":
        raise AssertionError(text)


def hint(name: str) -> None:
    """Show one more hint each time that you ask, after those that you have seen."""
    hints = find(name).hints
    _hints_given[name] += 1
    seen = hints[: _hints_given[name]]
    lines = [f"**Hint {i} of {len(hints)}.** {text}" for i, text in enumerate(seen, start=1)]
    if len(seen) < len(hints):
        lines.append("Run this again for another.")
    elif not _is_withheld(name):
        lines.append(f'`solution("{name}")` shows an answer.')
    _show_markdown("\n\n".join(lines) or "This exercise has no hints.")


def solution(name: str) -> None:
    """Show the lesson's own solution, unless your course withholds it."""
    find(name)
    if _is_withheld(name):
        return _show_markdown(f"In this course, the solution to `{name}` is withheld.")
    if not (code := solution_code(name, current_course())):
        raise ValueError(f"{name!r} is in no lesson, so there is no solution to show.")
    _show_markdown(f"```python\n{code}\n```")


def _is_withheld(name: str) -> bool:
    course = current_course()
    return lessons_for(name, course)[0] in course.withheld


def report(exercise: Exercise, verdict: Verdict, to_hints: str = "") -> tuple[str, str]:
    """A verdict as plain text and as HTML. `to_hints` says where they are, outside a notebook."""
    sign, words, colour = _LOOKS[verdict.status]
    headline, offer = f"{sign} {exercise.name}: {words}.", ""
    if verdict.status != "right" and exercise.hints:
        offer = to_hints or f'For help, run `hint("{exercise.name}")` in a new cell.'
    # A known mistake is recognised by its results, which other code may happen to share.
    is_known = any(verdict.diagnosis == text.strip() for text, _ in exercise.mistakes)
    diagnosis = f"Likely cause: {verdict.diagnosis}" if is_known else verdict.diagnosis
    lead = "The smallest case that fails:" if verdict.evidence else ""
    rows = [
        f"  {label}: " + text.replace("\n", "\n" + " " * (len(label) + 4))
        for label, text in verdict.evidence
    ]
    text = "\n".join(filter(None, [f"{headline} {diagnosis}".strip(), lead, *rows, offer]))
    table = "".join(
        f'<tr style="background:none"><th style="text-align:right;vertical-align:top;'
        f'padding:1px 8px">{escape(label)}</th><td style="text-align:left;padding:1px 8px">'
        f'<pre style="margin:0;padding:0;background:none;max-height:16em;overflow:auto">'
        f"{escape(value)}</pre></td></tr>"
        for label, value in verdict.evidence
    )
    table = table and f'<div>{lead}</div><table style="margin:4px 0">{table}</table>'
    return text, (
        f'<div class="course-check" style="border-left:4px solid {colour};padding:4px 12px">'
        f"<div><strong>{escape(headline)}</strong> {with_code(diagnosis)}</div>"
        f"{table}<div>{with_code(offer)}</div></div>"
    )


def with_code(text: str) -> str:
    """Text as HTML, with what is between backticks set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def display(*things: Any, **options: Any) -> None:
    import IPython.display  # which `course start` should not have to wait for

    IPython.display.display(*things, **options)


def _show_markdown(text: str) -> None:
    display({"text/markdown": text, "text/plain": text}, raw=True)
