"""The record of a descent: where it went, and how it ended."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .inputs import Array

Status = Literal["converged", "diverged", "limit", "separable"]

MAX_RECORDS = 200_000
MAX_RECORDED_WEIGHTS = 20_000_000  # 160 MB, shared between the runs of a sweep
BLOW_UP = 1e12  # a loss this many times its starting size ends the run


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """`path[i]` is the weights after `steps[i]` steps, and `losses[i]` is their loss."""

    path: Array
    losses: Array
    steps: NDArray[np.int_]
    status: Status

    @property
    def weights(self) -> Array:
        """The weights at the end of the run."""
        return self.path[-1]

    def __repr__(self) -> str:
        ending = "stopped at the step limit" if self.status == "limit" else self.status
        weights = np.array2string(self.weights, precision=4, threshold=8, separator=", ")
        return (
            f"Run: {ending} after {self.steps[-1]:,} step{'s' * int(self.steps[-1] != 1)}, "
            f"loss {self.losses[0]:.6g} → {self.losses[-1]:.6g}\nweights {weights}"
        )


class History:
    """A run in the making. When it outgrows its room, it keeps every second record from then on."""

    def __init__(self, start: Array, loss: float, runs: int) -> None:
        if not np.isfinite(loss):
            raise ValueError(f"The loss at the start is {loss}. Start where it is a finite number.")
        self._records = [(0, start, loss)]
        self._ceiling = BLOW_UP * max(1.0, abs(loss))
        self._room = max(16, min(MAX_RECORDS, MAX_RECORDED_WEIGHTS // (runs * len(start))))
        self._stride, self._offered = 1, 0

    def record(self, step: int, w: Array, loss: float) -> bool:
        """Note where the run is. False means that it has blown up."""
        if not abs(loss) < 1e100:  # too large to plot, or NaN
            return False
        if self._offered % self._stride:
            self._records.pop()  # it was kept only for being the latest
        elif len(self._records) >= self._room and self._offered % (2 * self._stride) == 0:
            self._records, self._stride = self._records[::2], 2 * self._stride
        self._offered += 1
        self._records.append((step, w.copy(), loss))
        return abs(loss) <= self._ceiling

    def is_climbing(self, steady: bool) -> bool:
        """Was the loss on its way to blowing up when the steps ran out?

        In `steady` descent, with no noise or momentum, ten rises in a row show that. Otherwise
        rises are normal, and the loss must also have doubled, or else grown a hundredfold.
        """
        first, latest = self._records[0][2], [loss for _, _, loss in self._records[-11:]]
        rising = len(latest) > 1 and np.all(np.diff(latest) > 1e-12 * abs(latest[-1]))
        growth = latest[-1] - first
        return bool(rising and (steady or growth > abs(first)) or growth > 100 * abs(first) > 0)

    def finish(self, status: Status) -> Run:
        steps, path, losses = zip(*self._records)
        return Run(np.array(path), np.array(losses), np.array(steps), status)
