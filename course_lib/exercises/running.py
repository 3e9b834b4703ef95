"""Calling a learner's function so that whatever it does comes back as a report.

This guards against slips, such as an endless loop. It is not a sandbox.
"""

import dis
import inspect
import linecache
import math
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from io import StringIO
from types import CodeType, FrameType, MethodDescriptorType
from typing import Any

import numpy as np

SECONDS = 8.0  # for one call
GRACE = 0.3
MAX_PRINTED = 1500
_seconds: ContextVar[float] = ContextVar("seconds")


@dataclass(frozen=True)
class Outcome:
    """What one call did. `arguments` are the function's own copies, as it left them."""

    value: Any = None
    arguments: tuple[Any, ...] = ()
    printed: str = ""
    error: str = ""
    line: str = ""
    unwritten: str = ""  # the function that raised NotImplementedError
    stopped: bool = False  # for running too long, or for calling what is forbidden
    warning: str = ""  # NumPy's first complaint about the arithmetic
    raised: BaseException | None = None


class _Stop(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


class _Printed(StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


class Ban:
    """Functions that an answer may not use.

    One written in Python is seen when it runs. A compiled one such as `np.dot` runs unseen, so it
    counts when a function of `home`, the answer's globals, names it.
    """

    def __init__(self, forbidden: Sequence[Callable[..., Any]], home: Any) -> None:
        codes = [(getattr(inspect.unwrap(f), "__code__", None), f) for f in forbidden]
        self._written = {code: f.__qualname__ for code, f in codes if code}
        self._compiled, self._home = [f for code, f in codes if not code], home

    def broken_by(self, frame: FrameType) -> str:
        """The name of the function that this new frame should not be using, if there is one."""
        if self._compiled and frame.f_globals is self._home:
            thing = None
            for is_attribute, name in _names_read(frame.f_code):
                if is_attribute:
                    thing = vars(thing).get(name) if inspect.ismodule(thing) else None
                else:
                    thing = frame.f_globals.get(name, frame.f_builtins.get(name))
                for f in self._compiled:
                    as_method = is_attribute and isinstance(f, MethodDescriptorType)
                    if f is thing or (as_method and f.__name__ == name):
                        return name
        return self._written.get(frame.f_code, "")


@lru_cache
def _names_read(code: CodeType) -> list[tuple[bool, str]]:
    """For each instruction, whether it reads an attribute, and the attribute or global it reads."""
    attributes = ("LOAD_ATTR", "LOAD_METHOD")
    return [
        (i.opname in attributes, i.argval if i.opname in (*attributes, "LOAD_GLOBAL") else "")
        for i in dis.get_instructions(code)
        if i.opname != "EXTENDED_ARG"
    ]


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Within this, an `attempt` has `seconds` in place of the usual limit."""
    token = _seconds.set(seconds)
    try:
        yield
    finally:
        _seconds.reset(token)


def can_stop(frame: FrameType, event: str) -> bool:
    """Not as a generator resumes or closes, where a trace function's error may be lost."""
    return event in ("line", "opcode") or not frame.f_code.co_flags & inspect.CO_GENERATOR


def watched(frame: FrameType, watch: Any) -> Any:
    """What a trace function returns to see each line. `while True: pass` may have no next line."""
    frame.f_trace_opcodes = _spins(frame.f_code)
    return watch


@lru_cache
def _spins(code: CodeType) -> bool:
    return any(
        i.opname == "JUMP_BACKWARD" and i.argval == i.offset for i in dis.get_instructions(code)
    )


def attempt(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    forbidden: Sequence[Callable[..., Any]] = (),
    seconds: float | None = None,
) -> Outcome:
    """Call `function` on copies of `arguments`, with warnings held back and a limit on time."""
    seconds = seconds or _seconds.get(SECONDS)
    home = getattr(function, "__globals__", None)
    ban = Ban(forbidden, home)
    copies, printed = arguments, _Printed()
    deadline, earlier_trace = time.monotonic() + seconds, sys.gettrace()

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        if event == "call" and (name := ban.broken_by(frame)):
            raise _Stop(f"It calls `{name}`, which does the very thing that you are to write.")
        is_own = home is None or frame.f_globals is home
        # Other code gets longer: it may be a finaliser, which would swallow the stop and the watch.
        if time.monotonic() > deadline + (0 if is_own else GRACE) and can_stop(frame, event):
            raise _Stop(f"It was still running after {seconds:g} s. Can every loop end?")
        return watched(frame, watch) if is_own else None

    try:
        copies = deepcopy(arguments)  # which may fail, where a view is given a learner's result
        with (
            warnings.catch_warnings(record=True, action="default") as caught,
            np.errstate(all="warn", under="ignore"),
            redirect_stdout(printed),
        ):
            sys.settrace(watch if forbidden or seconds < math.inf else earlier_trace)
            try:
                value = function(*copies)
                value = list(value) if isinstance(value, Iterator) else value
            finally:
                sys.settrace(earlier_trace)
    except (Exception, SystemExit, _Stop) as error:
        frames = list(traceback.walk_tb(error.__traceback__))
        own = [(frame.f_code, number) for frame, number in frames if frame.f_globals is home]
        stopped, line = isinstance(error, _Stop), ""
        if own:
            code, number = own[-1]
            text = linecache.getline(code.co_filename, number).strip()
            line = f"line {number}, in {code.co_name}:  {text}"
        unwritten = frames[-1][0].f_code.co_name if isinstance(error, NotImplementedError) else ""
        message = str(error) if stopped else f"{type(error).__name__}: {error}"
        return Outcome(
            None, copies, printed.getvalue(), message, line, unwritten, stopped, raised=error
        )
    arithmetic = (str(w.message) for w in caught or () if w.category is RuntimeWarning)
    return Outcome(value, copies, printed.getvalue(), warning=next(arithmetic, ""))
