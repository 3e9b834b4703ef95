"""Exercises on the perceptron criterion, and the rules that descend it."""

from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake, described
from course_lib.inputs import Array
from course_lib.schedules import Schedule

from .helpers import (
    batch_epoch,
    circle_gradient,
    circle_score,
    criterion,
    margins,
    single_sample_epoch,
)


def _scored_samples() -> list[tuple[Array, Array, Array]]:
    plane = np.array([[1.0, 2.0], [-1.0, 0.5], [3.0, -1.0], [0.5, 2.5], [2.0, 2.0]])
    labels = np.array([-1.0, 1, 1, -1, 1])
    return [
        (np.array([1.0, 2.0]), np.array([[1.0], [-3.0], [2.0]]), np.array([-1.0, 1, 1])),
        (np.array([-0.5, 1.0]), np.array([[-1.0], [2.0]]), np.array([-1.0, 1])),
        (np.array([0.0, 1.0]), np.array([[0.5], [0.25], [-0.625]]), np.array([1.0, -1, 1])),
        (np.array([0.5, 2.0, 1.0]), plane, labels),
        (np.zeros(3), plane, labels),
        (
            np.array([-1.0, 1.0]),
            np.array([[1.0], [1.0], [1.001], [1.0]]),
            np.array([1.0, -1, 1, -1]),
        ),
        (
            np.array([-1.5, 0.5, -2, 1]),
            np.array([[1, 2, -1], [0, -1, 3], [2, 0, 1]]),
            np.array([1, -1, -1]),
        ),
    ]


perceptron_criterion = Exercise(
    "perceptron_criterion",
    criterion,
    _scored_samples,
    hints=[
        "Work out all $n$ margins at once: the scores are a matrix times a vector, and each is "
        "then multiplied by its label.",
        "Either pick out the mistakes with a mask of `True` and `False`, or let `np.maximum` turn "
        "the share of every other sample into 0.",
    ],
    mistakes=[
        Mistake(
            "A mistake has a negative margin, and a loss should be positive. Change the sign.",
            lambda *case: -criterion(*case),
        ),
        Mistake(
            "You take a mean. This loss, alone in the course, is a sum.",
            lambda w, X, y: criterion(w, X, y) / len(y),
        ),
        Mistake(
            "You add up every sample, so right answers cancel wrong ones. Keep only the mistakes.",
            lambda *case: -margins(*case).sum(),
        ),
        Mistake(
            "That is the number of mistakes. Add up how far below zero their margins are.",
            lambda *case: np.sum(margins(*case) <= 0),
        ),
        Mistake(
            "The scores leave out the bias, `w[0]`.",
            lambda w, X, y: criterion(np.append(0, w[1:]), X, y),
        ),
    ],
    forbidden=[criterion],
)


def _pull(chosen: Any, X: Array, y: Array) -> Array:
    return (chosen * y) @ cl.with_ones(X)


def _gradient(w: Array, X: Array, y: Array) -> Array:
    return -_pull(margins(w, X, y) <= 0, X, y)


criterion_gradient = Exercise(
    "criterion_gradient",
    _gradient,
    _scored_samples,
    hints=[
        "Make a mask that is `True` at the mistakes, and use it to pick rows of `cl.with_ones(X)` "
        "and entries of `y`.",
        "A vector times a matrix, `v @ A`, adds up the rows of `A`, each multiplied by its entry "
        "of `v`. With no rows, it gives zeros.",
    ],
    mistakes=[
        Mistake(
            "That is the direction of the update, downhill. The gradient points the other way.",
            lambda *case: -_gradient(*case),
        ),
        Mistake(
            "Samples with a margin of exactly 0 are left out, but they are mistakes too. "
            "Otherwise the gradient at w = 0 is zero, and training never starts.",
            lambda w, X, y: -_pull(margins(w, X, y) < 0, X, y),
        ),
        Mistake(
            "Every sample contributes to your sum. Those that are right have a loss of 0, and "
            "no slope.",
            lambda w, X, y: -_pull(True, X, y),
        ),
        Mistake(
            "You divide by the number of samples. The criterion is a sum, so its gradient is too.",
            lambda w, X, y: _gradient(w, X, y) / len(y),
        ),
        Mistake(
            "The slope for the bias is missing. Use x̃, with its leading 1.",
            lambda *case: _gradient(*case)[1:],
        ),
        Mistake(
            "A negative sample with a score of 0 is left out. Its prediction is right, but "
            "its margin is 0, which counts as a mistake.",
            lambda w, X, y: -_pull((cl.with_ones(X) @ w > 0) != (y > 0), X, y),
        ),
    ],
)


def _batch(X: Array, y: Array, start: Array, rate: Schedule, steps: int) -> tuple[Array, int]:
    w, k = start, 0
    while k < steps and margins(w, X, y).min() <= 0:
        k += 1
        w = w - rate(k) * _gradient(w, X, y)
    return w, k


def _batch_cases() -> list[tuple[Any, ...]]:
    pair, line = np.array([[-1.0], [2.0]]), np.array([[-1.1], [0.7], [1.3], [2.9]])
    plane = np.array([[1.1, 2.3], [-1.3, 0.7], [3.1, -0.9], [0.4, 2.6], [2.2, 1.7]])
    half, falling = described("k ↦ 0.5", lambda k: 0.5), described("k ↦ 1/k", lambda k: 1 / k)
    return [
        (pair, np.array([-1.0, 1]), np.zeros(2), half, 5),
        (pair, np.array([-1.0, 1]), np.array([0.0, 1]), half, 5),
        (line, np.array([-1.0, 1, -1, 1]), np.array([0.23, -1]), falling, 4),
        (plane, np.array([-1.0, 1, 1, -1, 1]), np.array([0.13, -2, 3]), half, 50),
        (np.ones((2, 1)), np.array([-1.0, 1]), np.zeros(2), half, 3),  # mistakes that cancel
        (pair, np.array([-1.0, 1]), np.array([1.0, 1]), falling, 5),
        (pair, np.array([-1.0, 1]), np.array([-2.0, 1]), half, 5),
        (pair, np.array([-1.0, 1]), np.array([0.0, 1e-6]), half, 5),
        (pair, np.array([1.0, -1]), np.array([0.3, 2]), falling, 1),
        (pair, np.array([-1, 1]), np.array([3, -2]), half, 2),
    ]


batch_rule = Exercise(
    "batch_rule",
    _batch,
    _batch_cases,
    hints=[
        "Each turn of the loop finds the mistakes afresh, leaves if there are none, and otherwise "
        "makes one update. You may call your `criterion_gradient`.",
        "`rate` is a function, so the first update uses `rate(1)`. Keep a counter that goes up "
        "just before each update, and return it with the weights.",
    ],
    mistakes=[
        Mistake(
            "You step up the criterion. Subtract the gradient, which means adding Σ y·x̃.",
            lambda X, y, w, rate, n: _batch(X, y, w, lambda k: -rate(k), n),
        ),
        Mistake(
            "The weights are right, but the count goes on when there is nothing left to correct. "
            "Leave the loop as soon as there is no mistake.",
            lambda X, y, w, rate, n: (_batch(X, y, w, rate, n)[0], n),
        ),
        Mistake(
            "It stops while some margins are exactly 0. The criterion is 0 there, yet those "
            "samples are mistakes. Stop only when every margin is above 0.",
            lambda X, y, w, rate, n: _batch(X, y, w, rate, n if criterion(w, X, y) else 0),
        ),
        Mistake(
            "Every update uses the first rate. Update number k uses `rate(k)`.",
            lambda X, y, w, rate, n: _batch(X, y, w, lambda k: rate(1), n),
        ),
        Mistake(
            "You divide by the number of samples. The batch rule adds the whole sum.",
            lambda X, y, w, rate, n: _batch(X, y, w, lambda k: rate(k) / len(y), n),
        ),
        Mistake(
            "The weights are right, but when it stops early the count is one too many. The pass "
            "that finds no mistake makes no update.",
            lambda *case: (_batch(*case)[0], min(_batch(*case)[1] + 1, case[-1])),
        ),
    ],
    forbidden=[cl.perceptron],
)


circle_slope = Exercise(
    "circle_slope",
    circle_gradient,
    lambda: [
        (np.array([4.0, 1.0]), np.array([3.0, 2.0, 5.0])),
        (np.array([0.0, -1.5]), np.array([0.5, 1.0, 1.0])),
        (np.array([-0.3, 0.8]), np.array([1.7, 0.4, -2.0])),
        (np.array([1, -2]), np.array([-3, 1, 4])),
    ],
    hints=[
        "Write the score out as $r^2 - (x_1 - c_1)^2 - (x_2 - c_2)^2$. The sample is fixed, and "
        "you differentiate with respect to $r$, $c_1$ and $c_2$ in turn.",
        "Check the sign by thinking: moving the centre towards $x$ should raise the score.",
    ],
    mistakes=[
        Mistake(
            "The centre's slopes have the wrong sign. There are two minus signs, one in front of "
            "the square and one from the chain rule, and they cancel.",
            lambda x, w: 2 * np.append(w[0], w[1:] - x),
        ),
        Mistake(
            "The weight is r, and the score has r², whose slope is 2r.",
            lambda x, w: np.append(1, 2 * (x - w[1:])),
        ),
        Mistake(
            "Differentiating a square brings down a factor of 2.",
            lambda x, w: circle_gradient(x, w) / 2,
        ),
        Mistake(
            "The radius is a weight too. Its slope comes first.",
            lambda x, w: 2 * (x - w[1:]),
        ),
    ],
    forbidden=[circle_gradient, cl.numerical_gradient],
)


def _machine_cases() -> list[tuple[Any, ...]]:
    line = (
        described("x, w ↦ wᵀx̃", lambda x, w: w[0] + w[1:] @ x),
        described("x, w ↦ x̃", lambda x, w: np.append(1.0, x)),
    )
    circle = (
        described("x, w ↦ r² − ‖x − c‖²", lambda x, w: circle_score(x, w)),
        described("its gradient with respect to w", lambda x, w: circle_gradient(x, w)),
    )
    plane = np.array([[2.0, 0.0], [1.5, 0.5], [0.2, -0.3], [3.0, 3.0], [1.0, 2.0]])
    return [
        (*line, np.array([[-1.0], [2.0], [3.0]]), np.array([-1.0, 1, 1]), np.zeros(2), 0.5),
        (*circle, plane, np.array([1.0, 1, -1, -1, 1]), np.array([1.0, 0, 0]), 0.1),
        (*circle, plane, np.array([-1.0, 1, 1, 1, -1]), np.array([2.0, 1, 1]), 0.05),
        (*line, np.array([[2.0], [-1.0]]), np.array([1.0, -1]), np.zeros(2), 0.5),
        (*line, np.array([[1.0], [0.5]]), np.array([1.0, -1]), np.array([-1.0, 1]), 0.25),
        (*line, np.array([[1.0]]), np.array([-1.0]), np.array([-1.0, 1]), 0.25),
        (*line, np.array([[3]]), np.array([-1]), np.array([1, 1]), 0.25),
        (
            *line,
            np.array([[1.0, 0, 2], [-1, 2, 0]]),
            np.array([1.0, -1]),
            np.array([1e-6, 0, 0, 0]),
            2.0,
        ),
    ]


machine_epoch = Exercise(
    "machine_epoch",
    single_sample_epoch,
    _machine_cases,
    hints=[
        "Compare it with the inner loop of `single_sample_rule`. Which expression there is the "
        "score, and which is the score's gradient?",
        "Both `score` and `slope` depend on the weights, so give them the newest `w` each time. "
        "They take the sample as it is, with no 1 in front.",
    ],
    mistakes=[
        Mistake(
            "That is the batch rule: every sample is judged by the weights that you began with. "
            "Update straight after each mistake.",
            batch_epoch,
        ),
        Mistake(
            "The step goes the wrong way. The loss is −y·f, so going downhill adds η·y·∇f.",
            lambda f, g, X, y, w, rate: single_sample_epoch(f, g, X, y, w, -rate),
        ),
        Mistake(
            "The slopes are taken at the weights that you began with. For a model that is not "
            "linear, they change with every update.",
            lambda f, g, X, y, w, rate: single_sample_epoch(f, lambda x, _: g(x, w), X, y, w, rate),
        ),
        Mistake(
            "A margin of exactly 0 goes uncorrected, but it is a mistake too. Otherwise a "
            "linear model never leaves w = 0.",
            lambda f, *rest: single_sample_epoch(lambda x, w: f(x, w) or np.nan, *rest),
        ),
        Mistake(
            "You update on every sample. Leave the weights alone when the margin is above 0.",
            lambda f, g, X, y, w, rate: single_sample_epoch(lambda *_: 0, g, X, y, w, rate),
        ),
    ],
    forbidden=[single_sample_epoch],
)

EXERCISES = [perceptron_criterion, criterion_gradient, batch_rule, circle_slope, machine_epoch]
