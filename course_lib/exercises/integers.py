"""Finding an input on which an answer is right with floats, and wrong with the same integers."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from .diagnosis.fresh import Case, solved
from .diagnosis.inquiry import test_of
from .exercise import Exercise
from .running import attempt

_SECONDS = 0.25  # rounding may give an input on which a loop never ends
_LARGEST = 1000
_MOST_CASES, _MOST_TRIALS = 4, 9  # which keeps a right answer quick in a browser


def failing_case(
    exercise: Exercise, function: Callable[..., Any], cases: Sequence[Case]
) -> Case | None:
    """A rounded case may lie outside the task, so it counts only if the floats pass."""
    for case, places in islice(_rounded(cases), _MOST_TRIALS) if exercise.computes else ():
        whole = tuple(v.astype(int) if i in places else v for i, v in enumerate(case))
        mine = attempt(function, whole, seconds=_SECONDS)
        if mine.stopped or not (right := solved(exercise, case, _SECONDS)):
            continue
        passes = test_of(exercise, case, right.value)
        if mine.error or not passes(mine.value):
            controls = (function, case), (exercise.reference, whole)
            results = (attempt(*control, seconds=_SECONDS) for control in controls)
            if all(not result.error and passes(result.value) for result in results):
                return whole
    return None


def _rounded(cases: Sequence[Case]) -> Iterator[tuple[Case, list[int]]]:
    """Cases with one array rounded, or with them all, and the places of those arrays."""
    for number, case in enumerate(cases[:_MOST_CASES]):
        real = [place for place, value in enumerate(case) if _is_real(value)]
        together = [real] if len(real) > 1 and number < 2 else []
        for places in [*([place] for place in real), *together]:
            yield tuple(v.round() if i in places else v for i, v in enumerate(case)), places


def _is_real(value: Any) -> bool:
    is_floats = isinstance(value, np.ndarray) and value.dtype == float
    return is_floats and bool((abs(value) <= _LARGEST).all())
