"""Exercises on gradients and on following them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import norm

import course_lib as cl
from course_lib.exercises import Exercise, Mistake, described
from course_lib.inputs import Array

Loss = Callable[[Array], Any]

linear_fit = Exercise(
    "linear_fit",
    lambda loss_here, gradient, w, point: loss_here + np.sum(gradient * (point - w)),
    lambda: [
        (5.0, np.array([2.0]), np.array([1.0]), np.array([1.5])),
        (1.0, np.array([3.0, -1.0]), np.array([1.0, 2.0]), np.array([0.9, 2.4])),
        (-2.0, np.array([0.5, 0.0, 4.0]), np.array([-1.0, 3.0, 2.0]), np.array([0.0, 1.0, 2.5])),
        (0.5, np.array([-2, 3]), np.array([0, 1]), np.array([4, -1])),
    ],
    hints=[
        "The formula wants the step $\\Delta$ that leads from `w` to `point`.",
        "The predicted change is one number, a dot product. Add it to the loss where you stand.",
    ],
    mistakes=[
        Mistake(
            "That is the predicted change. Add the loss at `w` to get the predicted loss.",
            lambda c, g, w, point: g @ (point - w),
        ),
        Mistake(
            "The gradient multiplies the step from `w` to `point`, not `point` itself.",
            lambda c, g, w, point: c + g @ point,
        ),
        Mistake(
            "The step is the wrong way round. It goes from `w` to `point`.",
            lambda c, g, w, point: c + g @ (w - point),
        ),
        Mistake(
            "That has an entry for each weight. The changes add up to one number, a dot product.",
            lambda c, g, w, point: c + g * (point - w),
        ),
    ],
)

steepest_step = Exercise(
    "steepest_step",
    lambda gradient, length: -length * gradient / (norm(gradient) or 1),
    lambda: [
        (np.array([3.0, 4.0]), 1.0),
        (np.array([-0.01, 0.02, 0.02]), 0.6),
        (np.array([0.0, 2.0]), 0.5),
        (np.array([1.0, -1.0]), 3.0),
        (np.array([0.0, 0.0]), 2.0),
        (np.zeros(3), 0.5),
        (np.array([-3.0, 0, -1, -2]), 2),
        (np.array([-3e-9, -4e-9]), 0.1),
    ],
    hints=[
        "Dividing a vector by its length, `np.linalg.norm`, leaves only its direction.",
        "Deal with a length of zero in an `if`, before you divide.",
    ],
    mistakes=[
        Mistake(
            "That is the steepest way up. The way down is opposite to the gradient.",
            lambda g, length: length * g / (norm(g) or 1),
        ),
        Mistake(
            "Your step grows with the gradient. Scale the gradient to length 1 first.",
            lambda g, length: -length * g,
        ),
        Mistake(
            "On level ground the result is nan, which is what zero over zero gives. Return "
            "zeros there.",
            lambda g, length: -length * g / norm(g),
        ),
        Mistake(
            "You divide by the squared length of the gradient. Take its square root.",
            lambda g, length: -length * g / (g @ g or 1),
        ),
        Mistake(
            "One zero entry does not make the ground level. Test the gradient's length.",
            lambda g, length: -length * g / norm(g) if g.all() else 0 * g,
        ),
        Mistake(
            "A very small gradient is treated as zero. It still has a direction, and the step "
            "should have the full length.",
            lambda g, length: -length * g / norm(g) if norm(g) > 1e-8 else 0 * g,
        ),
    ],
)


def _nudged(loss: Loss, w: Array, h: float) -> Array:
    return np.array([loss(point) for point in w + h * np.eye(len(w))])


estimate_gradient = Exercise(
    "estimate_gradient",
    lambda loss, w, h: cl.numerical_gradient(loss, w, h),
    lambda: [
        (described("w ↦ w³", lambda w: float(w[0] ** 3)), np.array([1.0]), 0.1),
        (described("w ↦ w₁²·w₂", lambda w: w[0] ** 2 * w[1]), np.array([3.0, 2.0]), 0.5),
        (described("w ↦ exp(Σ w²)", lambda w: np.exp(w @ w)), np.array([0.5, -1.0, 0.2]), 1e-3),
        (described("w ↦ w₁²·w₂", lambda w: w[0] ** 2 * w[1]), np.array([3, 2]), 0.25),
        (
            described("w ↦ w₁³ + 2w₂ − w₃·w₁", lambda w: w[0] ** 3 + 2 * w[1] - w[2] * w[0]),
            np.array([2.0, 0.0, 2.0]),
            0.2,
        ),
    ],
    hints=[
        "Loop over the weights. For weight $j$, you need a vector that is `h` in place $j$ and "
        "zero elsewhere.",
        "The rows of `h * np.eye(len(w))` are those vectors. Adding one to `w` makes a new array, "
        "so there is nothing to undo afterwards.",
    ],
    mistakes=[
        Mistake(
            "The two points are 2h apart, and you divide by h.",
            lambda f, w, h: (_nudged(f, w, h) - _nudged(f, w, -h)) / h,
        ),
        Mistake(
            "That is the forward difference. The central one looks a distance h to both sides.",
            lambda f, w, h: (_nudged(f, w, h) - f(w)) / h,
        ),
        Mistake(
            "The difference is multiplied by h, where it should be divided. Mind that "
            "`a / 2 * h` means `(a / 2) * h`.",
            lambda f, w, h: (_nudged(f, w, h) - _nudged(f, w, -h)) / 2 * h,
        ),
        Mistake(
            "That is the slope when every weight moves at once. A partial derivative moves "
            "just one.",
            lambda f, w, h: (f(w + h) - f(w - h)) / (2 * h),
        ),
    ],
    forbidden=[cl.numerical_gradient],
)


def _descend(
    gradient: Callable[[Array], Array],
    start: Array,
    rate: Callable[[int], float],
    epsilon: float,
    max_steps: int,
    *,
    size: Callable[[float, Array], Any] = lambda rate, g: rate * norm(g),
    takes_last: bool = True,
) -> tuple[Array, int]:
    w = start
    for k in range(1, max_steps + 1):
        g = gradient(w)
        before, w = w, w - rate(k) * g
        if size(rate(k), g) <= epsilon:
            return (w, k) if takes_last else (before, k - 1)
    return w, max_steps


def _counting_from_zero(*case: Any) -> tuple[Array, int]:
    w, steps = _descend(*case)
    return w, steps - 1


_SLOPE = described("w ↦ 2w", lambda w: 2 * w)
_TILTED = described("w ↦ (w₁, 3w₂)", lambda w: w * np.array([1, 3]))

descend = Exercise(
    "descend",
    lambda gradient, start, rate, epsilon, max_steps: _descend(
        gradient, start, rate, epsilon, max_steps
    ),
    lambda: [
        (_SLOPE, np.array([1.0]), described("k ↦ 0.25", lambda k: 0.25), 0.2, 10),
        (_SLOPE, np.array([1.0]), described("k ↦ 0.25", lambda k: 0.25), 0.25, 10),
        (_SLOPE, np.array([1.0]), described("k ↦ 0.1·k", lambda k: 0.1 * k), 1e-6, 3),
        (_TILTED, np.array([2.0, -1.0]), described("k ↦ 0.2", lambda k: 0.2), 1e-3, 100),
        (_TILTED, np.array([-3.0, 4.0]), described("k ↦ 0.1/k", lambda k: 0.1 / k), 0.05, 100),
        (_SLOPE, np.array([1.0]), described("k ↦ 0.25", lambda k: 0.25), 0.6, 10),
        (_TILTED, np.zeros(2), described("k ↦ 0.2", lambda k: 0.2), 0.01, 5),
        (_TILTED, np.array([1.0, 2.0]), described("k ↦ 0.2", lambda k: 0.2), 0.01, 1),
        (_TILTED, np.array([3, -2]), described("k ↦ 0.15", lambda k: 0.15), 0.01, 4),
        (_SLOPE, np.array([0.5, -2.0, 2.0, 1.5]), described("k ↦ 0.05", lambda k: 0.05), 0.02, 60),
        (_TILTED, np.array([0.1, 1.0]), described("k ↦ 0.7", lambda k: 0.7), 0.01, 6),
    ],
    hints=[
        "`for k in range(1, max_steps + 1)` counts the steps as the algorithm does. `rate` is a "
        "function, so the rate at step `k` is `rate(k)`.",
        "Keep the step in a variable. Subtract it first, and then compare its `np.linalg.norm` "
        "with `epsilon`.",
        "After a `break`, or when the loop runs out, `k` still holds the number of the last step.",
    ],
    mistakes=[
        Mistake(
            "You step along the gradient, which is uphill. Subtract it.",
            lambda g, *rest: _descend(lambda w: -g(w), *rest),
        ),
        Mistake(
            "You compare the gradient's length with ε. This rule tests the step, η‖∇C‖.",
            lambda *case: _descend(*case, size=lambda rate, g: norm(g)),
        ),
        Mistake(
            "You stop before the short step. Take it, count it, and then stop.",
            lambda *case: _descend(*case, takes_last=False),
        ),
        Mistake(
            "The weights are right, but the count of steps is one too low.", _counting_from_zero
        ),
        Mistake(
            "Each step uses the rate of the step before, as if they were numbered from 0. The "
            "first is `rate(1)`.",
            lambda g, w, rate, *rest: _descend(g, w, lambda k: rate(k - 1), *rest),
        ),
        Mistake(
            "You use the first rate throughout. Ask for `rate(k)` at every step.",
            lambda g, w, rate, *rest: _descend(g, w, lambda k: rate(1), *rest),
        ),
        Mistake(
            "It goes on after a step of exactly ε, which is short enough to stop.",
            lambda g, w, rate, epsilon, most: _descend(g, w, rate, epsilon * (1 - 1e-12), most),
        ),
        Mistake(
            "When the steps run out, you have taken one too few. Step number `max_steps` is "
            "allowed too.",
            lambda g, w, rate, epsilon, most: _descend(g, w, rate, epsilon, most - 1),
        ),
        Mistake(
            "You stop before the short step, though you count it. Take it, and then stop.",
            lambda *case: (_descend(*case, takes_last=False)[0], _descend(*case)[1]),
        ),
        Mistake(
            "The step is measured by its largest entry. The rule uses its Euclidean length.",
            lambda *case: _descend(*case, size=lambda rate, g: rate * abs(g).max()),
        ),
    ],
    forbidden=[cl.gradient_descent, cl.sgd, cl.sweep],
)

_WAVY = cl.Function(
    lambda w: float(w[0] ** 4 - 2 * w[0] ** 2 + w[0] / 2), lambda w: 4 * w**3 - 4 * w + 0.5
)
_WAVY_CASE = (
    described("w ↦ w⁴ − 2w² + w/2", _WAVY.loss),
    described("w ↦ 4w³ − 4w + ½", _WAVY.gradient),
)
_BOWL_CASE = (described("w ↦ 1 + Σ w²", lambda w: 1 + w @ w), _SLOPE)


def _runs(loss: Loss, gradient: Loss, starts: Array, rate: float, steps: int) -> list[cl.Run]:
    return [cl.gradient_descent(cl.Function(loss, gradient), w, rate, steps=steps) for w in starts]


def _pick(score: Callable[[cl.Run], Any], row: int = -1) -> Callable[..., Array]:
    return lambda *case: min(_runs(*case), key=score).path[row]


best_of = Exercise(
    "best_of",
    lambda loss, gradient, starts, rate, steps: _pick(lambda run: run.losses[-1])(
        loss, gradient, starts, rate, steps
    ),
    lambda: [
        (*_WAVY_CASE, np.array([[1.0], [-0.1]]), 0.05, 100),
        (*_WAVY_CASE, np.array([[0.5], [-1.6], [0.9]]), 0.02, 4),
        (*_WAVY_CASE, np.array([[2.0], [-1.0]]), 0.02, 3),
        (
            described("w ↦ Σ (w²/10 + sin 2w)", lambda w: np.sum(w**2 / 10 + np.sin(2 * w))),
            described("w ↦ w/5 + 2 cos 2w", lambda w: w / 5 + 2 * np.cos(2 * w)),
            np.array([[2.2, -0.8], [0.5, 0.4], [-3.5, 2.0]]),
            0.1,
            50,
        ),
        (*_BOWL_CASE, np.array([[1.0, -0.5], [-2.0, 1.0], [0.0, 3.0]]), 0.1, 3),
        (*_BOWL_CASE, np.array([[-3.0], [2.0], [-1.5], [0.5]]), 1.1, 2),
        (*_WAVY_CASE, np.array([[-1.3], [0.9], [0.1]]), 0.35, 1),
        (*_WAVY_CASE, np.array([[0.4]]), 0.05, 1),
    ],
    hints=[
        "`cl.gradient_descent(cl.Function(loss, gradient), start, rate, steps=steps).weights` is "
        "where one run ends.",
        "Collect the end points in a list. Python's `min` takes a `key`: a function that scores "
        "each item.",
    ],
    mistakes=[
        Mistake(
            "You choose the start with the lowest loss. A high start may lead to a deeper valley, "
            "so compare the ends.",
            _pick(lambda run: run.losses[0]),
        ),
        Mistake(
            "That is the best run's start. Return where it ended.",
            _pick(lambda run: run.losses[-1], row=0),
        ),
        Mistake(
            "That is the lowest loss. Return the weights that have it.",
            lambda *case: min(run.losses[-1] for run in _runs(*case)),
        ),
        Mistake(
            "You return the last run, whether or not it was the best.",
            lambda *case: _runs(*case)[-1].weights,
        ),
    ],
    atol=1e-5,
)

EXERCISES = [linear_fit, steepest_step, estimate_gradient, descend, best_of]
