"""Inputs like an exercise's cases, on which to confirm what those cases suggest."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..exercise import Exercise
from ..running import Outcome, attempt

Case = tuple[Any, ...]


def like(cases: Sequence[Case]) -> Iterator[Case]:
    """Each case with its real numbers bent, with its counts raised too, and in other orders."""
    for case in cases:
        yield tuple(_bent(value, 1.0) for value in case)
        yield tuple(v + 1 if type(v) is int and v > 1 else _bent(v, 2.3) for v in case)
        for shift in (1, -1):
            yield tuple(_rolled(value, shift) for value in case)


def solved(exercise: Exercise, case: Case, seconds: float) -> Outcome | None:
    """What the reference makes of an invented case, if it and the view take it in their stride."""
    right = attempt(exercise.reference, case, seconds=seconds)
    if right.error or right.warning:
        return None
    is_unseen = exercise.view and attempt(exercise.view, (right.value, *case)).value is None
    return None if is_unseen else right


def _rolled(value: Any, shift: int) -> Any:
    if not isinstance(value, np.ndarray) or value.ndim == 0:
        return value
    is_square = value.ndim == 2 and len(value) == value.shape[1]  # and so perhaps symmetric
    is_triangle = is_square and not np.tril(value, -1).any()
    return value if is_triangle else np.roll(value, shift, axis=(0, 1) if is_square else 0)


def _bent(value: Any, phase: float) -> Any:
    """Equal values stay equal, so ties and symmetry last. So do signs, labels and distributions."""
    if isinstance(value, dict) and all(type(each) in (int, float) for each in value.values()):
        return dict(zip(value, _bent(np.array([*value.values()], dtype=float), phase).tolist()))
    is_real = isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype == float)
    if not is_real or np.isin(value, (-1, 0, 1)).all() or not np.isfinite(value).all():
        return value
    if np.min(value) >= 0 and np.max(value) <= 1:
        bent = value ** (1 + phase / 7)
        return bent / np.sum(bent) if np.isclose(np.sum(value), 1) else bent
    bent = value * (1 + 0.2 * np.sin(3 * np.abs(value) + phase))
    return float(bent) if isinstance(value, float) else bent
