"""Levenberg-Marquardt's method."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import solve

from course_lib.inputs import Array

VectorFunction = Callable[[Array], Array]


def damped_descent(
    residuals: VectorFunction, jacobian: VectorFunction, start: Array, damping: float, steps: int
) -> Array:
    """Levenberg-Marquardt: `start`, then the weights after each trial, whether kept or not."""
    path = np.tile(start, (steps + 1, 1)).astype(float)
    for k in range(steps):
        r, J = residuals(path[k]), jacobian(path[k])
        trial = path[k] - solve(J.T @ J + damping * np.eye(len(start)), J.T @ r)
        better = np.sum(residuals(trial) ** 2) < r @ r
        path[k + 1] = trial if better else path[k]
        damping *= 0.1 if better else 10
    return path
