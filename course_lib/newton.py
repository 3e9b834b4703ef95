"""Minimising the logistic loss with no learning rate: Newton's method, helped by L-BFGS.

A Hessian gives the best step, but can cost as much as many gradients. So it is estimated from some
of the rows and kept for a while, and between Hessians L-BFGS corrects it from the steps taken.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from .conditioning import WELL_CONDITIONED, column_sizes, principal_axes
from .inputs import Array
from .objectives import sigmoid
from .runs import Status

Solver = Callable[[Array], Array]  # g ↦ H⁻¹g, for some estimate H of the Hessian
Memory = deque[tuple[Array, Array]]  # recent steps, each with the change of gradient that it made
TOLERANCE = 1e-12  # stop when a step promises to remove less than this fraction of the loss
MAX_STEPS = 5000


def minimise(design: Array, centre: Array, signs: Array, l2: float) -> tuple[Array, Status]:
    """The weights for a centred design and labels ±1. Wide data stops short of its first Hessian."""
    n, d = design.shape
    penalty = np.r_[0, np.full(d - 1, n * l2)]  # this module works with sums, not means
    w = np.r_[np.log(np.sum(signs > 0) / np.sum(signs < 0)), np.zeros(d - 1)]
    margins = signs * w[0]
    errors = sigmoid(-margins)  # |ŷ - y|
    gradient = -(signs * errors) @ design
    memory: Memory = deque(maxlen=20)
    rows = max(2000, 3 * d)
    due = min(n, d) // 50 * (8 if d > n + 1 else 1)  # the step of the next Hessian
    solve: Solver | None = None
    for k in range(MAX_STEPS):
        if fresh := k >= due:
            if d > n + 1:
                break
            curvatures = errors * np.maximum(1 - errors, 1e-6)
            solve = _hessian_solver(design, centre, curvatures, penalty, rows)
            due, rows = k + 1 + d // 50, min(2 * rows, n)
            memory.clear()
        step = -_bfgs(gradient, memory, solve)
        promise, enough = -gradient @ step, TOLERANCE * (errors.sum() + penalty @ w**2)
        if promise <= enough:
            if fresh:
                return w + step, "converged"
            if solve is None and l2 and gradient @ gradient <= enough * min(n * l2, errors.sum()):
                return w, "converged"
            due = 0
            continue
        change = signs * (design @ step)
        rate, errors = _line_search(margins, errors, change, penalty * step, w, step, promise)
        if not rate:
            if fresh:
                return w, "converged"
            due = 0
            continue
        w, margins = w + rate * step, margins + rate * change
        if not l2 and margins.min() > 1:
            return w, "separable"
        before, gradient = gradient, penalty * w - (signs * errors) @ design
        if step @ (gradient - before) > 0:
            memory.append((rate * step, gradient - before))
    return w, "limit"


def _hessian_solver(
    design: Array, centre: Array, curvatures: Array, penalty: Array, rows: int
) -> Solver:
    """Factorise H = Σ curvature·x̃x̃ᵀ + diag(penalty), from about `rows` rows if those suffice."""
    from scipy.linalg.lapack import dpotrf, dpotrs

    if sampled := rows < len(design):
        # Take each row with a chance in proportion to its curvature, and weight it to make up.
        chances = np.minimum(1, curvatures * (rows / curvatures.sum()))
        chosen = np.flatnonzero(np.diff(np.cumsum(chances).astype(int), prepend=0))
        A = design[chosen]
        A *= np.sqrt(curvatures[chosen] / chances[chosen])[:, None]
    else:
        A = design * np.sqrt(curvatures)[:, None]
    H = A.T @ A + np.diag(penalty)
    offset = np.r_[0, centre] * np.sqrt(H[0, 0])
    blank = np.flatnonzero(H.diagonal() == 0)
    if not design[:, blank].any():
        H[blank, blank] = 1 + offset[blank] ** 2  # a constant column keeps a weight of 0
    factor, failed = dpotrf(H)
    floor = WELL_CONDITIONED * H.diagonal() + (1e-13 * offset) ** 2
    if not failed and np.all(factor.diagonal() ** 2 > floor):
        return lambda g: dpotrs(factor, g)[0]
    if sampled:
        return _hessian_solver(design, centre, curvatures, penalty, len(design))
    A = np.vstack([A, np.diag(np.sqrt(penalty))])
    sizes = column_sizes(A, offset)
    s, V = principal_axes(A / sizes)
    root = V / s / sizes[:, None]
    return lambda g: root @ (g @ root)


def _bfgs(gradient: Array, memory: Memory, solve: Solver | None) -> Array:
    """H⁻¹·gradient, with H corrected so that it explains each remembered step."""
    g, shares = gradient.copy(), []
    for step, turn in reversed(memory):
        shares.append(step @ g / (step @ turn))
        g -= shares[-1] * turn
    if solve:
        g = solve(g)
    elif memory:
        step, turn = memory[-1]
        g *= step @ turn / (turn @ turn)
    for step, turn in memory:
        g += (shares.pop() - turn @ g / (step @ turn)) * step
    return g


def _line_search(
    margins: Array, errors: Array, change: Array, pull: Array, w: Array, step: Array, promise: float
) -> tuple[float, Array]:
    """A rate at which the loss has nearly stopped falling along `step`, and the errors there."""
    if errors @ change - pull @ w < promise / 2:  # the promise was only rounding error
        return 0.0, errors
    low, high = 0.0, np.inf
    rate = min(1.0, 30 / max(np.abs(change).max(), 1e-300))
    for _ in range(100):
        trial = sigmoid(-margins - rate * change)
        fall = trial @ change - pull @ (w + rate * step)
        if abs(fall) <= promise / 10:
            return rate, trial
        low, high = (rate, high) if fall > 0 else (low, rate)
        guess = rate + fall / max((trial * (1 - trial)) @ change**2 + pull @ step, 1e-300)
        rate = guess if low < guess < min(high, 100 * rate) else min((low + high) / 2, 100 * rate)
    return low, sigmoid(-margins - low * change)
