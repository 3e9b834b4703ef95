"""Running an answer as its cell would run in the notebook, after just the code that it needs."""

import ast
import json
import linecache
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import copy
from dataclasses import asdict, dataclass
from functools import lru_cache
from html import escape
from io import StringIO
from pathlib import PurePath
from typing import Any

from ....exercises import catalogue
from ....exercises.diagnosis.errors import explain
from ....exercises.exercise import Exercise
from ....exercises.feedback import report, with_code
from ....exercises.judging import judge
from ....exercises.running import attempt
from ...grading.source.syntax import outer_names, used_names
from ...learner.programs import Code

MAX_PRINTED = 10_000
UNCHECKED = "not checked"  # neither right nor wrong: the page cannot tell
_STATUSES = ("wrong", UNCHECKED, "not attempted", "right")  # a cell has the first that it gets
_OFFER = "For help, open a hint below."
_ELSEWHERE = "To have this answer checked, download the notebook at the end of the lesson."


@dataclass(frozen=True)
class Cell:
    """A code cell, less its checks. An exercise's has a `label`, such as "Exercise 5.2"."""

    code: str
    label: str = ""
    stub: str = ""


@dataclass(frozen=True)
class Question:
    """The last of the `cells` is the answer. `topics` has each checked exercise's folder."""

    cells: Sequence[Cell]
    checks: str
    topics: dict[str, str]
    solution: str = ""


@dataclass
class Reply:
    status: str = ""
    html: str = ""
    printed: str = ""


def respond(question: str) -> str:
    """`run`, from JSON to JSON."""
    parts = json.loads(question)
    reply = run(Question(**parts | {"cells": [Cell(**cell) for cell in parts["cells"]]}))
    return json.dumps(asdict(reply))


def run(question: Question) -> Reply:
    catalogue.without_sources.update(dict.fromkeys(question.topics, question.solution))
    return _Run(question).reply()


class _Printed(StringIO):
    def write(self, text: str) -> int:
        if (room := MAX_PRINTED - self.tell()) >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n… and more.")
        return len(text)


class _Above(Code):
    """The cells above an answer. An exercise's cell that is not valid Python counts as its stub."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        self.answers: dict[str, tuple[Cell, ast.stmt | None]] = {}  # by each statement's code
        texts = []
        for cell in cells:
            lines = [line for line in cell.code.split("\n") if not line.startswith(("%", "!"))]
            tree = _parsed(cell.code if cell.label else "\n".join(lines))
            nodes = [one for node in (tree or ast.parse(cell.stub)).body for one in _singly(node)]
            texts.append("\n".join(codes := list(map(ast.unparse, nodes))))
            if cell.label:
                self.answers |= {c: (cell, node if tree else None) for c, node in zip(codes, nodes)}
        super().__init__(texts)

    def making(self, names: Iterable[str]) -> Sequence[str]:
        return self._program(f"[{', '.join(names)}]", len(self.statements)).statements


_above = lru_cache(maxsize=8)(_Above)


class _Run:
    def __init__(self, question: Question) -> None:
        self._question, self._answer, self._reply = question, question.cells[-1], Reply()
        self._provided = {"check": self._check, "hint": _point_below, "solution": _point_below}
        self._names: dict[str, Any] = {"__name__": "__main__"} | self._provided
        self._unmade: dict[str, str] = {}  # why each name from above has no value

    def reply(self) -> Reply:
        with redirect_stdout(printed := _Printed()), redirect_stderr(printed):
            try:
                code = compile(self._answer.code, _filed(self._answer), "exec")
                with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
                    self._supply(_wanted(f"{self._answer.code}\n{self._question.checks}"))
                exec(code, self._names)
                exec(self._question.checks, self._names)
            except BaseException as error:
                self._explain(error)
        if not self._reply.status:
            self._say(UNCHECKED, "It ran.", "This exercise has no check.")
        self._reply.printed = printed.getvalue()
        return self._reply

    def _supply(self, names: set[str]) -> None:
        above = _above(tuple(self._question.cells[:-1]))
        for text in above.making({"np", "cl", *names} - self._provided.keys()):
            cell, node = above.answers.get(text) or (None, ast.parse(text).body[0])
            if trouble := self._run_above(node, cell or Cell(text)):
                for name in outer_names(ast.parse(text).body[0]):
                    self._unmade[name] = trouble
                    self._names.pop(name, None)
        self._names |= self._provided

    def _run_above(self, node: ast.stmt | None, cell: Cell) -> str:
        """Returns what went wrong, if anything did."""
        mend = f"comes from your answer to {cell.label}, which does not run. Mend that first."
        if node is None:
            return mend
        try:
            exec(compile(ast.Module([node], []), _filed(cell), "exec"), self._names)
        except (Exception, SystemExit) as error:
            if isinstance(error, NameError) and error.name in self._unmade:
                return self._unmade[error.name]
            if cell.label:
                lack = self._lack(error)
                return f"comes from your answer to {cell.label}. {lack}" if lack else mend
            return (
                "comes from the lesson's own cells, and cannot be made on this page. An answer "
                f"seldom needs more than its arguments. {_ELSEWHERE}"
            )
        return ""

    def _check(self, name: str, function: Callable[..., Any]) -> None:
        if name not in self._question.topics:
            raise ValueError(f"{name!r} is not checked here. Use that exercise's own Check button.")
        (exercise,) = [e for e in catalogue.listed(self._question.topics[name]) if e.name == name]
        try:
            verdict = judge(exercise, function)
        except ValueError:  # the exercise's own reference failed
            self._raise_any_lack(exercise, exercise.reference)
            raise
        if verdict.status == "wrong" and not verdict.stopped:
            self._raise_any_lack(exercise, function)
        self._add(verdict.status, report(exercise, verdict, _OFFER)[1])

    def _raise_any_lack(self, exercise: Exercise, function: Callable[..., Any]) -> None:
        for case in exercise.cases():
            outcome = attempt(function, case)
            if exercise.view and not outcome.raised:
                outcome = attempt(exercise.view, (outcome.value, *case))
            if outcome.raised and self._lack(outcome.raised):
                raise outcome.raised

    def _lack(self, error: BaseException) -> str:
        """What to say, if this error is the page's doing and may not be the answer's."""
        if isinstance(error, NameError) and error.name in self._unmade:
            return f"`{error.name}` {self._unmade[error.name]}"
        if isinstance(error, ModuleNotFoundError):
            return (
                f"It needs `{error.name}`, which this page does not have. Here there are NumPy, "
                f"Python's own modules and most of `cl`. {_ELSEWHERE}"
            )
        if isinstance(error, FileNotFoundError):
            file = f"the file `{PurePath(error.filename).name}`" if error.filename else "a file"
            return f"It needs {file}, which this page does not have. {_ELSEWHERE}"
        if isinstance(error, TypeError) and "dtype('int64') to dtype('int32')" in str(error):
            return "In a browser, NumPy counts in 32 bits. Write `int` in place of `np.int64`."
        return ""

    def _explain(self, error: BaseException) -> None:
        file, lines = _filed(self._answer), self._answer.code.split("\n")
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        words = f"{type(error).__name__}: {error}"
        if lack := self._lack(error):
            self._say(UNCHECKED, "Not checked.", lack)
        elif isinstance(error, SyntaxError) and error.filename == file:
            number = min(error.lineno or 1, len(lines))
            shown = f"{lines[number - 1]}\n{'^':>{max(error.offset or 1, 1)}}"
            self._say("wrong", f"Python cannot read line {number}.", f"{error.msg}.", shown)
        elif frames:
            headline = f"Line {frames[-1].lineno} stops with an error."
            self._say("wrong", headline, explain(error, self._names), f"{frames[-1].line}\n{words}")
        elif isinstance(error, NameError) and error.name not in self._names:
            advice = "Keep the name that the task gives it, and its `def` line."
            self._say("wrong", f"There is no `{error.name}` to check.", advice)
        else:
            self._say(UNCHECKED, "Not checked.", f"The check could not run. {_ELSEWHERE}", words)

    def _say(self, status: str, headline: str, words: str, shown: str = "") -> None:
        html = f"<strong>{with_code(headline)}</strong> {with_code(words)}"
        html += shown and f"<pre>{escape(shown[:MAX_PRINTED])}</pre>"
        self._add(status, f'<div class="remark" data-status="{status}">{html}</div>')

    def _add(self, status: str, html: str) -> None:
        self._reply.status = min(status, self._reply.status or status, key=_STATUSES.index)
        self._reply.html += html


def _point_below(name: str = "") -> None:
    print("On this page, the hints and any solution are folded away under each exercise.")


def _singly(node: ast.stmt) -> Iterator[ast.stmt]:
    """An import of several names as one of each, since `helpers` may load where `scenes` cannot."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        yield node
        return
    for alias in node.names:
        (single := copy(node)).names = [alias]
        yield single


def _parsed(code: str) -> ast.Module | None:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        compile(code, "cell", "exec")
        return ast.parse(code)
    return None


def _filed(cell: Cell) -> str:
    """A file name for the cell, under which diagnoses can look up its lines."""
    file = f"<{cell.label or hash(cell.code)}>"
    linecache.cache[file] = (len(cell.code), None, f"{cell.code}\n".splitlines(True), file)
    return file


def _wanted(code: str) -> set[str]:
    """The global names that the code reads and does not make for itself from nothing."""
    own: set[str] = set()
    for node in ast.parse(code).body:
        rereads = isinstance(node, ast.Assign | ast.AugAssign)
        own |= outer_names(node) - (used_names(ast.unparse(node)) if rereads else set())
    return used_names(code) - own
