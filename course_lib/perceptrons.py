"""The perceptron: move the weights towards each sample that they get wrong."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .features import with_ones
from .inputs import Array, as_count
from .machines import Classifier, two_classes
from .schedules import Schedule, as_schedule


@dataclass(frozen=True, repr=False, eq=False)
class PerceptronFit(Classifier):
    """`updates` is the number of times that the rule was applied."""

    updates: int

    def __repr__(self) -> str:
        ending = "converged" if self.status == "converged" else "stopped at the epoch limit"
        updates = f"{self.updates:,} update{'s' * (self.updates != 1)}"
        return f"Perceptron: {ending} after {updates}\n{super().__repr__()}"


def perceptron(
    X: ArrayLike,
    y: ArrayLike,
    rule: str = "single",
    learning_rate: float | Schedule = 1.0,
    max_epochs: int = 1000,
) -> PerceptronFit:
    """Train from w = 0, with y coded as ±1. A sample is a mistake if its margin y·wᵀx̃ is ≤ 0.

    The "single" rule visits the rows in order, and sets w ← w + η·y·x̃ at each mistake. The "batch"
    rule makes one update an epoch, w ← w + η·Σ y·x̃, with the sum (not the mean) over all mistakes.
    `learning_rate` is η, or a function η(k) of the number of the update, k = 1, 2, …

    `status` is "converged" if the weights make no mistake, and otherwise "limit".
    """
    X, signs, classes = two_classes(X, y)
    if rule not in ("single", "batch"):
        raise ValueError(f'rule must be "single" or "batch", but is {rule!r}.')
    corrections = _each_mistake if rule == "single" else _sum_of_mistakes
    rate, signed = as_schedule(learning_rate), with_ones(X)
    signed *= signs[:, None]  # each row is now y·x̃, so its margin is row @ w
    w, k = np.zeros(signed.shape[1]), 0
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(as_count(max_epochs, "max_epochs", least=0)):
            before = k
            for k, correction in enumerate(corrections(signed, w), start=before + 1):
                w += correction if (step := rate(k)) == 1 else step * correction
            if k == before:
                break
        margins = signed @ w
    if not np.isfinite(margins).all():
        raise ValueError("The scores overflowed. Standardise X, or lower the learning rate.")
    return PerceptronFit(w, classes, "converged" if margins.min() > 0 else "limit", k)


def _each_mistake(signed: Array, w: Array) -> Iterator[Array]:
    """One epoch's mistakes in order, each judged by `w` as the caller has updated it so far.

    The weights stand still between mistakes, so a block of rows can be scored at once.
    """
    row, block = 0, 16
    while row < len(signed):
        right = signed[row : row + block].dot(w) > 0.0
        first = int(right.argmin())
        if right[first]:
            row, block = row + block, 2 * block
        else:
            yield signed[row + first]
            row, block = row + first + 1, 8 + first + block // 2


def _sum_of_mistakes(signed: Array, w: Array) -> Iterator[Array]:
    """One epoch's only correction, or none if there is no mistake."""
    if (wrong := signed @ w <= 0).any():
        yield wrong @ signed
