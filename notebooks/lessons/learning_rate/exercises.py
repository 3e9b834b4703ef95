"""Exercises on choosing the learning rate."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import eigvalsh

import course_lib as cl
from course_lib.exercises import Exercise, Mistake, described
from course_lib.inputs import Array

Gradient = Callable[[Array], Array]

SQUARE = described("w ↦ w²", lambda w: float(w @ w))
SQUARE_SLOPE = described("w ↦ 2w", lambda w: 2 * w)
BOWL = cl.Quadratic([[5, 3], [3, 5]])
BOWL_LOSS = described("w ↦ ½wᵀHw, with H = [[5, 3], [3, 5]]", BOWL.loss)
BOWL_SLOPE = described("w ↦ Hw, with H = [[5, 3], [3, 5]]", BOWL.gradient)
QUARTIC = described("w ↦ Σ w⁴", lambda w: float(np.sum(w**4)))
QUARTIC_SLOPE = described("w ↦ 4w³", lambda w: 4 * w**3)
NO_ABS = (
    "The sign of 1 − ηλ says which side you land on, and only its size says how near. Take the "
    "absolute value before the logarithm."
)


def _steps(factor: float, target: float) -> float:
    return np.log(target) / np.log(factor)


steps_needed = Exercise(
    "steps_needed",
    lambda rate, curvature, target: np.ceil(_steps(abs(1 - rate * curvature), target)),
    lambda: [
        (0.25, 2.0, 0.1),
        (0.25, 2.0, 0.25),
        (0.1, 1.0, 0.01),
        (0.9, 2.0, 0.001),
        (0.003, 7.0, 1e-6),
        (0.3, 2.5, 0.6),
        (3.0, 0.5, 0.05),
        (0.008, 0.5, 0.01),
    ],
    hints=[
        "After $k$ steps, what is left is $|1 - \\eta\\lambda|^k$ of the first distance. Set that "
        "equal to `target`, and take logarithms.",
        "The $k$ that solves the equation is seldom a whole number. Which way must you round, so "
        "that the distance really is at most `target`? See `np.ceil` and `np.floor`.",
    ],
    mistakes=[
        Mistake(NO_ABS, lambda r, c, t: np.ceil(_steps(1 - r * c, t))),
        Mistake(NO_ABS, lambda r, c, t: int(np.ceil(_steps(1 - r * c, t)))),
        Mistake(
            "You round down, which stops one step short of the target. Round up.",
            lambda r, c, t: np.floor(_steps(abs(1 - r * c), t)),
        ),
        Mistake(
            "You round to the nearest step, which can fall short. Round up.",
            lambda r, c, t: np.round(_steps(abs(1 - r * c), t)),
        ),
        Mistake(
            "Steps come whole. Round the answer up.",
            lambda r, c, t: _steps(abs(1 - r * c), t),
        ),
        Mistake(
            "ηλ is the share that a step removes. The share that is left is |1 − ηλ|.",
            lambda r, c, t: np.ceil(_steps(r * c, t)),
        ),
        Mistake(
            "When a whole number of steps lands exactly on the target, you add one more. The "
            "distance may equal the target.",
            lambda r, c, t: np.floor(_steps(abs(1 - r * c), t)) + 1,
        ),
    ],
)


def _path(gradient: Gradient, start: Array, rate: float, steps: int) -> Array:
    path = np.tile(start, (steps + 1, 1)).astype(float)
    for k in range(steps):
        path[k + 1] = path[k] - rate * gradient(path[k])
    return path


descent_path = Exercise(
    "descent_path",
    _path,
    lambda: [
        (SQUARE_SLOPE, np.array([1.0]), 0.25, 2),
        (BOWL_SLOPE, np.array([1.0, -2.0]), 0.1, 3),
        (QUARTIC_SLOPE, np.array([0.5, -1.0, 0.2]), 0.05, 8),
        (BOWL_SLOPE, np.array([1.0, 0.0]), 0.3, 12),
        (BOWL_SLOPE, np.array([2, 1]), 0.1, 2),
        (SQUARE_SLOPE, np.array([3.0, -1.0]), 0.5, 4),
        (SQUARE_SLOPE, np.array([1.0]), 5.5, 14),
    ],
    hints=[
        "Keep a list that begins as `[start]`. Each step reads its last entry and appends one.",
        "Write `w = w - ...`, which makes a new array. `w -= ...` changes the old one, and with it "
        "the entries that are already in your list.",
        "`np.array(list_of_vectors)` stacks the vectors as rows.",
    ],
    mistakes=[
        Mistake(
            "You step along the gradient, which is uphill. Subtract it.",
            lambda g, w, r, n: _path(g, w, -r, n),
        ),
        Mistake(
            "The path leaves out `start`. It should be row 0.",
            lambda *case: _path(*case)[1:],
        ),
        Mistake(
            "The path is one step short. With `start`, it has `steps + 1` rows.",
            lambda *case: _path(*case)[:-1],
        ),
        Mistake(
            "Every row is the last point. That happens when one array is changed in place, as "
            "by `w -= ...`, and listed many times. Make a new array at each step.",
            lambda g, w, r, n: np.tile(_path(g, w, r, n)[-1], (n + 1, 1)),
        ),
        Mistake(
            "Every step uses the gradient at `start`. Ask for it again at each new point.",
            lambda g, w, r, n: _path(lambda _: g(w), w, r, n),
        ),
        Mistake(
            "That is only the last point. Return every point on the way.",
            lambda *case: _path(*case)[-1],
        ),
    ],
    forbidden=[cl.gradient_descent, cl.sgd, cl.sweep],
)

rate_limit = Exercise(
    "rate_limit",
    lambda hessian: 2 / np.linalg.norm(hessian, ord=2),
    lambda: [
        (np.array([[1.0, 0.0], [0.0, 4.0]]),),
        (np.array([[3.0, -2.0], [-2.0, 3.0]]),),
        (np.array([[9.0, 1.0, 2.0], [1.0, 2.0, 0.5], [2.0, 0.5, 4.0]]),),
        (np.array([[0.02, 0.01], [0.01, 0.03]]),),
        (np.array([[2, 1, 0], [1, 7, -3], [0, -3, 4]]),),
    ],
    hints=[
        "Every direction must be stable. Which curvature asks for the smallest rate?",
        "`np.linalg.eigvalsh(hessian)` gives the eigenvalues of a symmetric matrix, in increasing "
        "order.",
    ],
    mistakes=[
        Mistake(
            "1/λmax is where the steps begin to overshoot. They go on shrinking up to twice that.",
            lambda H: 1 / eigvalsh(H)[-1],
        ),
        Mistake(
            "You use the smallest eigenvalue. The direction of greatest curvature diverges first.",
            lambda H: 2 / eigvalsh(H)[0],
        ),
        Mistake(
            "You use the largest entry of the matrix. With tilted contours, the greatest curvature "
            "lies between the axes: you need the largest eigenvalue.",
            lambda H: 2 / H.max(),
        ),
        Mistake(
            "That is a limit for each direction. One rate must suit them all.",
            lambda H: 2 / eigvalsh(H),
        ),
    ],
)


def _unscaled(w: Array, mean: Array, spread: Array) -> Array:
    def score(x: Array) -> Array:
        return w[0] + ((x - mean) / spread) @ w[1:]

    at_origin = score(np.zeros(len(w) - 1))
    return np.append(at_origin, score(np.eye(len(w) - 1)) - at_origin)


raw_weights = Exercise(
    "raw_weights",
    _unscaled,
    lambda: [
        (np.array([1.0, 6.0]), np.array([10.0]), np.array([2.0])),
        (np.array([0.5, -1.0, 2.0]), np.array([3.0, -1.0]), np.array([0.5, 4.0])),
        (np.array([4.2, 0.1, 0.0, 0.7]), np.array([44.0, 17, 201]), np.array([5.5, 2, 14])),
        (np.array([-2.0, 0.3, -1.5]), np.array([0.0, -4.0]), np.array([0.1, 2.5])),
        (np.array([1, 3]), np.array([5]), np.array([2])),
    ],
    hints=[
        "With one feature, the prediction is $w_0 + w_1 (x - \\bar x)/s$. Multiply it out, and "
        "collect the terms that have an $x$ and those that do not.",
        "The number that multiplies $x_j$ is its raw weight. Work those out first: the new bias is "
        "the old one, less a dot product of them with the means.",
        "`np.concatenate([[bias], slopes])` puts the bias in front.",
    ],
    mistakes=[
        Mistake(
            "The slopes are right, but the bias must change too. Subtracting the means moved the "
            "origin.",
            lambda w, m, s: np.append(w[0], w[1:] / s),
        ),
        Mistake(
            "You multiply by the spread. The feature was divided by it, so its weight is too.",
            lambda w, m, s: np.append(w[0] - (w[1:] * s) @ m, w[1:] * s),
        ),
        Mistake(
            "The bias is corrected with the standardised weights. Use the raw ones, which are "
            "divided by the spread.",
            lambda w, m, s: np.append(w[0] - w[1:] @ m, w[1:] / s),
        ),
        Mistake(
            "The means are subtracted from the features, so their term in the bias is negative.",
            lambda w, m, s: np.append(w[0] + (w[1:] / s) @ m, w[1:] / s),
        ),
    ],
)


def _backtrack(
    loss: Callable[[Array], Any], gradient: Gradient, w: Array, rate: float, fraction: float = 0.5
) -> float:
    search = cl.Backtracking(start=rate, fraction=fraction)
    return search.rate(cl.Function(loss, gradient), w, gradient(w))


def _first_rate(rate: float, accepts: Callable[[float], Any]) -> float:
    return next((rate / 2**k for k in range(80) if accepts(rate / 2**k)), 0.0)


backtrack = Exercise(
    "backtrack",
    lambda loss, gradient, w, rate: _backtrack(loss, gradient, w, rate),
    lambda: [
        (SQUARE, SQUARE_SLOPE, np.array([1.0]), 0.8),
        (SQUARE, SQUARE_SLOPE, np.array([3.0]), 0.1),
        (SQUARE, SQUARE_SLOPE, np.array([1.0]), 0.5),
        (BOWL_LOSS, BOWL_SLOPE, np.array([2.0, 1.0]), 3.0),
        (BOWL_LOSS, BOWL_SLOPE, np.array([1.0, -0.9]), 1.3),
        (QUARTIC, QUARTIC_SLOPE, np.array([2.0, -1.0, 0.5]), 1.0),
        (BOWL_LOSS, BOWL_SLOPE, np.array([1.0, 1.0]), 0.13),
        (BOWL_LOSS, BOWL_SLOPE, np.array([1.0, 1.0]), 0.12),
        (QUARTIC, QUARTIC_SLOPE, np.array([0.1, -0.2]), 20.0),
        (SQUARE, SQUARE_SLOPE, np.array([1e-5]), 0.8),
        (QUARTIC, QUARTIC_SLOPE, np.array([600.0]), 1.0),
    ],
    hints=[
        "Work out the gradient $g$ and the loss at `w` once, before the loop. Only the trial point "
        "$w - \\eta g$ changes.",
        "Use a `while` loop whose condition is that the test *fails*, and halve the rate in it. "
        "`g @ g` is $\\lVert g\\rVert^2$.",
    ],
    mistakes=[
        Mistake(
            "You accept any fall in the loss, however slight. It must fall by at least ½η‖g‖².",
            lambda f, g, w, rate: _backtrack(f, g, w, rate, fraction=1e-12),
        ),
        Mistake(
            "The rate is halved at most once. Keep halving until the test is passed.",
            lambda f, g, w, rate: max(_backtrack(f, g, w, rate), rate / 2),
        ),
        Mistake(
            "The test uses ‖g‖ where it needs ‖g‖². The slope along the step is −g·g.",
            lambda f, g, w, rate: _first_rate(
                rate, lambda r: f(w - r * g(w)) <= f(w) - r / 2 * np.linalg.norm(g(w))
            ),
        ),
        Mistake(
            "The test lets the loss rise by ½η‖g‖². It must fall by that much.",
            lambda f, g, w, rate: _first_rate(
                rate, lambda r: f(w - r * g(w)) <= f(w) + r / 2 * g(w) @ g(w)
            ),
        ),
        Mistake(
            "A fall of exactly ½η‖g‖² is rejected. It should pass the test.",
            lambda f, g, w, rate: _backtrack(f, g, w, rate, fraction=0.5 + 1e-9),
        ),
    ],
    forbidden=[cl.Backtracking.rate],
)

EXERCISES = [steps_needed, descent_path, rate_limit, raw_weights, backtrack]
