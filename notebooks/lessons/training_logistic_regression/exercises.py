"""Exercises on training logistic regression, and on judging a classifier of many classes."""

from collections.abc import Callable
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake, described
from course_lib.inputs import Array

from .helpers import confusions


def _losses(p: Array, y: Array) -> Array:
    return np.logaddexp(0, (1 - 2 * y) * p)


loss_from_scores = Exercise(
    "loss_from_scores",
    _losses,
    lambda: [
        (np.array([0.0, 2.0, 2.0]), np.array([1, 1, 0])),
        (np.array([40.0, -40.0]), np.array([0, 1])),
        (np.array([40.0, -40.0]), np.array([1, 0])),
        (np.array([1000.0, 1000.0, -1000.0]), np.array([0, 1, 1])),
        (np.array([-0.5, 6.0, -7.0, 11.0, 200.0]), np.array([0, 0, 0, 1, 1])),
    ],
    hints=[
        "Both labels have the loss $\\log(1 + e^z)$. What is $z$ when $y = 0$, and when $y = 1$?",
        "Use $\\max(z, 0) + \\log(1 + e^{-|z|})$, with `np.maximum` and `np.log1p`.",
    ],
    mistakes=[
        Mistake(
            "The labels are the wrong way round. A high score should be cheap when y = 1.",
            lambda p, y: _losses(p, 1 - y),
        ),
        Mistake(
            "Large scores give inf or nan, as they do by way of the probability, which rounds "
            "to exactly 0 or 1. Work from the score.",
            lambda p, y: -y * np.log(cl.sigmoid(p)) - (1 - y) * np.log(1 - cl.sigmoid(p)),
        ),
        Mistake(
            "It is right for moderate scores, but not for large ones, where eᵖ overflows. "
            "Take the larger term out of the logarithm first.",
            lambda p, y: y * np.log(1 + np.exp(-p)) + (1 - y) * np.log(1 + np.exp(p)),
        ),
        Mistake(
            "Nearly: only the tiny losses are lost. Adding 1e-18 to 1 gives exactly 1. "
            "`np.log1p(t)` finds log(1 + t) without forming that sum.",
            lambda p, y: np.maximum((1 - 2 * y) * p, 0) + np.log(1 + np.exp(-np.abs(p))),
        ),
        Mistake(
            "For y = 1 a tiny loss vanishes. That happens in log(1 + eᵖ) − y·p, which "
            "subtracts two nearly equal numbers. Change the sign of the score instead.",
            lambda p, y: np.logaddexp(0, p) - y * p,
        ),
        Mistake(
            "That is the mean. Return each sample's own loss.",
            lambda p, y: _losses(p, y).mean(),
        ),
        Mistake(
            "The labels here are 0 and 1, so y·p is not the margin: it is 0 for every sample of "
            "class 0. The margin is (2y − 1)·p.",
            lambda p, y: np.logaddexp(0, -y * p),
        ),
        Mistake(
            "A large loss comes out as inf, since its exponential overflows before the logarithm "
            "is taken. Arrange that `exp` is never given a large positive number.",
            lambda p, y: np.log1p(np.exp((1 - 2 * y) * p)),
        ),
    ],
    forbidden=[cl.LogisticLoss.loss, cl.objectives.softplus],
    atol=1e-300,
)


def _gradient(w: Array, X: Array, y: Array, l2: float = 0.0) -> Array:
    return cl.LogisticLoss(X, y, l2).gradient(w)


def _mean_pull(errors: Array, X: Array) -> Array:
    return errors @ cl.with_ones(X) / len(X)


def _predicted(w: Array, X: Array) -> Array:
    return cl.sigmoid(cl.with_ones(X) @ w)


def _samples() -> list[tuple[Array, Array, Array]]:
    plane = np.array([[1.0, 2.0], [-1.0, 0.5], [3.0, -1.0], [0.5, 2.5], [2.0, 2.0]])
    return [
        (np.zeros(2), np.array([[1.0], [3.0], [-2.0]]), np.array([0, 1, 0])),
        (np.array([1.0, -0.5]), np.array([[2.0], [-1.0], [4.0]]), np.array([1, 0, 1])),
        (np.array([0.5, -1.0, 0.3]), plane, np.array([0, 1, 1, 0, 1])),
        (np.array([-2.0, 3, 0.5, -2]), np.array([[4, -1, 0], [-3, 2, 1]]), np.array([0, 1])),
        (np.array([0.2, -1.5]), np.arange(-2.0, 4)[:, None], np.array([1, 1, 0, 1, 1, 1])),
    ]


logistic_gradient = Exercise(
    "logistic_gradient",
    lambda w, X, y: _gradient(w, X, y),
    _samples,
    hints=[
        "Go forwards first: the scores, shape (n,), then the predictions, then the errors.",
        "Each weight's slope is the mean of its column of $\\tilde X$ times the errors. One matrix "
        "product does all of the columns, and leaves a vector of length $d + 1$.",
    ],
    mistakes=[
        Mistake(
            "The error is ŷ − y. With y − ŷ you have the way downhill, which is minus the "
            "gradient.",
            lambda *case: -_gradient(*case),
        ),
        Mistake(
            "That is the sum over the samples. The loss is a mean, so divide by n.",
            lambda w, X, y: _gradient(w, X, y) * len(y),
        ),
        Mistake(
            "You compare the label with the score. Put the score through the sigmoid first.",
            lambda w, X, y: _mean_pull(cl.with_ones(X) @ w - y, X),
        ),
        Mistake(
            "You multiply by the sigmoid's slope, ŷ(1 − ŷ). It is already accounted for: ŷ − y is "
            "the slope with respect to the score.",
            lambda w, X, y: _mean_pull(((q := _predicted(w, X)) - y) * q * (1 - q), X),
        ),
        Mistake(
            "The slope for the bias is missing. Use x̃, with its leading 1.",
            lambda *case: _gradient(*case)[1:],
        ),
    ],
    forbidden=[cl.LogisticLoss.gradient, cl.numerical_gradient],
)


def _path(gradient: Callable[[Array], Array], X: Array, rate: float, steps: int) -> Array:
    path = np.zeros((steps + 1, X.shape[1] + 1))
    for k in range(steps):
        path[k + 1] = path[k] - rate * gradient(path[k])
    return path


def _train(X: Array, y: Array, rate: float, steps: int) -> Array:
    return _path(cl.LogisticLoss(X, y).gradient, X, rate, steps)


train_logistic = Exercise(
    "train_logistic",
    _train,
    lambda: [
        *(
            (X, y, rate, steps)
            for (_, X, y), rate, steps in zip(
                _samples(), (1.0, 0.5, 0.2, 3.0, 0.7), (2, 3, 9, 4, 1)
            )
        ),
        (np.ones((2, 1)), np.array([0, 1]), 0.5, 3),  # the start is the minimum
    ],
    hints=[
        "There are `X.shape[1] + 1` weights. Keep a list that begins with that many zeros, and "
        "append to it at each step.",
        "The predictions depend on the weights, so they belong inside the loop. Write "
        "`w = w - ...`, which leaves the rows that you have already listed alone.",
    ],
    mistakes=[
        Mistake(
            "You climb the loss. Subtract the gradient, whose error is ŷ − y.",
            lambda X, y, rate, steps: _train(X, y, -rate, steps),
        ),
        Mistake(
            "Your steps are n times too long. The gradient is a mean over the samples.",
            lambda X, y, rate, steps: _train(X, y, rate * len(y), steps),
        ),
        Mistake(
            "Every step uses the predictions from the start. Work them out afresh in the loop.",
            lambda X, y, rate, steps: np.outer(range(steps + 1), _train(X, y, rate, 1)[1]),
        ),
        Mistake(
            "The zeros that you start from should be row 0.",
            lambda *case: _train(*case)[1:],
        ),
        Mistake(
            "Every row is the last one. That happens when one array is changed in place, as "
            "by `w -= ...`, and listed many times.",
            lambda X, y, rate, steps: np.tile(_train(X, y, rate, steps)[-1], (steps + 1, 1)),
        ),
        Mistake(
            "Those are only the final weights. Return a row for every step.",
            lambda *case: _train(*case)[-1],
        ),
    ],
    forbidden=[
        cl.gradient_descent,
        cl.sgd,
        cl.sweep,
        cl.logistic_regression,
        cl.LogisticLoss.gradient,
    ],
)


def _without_bias(w: Array) -> Array:
    return np.append(0, w[1:])


penalised_gradient = Exercise(
    "penalised_gradient",
    lambda w, X, y, l2: _gradient(w, X, y, l2),
    lambda: [
        *((*case, l2) for case, l2 in zip(_samples()[1:], (0.1, 2.0, 0.3, 0.0))),
        (np.array([1.0, -3]), np.array([[1.0], [2]]), np.array([1, 0]), 0.5),
    ],
    hints=[
        "The gradient of a sum is the sum of the gradients, and you have written one of them.",
        "The slope of $\\frac\\alpha2 w_j^2$ is $\\alpha w_j$. Add that to every entry but the "
        "first, and take care not to change `w` itself.",
    ],
    mistakes=[
        Mistake(
            "You penalise the bias too. Leave its slope as it was.",
            lambda w, X, y, l2: _gradient(w, X, y) + l2 * w,
        ),
        Mistake(
            "The penalty's slope is twice too large. Its ½ cancels the 2 from the square.",
            lambda w, X, y, l2: _gradient(w, X, y, 2 * l2),
        ),
        Mistake(
            "You divide the penalty by n. It is added once, after the mean has been taken.",
            lambda w, X, y, l2: _gradient(w, X, y, l2 / len(y)),
        ),
        Mistake(
            "You subtract the penalty's slope, which would reward large weights. Add it.",
            lambda w, X, y, l2: _gradient(w, X, y) - l2 * _without_bias(w),
        ),
    ],
    forbidden=[cl.LogisticLoss.gradient, cl.numerical_gradient],
)


def _class_scores(fit: Callable[..., Array], X: Array, y: Array, X_new: Array) -> Array:
    return cl.with_ones(X_new) @ np.array([fit(X, 1.0 * (y == c)) for c in np.unique(y)]).T


def _against_rest(fit: Callable[..., Array], X: Array, y: Array, X_new: Array) -> Array:
    return np.unique(y)[_class_scores(fit, X, y, X_new).argmax(axis=1)]


def _fit_zero_one(X: Array, labels: Array) -> Array:
    if not np.isin(labels, (0, 1)).all():
        raise ValueError(f"fit needs the labels 0 and 1, but was given {np.unique(labels)}.")
    objective, w = cl.LogisticLoss(X, labels, l2=0.5), np.zeros(X.shape[1] + 1)
    for _ in range(8):  # Newton's steps, without the library's fitter, since a browser has no SciPy
        w = w - np.linalg.solve(objective.hessian(w), objective.gradient(w))
    return w


def _fit_means(X: Array, labels: Array) -> Array:
    chosen = np.asarray(labels) == 1
    inside, outside = X[chosen].mean(axis=0), X[~chosen].mean(axis=0)
    return np.append(outside @ outside - inside @ inside, 2 * (inside - outside)) / 10


def _scattered(labels: list[int], d: int) -> tuple[Array, Array, Array]:
    points = np.random.default_rng(d).normal(1, 1.5, (len(labels) + 12, d)).round(2)
    return points[12:], np.array(labels), points[:12]


def _many_classes() -> list[tuple[Any, ...]]:
    fit = described("X, y ↦ the weights of logistic regression with l2 = 0.5", _fit_zero_one)
    X = np.array([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [1.0, 0.0], [5.0, 1.0], [1.0, 5.0]])
    new = np.array([[0.0, 5.0], [6.0, 0.0], [-1.0, -1.0], [2.4, 1.6], [5.0, 6.5], [9.0, 7.5]])
    means = described("X, y ↦ the weights of a classifier that picks the nearer mean", _fit_means)
    return [
        *((fit, X, np.array(labels * 2), new) for labels in ([0, 1, 2], [7, 3, 5])),
        (fit, X, np.array([4, -1, 4, 4, -1, 4]), new[:1]),
        (fit, X, np.array([1, 2, 3] * 2), np.array([[-9.0, -7.0], [-6.0, 12.0]])),
        (fit, *_scattered([2, 2, 9, -1, 2, 4, 9, 4], 3)),
        (means, *_scattered([1, 1, 1, 5, 3, 0, 3, 8, 0], 4)),
        (means, *_scattered([6, 6, 2, 6, 10, 2, 6], 2)),
    ]


one_against_rest = Exercise(
    "one_against_rest",
    _against_rest,
    _many_classes,
    hints=[
        "`np.unique(y)` lists the classes. For each, `y == c` says which samples belong to it, "
        "and `.astype(float)` makes those the labels 0 and 1.",
        "Put the scores in a table, with a row for each new sample and a column for each class. "
        "`argmax` along the right axis gives column numbers, which you must turn into labels.",
    ],
    mistakes=[
        Mistake(
            "Those are positions in the list of classes. The labels need not be 0, 1, 2, so look "
            "each one up.",
            lambda *case: _class_scores(*case).argmax(axis=1),
        ),
        Mistake(
            "You take the first classifier that says yes. There may be several, or none. "
            "Compare their scores.",
            lambda fit, X, y, new: np.unique(y)[(_class_scores(fit, X, y, new) > 0).argmax(axis=1)],
        ),
        Mistake(
            "You choose the class that is least likely. Label the class 1 and the rest 0, and "
            "take the highest score.",
            lambda fit, X, y, new: np.unique(y)[_class_scores(fit, X, y, new).argmin(axis=1)],
        ),
        Mistake(
            "You predict for the training samples. Train on `X`, and score `X_new`.",
            lambda fit, X, y, new: _against_rest(fit, X, y, X),
        ),
        Mistake(
            "The scores leave out the bias. Each classifier has its own, so it changes which "
            "one wins.",
            lambda fit, *rest: _against_rest(lambda *data: _without_bias(fit(*data)), *rest),
        ),
    ],
)


confusion_counts = Exercise(
    "confusion_counts",
    confusions,
    lambda: [
        (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2),
        (np.array([2, 0, 1, 2, 2, 1]), np.array([2, 0, 2, 0, 2, 1]), 3),
        (np.array([0, 2, 2]), np.array([0, 0, 2]), 4),
        (np.array([1, 1, 2, 1, 1]), np.array([3, 3, 0, 3, 1]), 5),
        (np.zeros(300, dtype=int), np.ones(300, dtype=int), 2),
    ],
    hints=[
        "Start with a square table of zeros. Each sample adds 1 to one cell.",
        "`zip(truth, predicted)` gives each sample's row and column.",
    ],
    mistakes=[
        Mistake(
            "Your table is transposed. The true class chooses the row.",
            lambda truth, predicted, classes: confusions(predicted, truth, classes),
        ),
        Mistake(
            "No cell gets past 1, though each sample should add to its cell. Mind that with "
            "arrays as indices, `table[rows, columns] += 1` adds only once to a cell, however "
            "often it is named.",
            lambda *case: np.minimum(confusions(*case), 1),
        ),
        Mistake(
            "The table ends at the largest true label. A class may be absent, so take its "
            "size from `classes`.",
            lambda truth, predicted, classes: confusions(truth, predicted, truth.max() + 1),
        ),
    ],
    forbidden=[confusions, cl.joint_table],
)

EXERCISES = [
    loss_from_scores,
    logistic_gradient,
    train_logistic,
    penalised_gradient,
    one_against_rest,
    confusion_counts,
]
