"""Letting a scene run the learner's own answer to an exercise."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ..exercises.catalogue import find
from ..exercises.comparing import same_form
from ..exercises.judging import judge
from ..exercises.running import attempt


class Algorithm:
    """Calls the learner's `function`, or the course's where theirs gives nothing to draw.

    `note` says whose ran last. A wrong answer does run: seeing it go wrong is part of the lesson.
    """

    def __init__(self, exercise: str, function: Callable[..., Any] | None = None) -> None:
        self._name, self._reference = exercise, find(exercise).reference
        self._function, self.note = function, ""
        status = judge(find(exercise), function).status if function else "not attempted"
        self._passing = "" if status == "right" else ", which does not pass its check yet"
        if status == "not attempted":
            self._function = None
            self.note = (
                f"Running the library's version. Write {exercise}, then run this cell again "
                "to watch yours."
            )

    def __call__(self, *arguments: Any, before: Callable[[], Any] = lambda: None) -> Any:
        """The result to draw. `before` is called ahead of each try, to clear any record of it."""

        def reference() -> Any:
            before()
            return self._reference(*deepcopy(arguments))

        expected = reference()
        if self._function is None:
            return expected
        before()
        outcome = attempt(self._function, arguments, seconds=2)
        if not outcome.error and same_form(outcome.value, expected):
            self.note = f"Running your {self._name}{self._passing}."
            return outcome.value
        trouble = outcome.error or "its result has another shape than the task asks for"
        self.note = f"Running the library's version, since your {self._name} failed: {trouble}"
        if outcome.stopped:
            self._function = None  # do not wait for it again at every move
        return reference()
