"""Exercises on Newton's method and its relatives."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import eigh, inv, solve

from course_lib.exercises import Exercise, Mistake, described
from course_lib.inputs import Array

from .helpers import VectorFunction, damped_descent

promised_fall = Exercise(
    "promised_fall",
    lambda g, H: g @ solve(H, g) / 2,
    lambda: [
        (np.array([6.0]), np.array([[2.0]])),
        (np.array([1.0, 2.0]), np.array([[5.0, 3.0], [3.0, 5.0]])),
        (np.array([0.5, -1.0, 2.0]), np.array([[9.0, 1, 2], [1, 2, 0.5], [2, 0.5, 4]])),
        (np.array([-0.02, 0.01]), np.array([[2.0, -1.0], [-1.0, 3.0]]) / 10_000),
        (np.array([0.0, -3.0, 1.0, 2.0]), np.diag([4.0, 7, 5, 6]) - 1),
    ],
    hints=[
        "The approximation changes by $g^\\top s + \\tfrac12 s^\\top H s$. At Newton's step "
        "$Hs = -g$, so the second term is a multiple of the first.",
        "Get $s$ from `np.linalg.solve`. A fall is a change with its sign reversed.",
    ],
    mistakes=[
        Mistake(
            "That is the fall that the slope alone predicts. The curvature takes half of it back.",
            lambda g, H: g @ solve(H, g),
        ),
        Mistake(
            "That is the change in the approximation. Return the size of the fall.",
            lambda g, H: -g @ solve(H, g) / 2,
        ),
        Mistake(
            "You multiply the gradient by H. Newton's step divides by it: solve Hs = −g.",
            lambda g, H: g @ H @ g / 2,
        ),
        Mistake(
            "You divide by the diagonal of H alone, which ignores the tilt of the contours. "
            "Use np.linalg.solve.",
            lambda g, H: g @ (g / np.diag(H)) / 2,
        ),
    ],
)


def _mended_step(g: Array, H: Array, mend: VectorFunction) -> Array:
    curvatures, axes = eigh(H)
    return -solve(axes * mend(curvatures) @ axes.T, g)


def _by_rows(g: Array, H: Array, floor: float) -> Array:
    curvatures, axes = eigh(H)
    return -(axes @ g / np.maximum(abs(curvatures), floor)) @ axes


downhill_step = Exercise(
    "downhill_step",
    lambda g, H, floor: _mended_step(g, H, lambda c: np.maximum(abs(c), floor)),
    lambda: [
        (np.array([1.0, 2.0]), np.array([[2.0, 0.0], [0.0, -4.0]]), 0.1),
        (np.array([1.0, 2.0]), np.array([[5.0, 3.0], [3.0, 5.0]]), 0.1),
        (np.array([1.0, -3.0]), np.array([[0.01, 0.0], [0.0, 2.0]]), 0.5),
        (np.array([0.5, -1.0, 2.0]), np.array([[1.0, 3, -2], [3, 0.5, 1], [-2, 1, 4]]), 0.2),
        (np.array([2.0, 1.0]), np.array([[-0.1, 0.0], [0.0, 3.0]]), 0.25),
        (np.array([1.0, 0.0]), np.array([[1.0, 2.0], [2.0, 4.0]]), 2.0),  # a curvature of 0
        (np.array([1.0, 2.0, -1.0, 0.5]), np.diag([-4.0, -1, 0.5, 0.9]) + 0.3, 0.75),
        (np.array([3.0]), np.array([[-2.0]]), 0.1),
    ],
    hints=[
        "`curvatures, axes = np.linalg.eigh(H)` puts eigenvector $j$ in *column* $j$ of `axes`. "
        "So `axes.T @ g` holds all of the slopes $v_j^\\top g$.",
        "Divide each slope by its mended curvature; `np.maximum` compares entry by entry. Then "
        "`axes @ amounts` adds up the eigenvectors in those amounts.",
    ],
    mistakes=[
        Mistake(
            "That is Newton's own step, which climbs wherever the curvature is negative.",
            lambda g, H, floor: -solve(H, g),
        ),
        Mistake(
            "You raise a negative curvature to the floor, which makes a huge step. Take its "
            "absolute value first.",
            lambda g, H, floor: _mended_step(g, H, lambda c: np.maximum(c, floor)),
        ),
        Mistake(
            "A curvature near zero still makes a huge step. Raise it to `floor`.",
            lambda g, H, floor: _mended_step(g, H, np.abs),
        ),
        Mistake(
            "That step comes from the absolute values of the entries of H. It is the eigenvalues "
            "that are the curvatures.",
            lambda g, H, floor: -solve(abs(H), g),
        ),
        Mistake(
            "The step is built from the rows of the matrix of eigenvectors. They are its columns, "
            "so check which way round each product goes.",
            _by_rows,
        ),
        Mistake(
            "The floor is added to every curvature, which shortens the step in the sound "
            "directions too. It should replace only those whose size is below it.",
            lambda g, H, floor: _mended_step(g, H, lambda c: abs(c) + floor),
        ),
    ],
)


def _inverse_update(M: Array, s: Array, u: Array) -> Array:
    A = inv(M)
    return inv(A - np.outer(A @ s, A @ s) / (s @ A @ s) + np.outer(u, u) / (u @ s))


def _sandwich(M: Array, left: Array, right: Array, last: Array) -> Array:
    return (np.eye(len(M)) - left) @ M @ (np.eye(len(M)) - right) + last


inverse_bfgs_update = Exercise(
    "inverse_bfgs_update",
    _inverse_update,
    lambda: [
        (np.eye(2), np.array([1.0, 0.0]), np.array([5.0, 3.0])),
        (np.array([[2.0, 0.5], [0.5, 1.0]]), np.array([1.0, -2.0]), np.array([0.5, -3.0])),
        (np.diag([1.0, 0.5, 3.0]), np.array([0.2, 1.0, -1.0]), np.array([1.0, 2.0, 0.5])),
        (np.array([[2.0, -1.0], [-1.0, 3.0]]), np.array([2e-3, 1e-3]), np.array([-1e-3, 4e-3])),
        (np.diag([4.0, 7, 5, 6]) - 1, np.array([1.0, 0, -2, 1]), np.array([2.0, 1, -1, -3])),
    ],
    hints=[
        "$u^\\top s$ is a number, `u @ s`. But $s u^\\top$ is a matrix, `np.outer(s, u)`: on a "
        "one-dimensional array, `.T` does nothing.",
        "The factors on either side of $M$ are each other's transposes, so build one. To test "
        "your result, multiply it by `u`. You should get `s`.",
    ],
    mistakes=[
        Mistake(
            "The factors beside M are swapped. The left one has suᵀ, and the right one usᵀ.",
            lambda M, s, u: _sandwich(
                M, *(np.outer(*p) / (u @ s) for p in ((u, s), (s, u), (s, s)))
            ),
        ),
        Mistake(
            "You put the same factor on both sides of M. The right one is the left's transpose.",
            lambda M, s, u: _sandwich(
                M, *(np.outer(*p) / (u @ s) for p in ((s, u), (s, u), (s, s)))
            ),
        ),
        Mistake(
            "The products suᵀ, usᵀ and ssᵀ act as single numbers here, and should be matrices. "
            "Transposing a one-dimensional array does nothing: see np.outer.",
            lambda M, s, u: _sandwich(M, np.ones(1), np.ones(1), s @ s / (u @ s)),
        ),
        Mistake(
            "Your matrix turns u into zero. It lacks the last term, which turns u into s.",
            lambda M, s, u: _inverse_update(M, s, u) - np.outer(s, s) / (u @ s),
        ),
        Mistake(
            "s and u are swapped. M stands for the inverse of the Hessian, so it must turn u "
            "into s.",
            lambda M, s, u: _inverse_update(M, u, s),
        ),
    ],
)


def _damped_path(
    residuals: VectorFunction,
    jacobian: VectorFunction,
    start: Array,
    damping: float,
    steps: int,
    *,
    factors: tuple[float, float] = (0.1, 10),
    keep_bad: bool = False,
    pattern: Callable[[int], Array] = np.eye,
) -> Array:
    path = np.tile(start, (steps + 1, 1)).astype(float)
    for k in range(steps):
        r, J = residuals(path[k]), jacobian(path[k])
        trial = path[k] - solve(J.T @ J + damping * pattern(len(start)), J.T @ r)
        better = np.sum(residuals(trial) ** 2) < r @ r
        path[k + 1] = trial if better or keep_bad else path[k]
        damping *= factors[0] if better else factors[1]
    return path


ROOT = (
    described("w ↦ [w₁² − 2]", lambda w: w**2 - 2),
    described("w ↦ [[2w₁]]", lambda w: np.array([2 * w])),
)
VALLEY = (
    described(
        "w ↦ [10(w₂ − w₁²), 1 − w₁]", lambda w: np.array([10 * (w[1] - w[0] ** 2), 1 - w[0]])
    ),
    described("w ↦ [[−20w₁, 10], [−1, 0]]", lambda w: np.array([[-20 * w[0], 10], [-1, 0]])),
)
CIRCLE = (
    described("w ↦ [w₁² + w₂² − 1]", lambda w: np.array([w @ w - 1])),
    described("w ↦ [[2w₁, 2w₂]]", lambda w: np.array([2 * w])),
)
GROWTH = (
    described(
        "w ↦ exp(w₁t) − y, with t = [0, 1, 2] and y = [1, 5, 2]",
        lambda w: np.exp(w * [0, 1, 2]) - [1, 5, 2],
    ),
    described("w ↦ the column t exp(w₁t)", lambda w: np.c_[np.exp(w * [0, 1, 2]) * [0, 1, 2]]),
)

levenberg_marquardt = Exercise(
    "levenberg_marquardt",
    damped_descent,
    lambda: [
        (*ROOT, np.array([1.0]), 1.0, 2),
        (*ROOT, np.array([0.1]), 0.01, 4),
        (*CIRCLE, np.array([2.0, 1.0]), 5.0, 3),
        (*VALLEY, np.array([-1.2, 1.0]), 0.1, 9),
        (*GROWTH, np.array([-0.5]), 0.5, 5),
        (*ROOT, np.array([1.5]), 0.001, 6),  # it arrives early, and must still make every trial
    ],
    hints=[
        "Start from the `gauss_newton` function above. `np.eye(len(w))` is the identity of the "
        "right size.",
        "Give the trial point a name of its own, so that you still have `w` if it fails. Compare "
        "the sums of the squared residuals at the two points.",
        "Append `w` once in every pass of the loop, outside the `if`.",
    ],
    mistakes=[
        Mistake(
            "You keep a trial even when it raises the loss. Stay where you are, and try again "
            "with more damping.",
            lambda *case: _damped_path(*case, keep_bad=True),
        ),
        Mistake(
            "The damping never changes. Divide it by 10 after a success, and multiply it by 10 "
            "after a failure.",
            lambda *case: _damped_path(*case, factors=(1, 1)),
        ),
        Mistake(
            "The damping moves the wrong way. It is not a learning rate: more of it makes a "
            "shorter step, so a failure should raise it.",
            lambda *case: _damped_path(*case, factors=(10, 0.1)),
        ),
        Mistake(
            "You add the damping to every entry of JᵀJ. It belongs on the diagonal alone.",
            lambda *case: _damped_path(*case, pattern=lambda d: np.ones((d, d))),
        ),
        Mistake(
            "The path leaves out `start`. It should be row 0.",
            lambda *case: _damped_path(*case)[1:],
        ),
    ],
    forbidden=[damped_descent],
    rtol=1e-5,
)


def _system_jacobian(w: Array) -> Array:
    a, b, t = w
    angle = a**2 + b**3
    through_angle = np.outer([np.cos(angle), -np.sin(angle)], [2 * a, 3 * b**2, 0])
    return through_angle + _direct(w)


def _direct(w: Array) -> Array:
    return np.array([[0, np.exp(w[1]), 0], [0, w[2], w[1]]])


def _outer(w: Array, first: float, second: float, inner: list[float]) -> Array:
    angle = w[0] ** 2 + w[1] ** 3
    return np.outer([first * np.cos(angle), second * np.sin(angle)], inner) + _direct(w)


system_jacobian = Exercise(
    "system_jacobian",
    _system_jacobian,
    lambda: [
        (np.array([1.0, -1.0, 0.0]),),
        (np.array([2.0, -1.0, 0.5]),),
        (np.array([-0.7, 0.4, -1.3]),),
        (np.array([0.3, 1.2, 2.0]),),
    ],
    hints=[
        "Call the angle $\\theta = a^2 + b^3$. By the chain rule, the derivative of "
        "$\\sin\\theta$ with respect to $a$ is $\\cos\\theta$ times $2a$.",
        "$b$ appears twice in each residual, so both entries of the middle column have two terms. "
        "$t$ does not appear in $r_1$ at all.",
    ],
    mistakes=[
        Mistake(
            "That is the transpose. J has a row for each residual and a column for each unknown.",
            lambda w: _system_jacobian(w).T,
        ),
        Mistake(
            "The derivative of the cosine is minus the sine.",
            lambda w: _outer(w, 1, 1, [2 * w[0], 3 * w[1] ** 2, 0]),
        ),
        Mistake(
            "The chain rule needs the derivatives of the angle too: 2a and 3b².",
            lambda w: _outer(w, 1, -1, [1, 1, 0]),
        ),
        Mistake(
            "The product bt depends on b as well as on t. Its derivative with respect to b is "
            "missing from the second row.",
            lambda w: _system_jacobian(w) - np.array([[0, 0, 0], [0, w[2], 0]]),
        ),
    ],
    rtol=1e-5,
    atol=1e-7,
)

EXERCISES = [
    promised_fall,
    downhill_step,
    inverse_bfgs_update,
    levenberg_marquardt,
    system_jacobian,
]
