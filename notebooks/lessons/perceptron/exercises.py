"""Exercises on the perceptron: its decision, its geometry, its rule and its two fates."""

from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array

from .helpers import Multiplier, rosenblatt, visits


def _scores(X: Array, w: Array) -> Array:
    return cl.with_ones(X) @ w


def _signs(scores: Array) -> Array:
    return 2.0 * (scores > 0) - 1


perceptron_predict = Exercise(
    "perceptron_predict",
    lambda X, w: _signs(_scores(X, w)),
    lambda: [
        (np.array([[1.0], [5.0]]), np.array([-3.0, 1])),
        (np.array([[1.0, 1], [2, 1], [0, 3], [4, 0]]), np.array([-4.0, 1, 2])),
        (np.array([[0.3], [-0.2]]), np.array([0.0, 1.0])),
        (np.array([[1.0], [-1.0], [-5.0]]), np.array([3.0, 1])),
        (np.array([[1e-9], [-1e-9]]), np.array([0.0, -2])),
        (np.array([[1, 0, 2], [0, 3, -1], [-2, 1, 0], [1, 1, -2]]), np.array([0.5, 1, -0.5, 2])),
        (np.array([[2.0, -1], [-1, 2]]), np.array([0.5, -1, 3])),
    ],
    hints=[
        "All the scores come from one matrix product, as the predictions did in the last lesson.",
        "`np.where(condition, a, b)` takes `a` where the condition holds and `b` elsewhere.",
    ],
    mistakes=[
        Mistake(
            "A score of 0 gets the prediction 0, as it would from `np.sign`, and 0 is not a "
            "class. That score predicts −1.",
            lambda X, w: np.sign(_scores(X, w)),
        ),
        Mistake(
            "A score of exactly 0 gets +1. In this course it gets −1, so test with `>`.",
            lambda X, w: -_signs(-_scores(X, w)),
        ),
        Mistake(
            "You return 0 and 1, or False and True. The perceptron's labels are −1 and +1.",
            lambda X, w: _scores(X, w) > 0,
        ),
        Mistake("The bias `w[0]` is left out of the score.", lambda X, w: _signs(X @ w[1:])),
        Mistake("Those are the scores. Turn each one into −1 or +1.", _scores),
    ],
)


def _distances(X: Array, w: Array) -> Array:
    return _scores(X, w / np.linalg.norm(w[1:]))


signed_distances = Exercise(
    "signed_distances",
    _distances,
    lambda: [
        (np.array([[1.0], [5.0]]), np.array([-6.0, 2])),
        (np.array([[0.0, 0], [3, 4], [2, 1]]), np.array([-10.0, 3, 4])),
        (np.array([[1.0, 0, 2], [-1, 3, 0]]), np.array([1.0, 2, -1, 2])),
        (np.array([[1.5, -2.0], [-4, 0.5], [1, 0]]), np.array([0.25, -0.25, 0.1])),
        (np.array([[2, -1]]), np.array([0.0, -1, 2])),
    ],
    hints=[
        "Work out the scores, and divide them all by one number.",
        "That number is the length of the normal vector. Which entries of `w` is it made of? "
        "`np.linalg.norm` gives a length.",
    ],
    mistakes=[
        Mistake(
            "You divide by the length of all of w. The bias is not part of the normal vector: it "
            "moves the boundary without turning it.",
            lambda X, w: _scores(X, w) / np.linalg.norm(w),
        ),
        Mistake(
            "Those are the scores, which double if w is doubled. Divide by the normal's length.",
            _scores,
        ),
        Mistake(
            "You divide by the squared length of the normal. Take its square root.",
            lambda X, w: _scores(X, w) / (w[1:] @ w[1:]),
        ),
        Mistake(
            "The sizes are right, but keep the sign: it says which side the sample is on.",
            lambda X, w: abs(_distances(X, w)),
        ),
        Mistake(
            "The bias is left out of the length, rightly, but it does belong in the score.",
            lambda X, w: X @ w[1:] / np.linalg.norm(w[1:]),
        ),
    ],
)


def _only_changes(path: Array) -> Array:
    return path[np.append(True, np.diff(path, axis=0).any(axis=1))]


perceptron_path = Exercise(
    "perceptron_path",
    lambda X, y, epochs: visits(X, y, epochs),
    lambda: [
        (np.array([[-1.0], [1.0]]), np.array([-1.0, 1]), 1),
        (np.array([[1.0], [3.0], [4.0]]), np.array([-1.0, 1, 1]), 2),
        (np.array([[2.0, 1], [-1, -2], [1, 3], [0, -1]]), np.array([1.0, -1, 1, -1]), 3),
        (np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, 1, 1, -1]), 2),
        (np.array([[0.25], [0.5], [-0.25]]), np.array([1, -1, 1]), 3),
        (np.array([[1.0], [-1.0], [-1.01]]), np.array([1.0, 1, 1]), 2),
        (np.array([[1.0], [-0.999]]), np.array([1.0, 1]), 4),
        (np.array([[1, -2, 0], [2, 1, -1]]), np.array([-1, 1]), 2),
    ],
    hints=[
        "Use two loops, the epochs outside and the samples inside. "
        "`zip(cl.with_ones(X), y)` gives each $\\tilde x$ with its label.",
        "Only the update belongs under the `if`. The weights are recorded after every visit, "
        "whether or not they changed.",
        "Write `w = w + ...`, which makes a new array. `w += ...` changes the old one, and with it "
        "everything that you have already recorded.",
    ],
    mistakes=[
        Mistake(
            "Every row is zero. At w = 0 every margin is 0: does that count as a mistake, and "
            "is the correction kept?",
            lambda X, y, n: 0 * visits(X, y, n),
        ),
        Mistake(
            "You add y·x̃, as `cl.perceptron` does. It makes the same decisions, but Rosenblatt's "
            "y − f(x) is 2y on a mistake, and this exercise asks for that.",
            lambda X, y, n: visits(X, y, n) / 2,
        ),
        Mistake(
            "A negative sample with a score of 0 goes uncorrected. Its prediction is right, "
            "but the rule asks whether the margin is ≤ 0.",
            lambda X, y, n: visits(X, y, n, lambda y, p: y - (1 if p > 0 else -1)),
        ),
        Mistake(
            "At a score of 0 you take only half a step, as if the prediction there were 0. "
            "Test whether the margin is ≤ 0, and add 2y·x̃ if it is.",
            lambda X, y, n: visits(X, y, n, lambda y, p: y - np.sign(p)),
        ),
        Mistake(
            "You subtract the correction, which makes the mistake worse. Add it.",
            lambda X, y, n: visits(X, y, n, lambda y, p: -rosenblatt(y, p)),
        ),
        Mistake(
            "Every row is the last one. That happens when one array is changed in place, as "
            "by `w += ...`, and recorded many times. Make a new array at each update.",
            lambda X, y, n: 0 * visits(X, y, n) + visits(X, y, n)[-1],
        ),
        Mistake(
            "You record the weights only when they change. Record them after every visit.",
            lambda X, y, n: _only_changes(visits(X, y, n)),
        ),
        Mistake(
            "The starting weights are missing. Row 0 should be all zeros.",
            lambda X, y, n: visits(X, y, n)[1:],
        ),
    ],
    forbidden=[cl.perceptron],
)


def _bound(rows: Array, margins: Array, power: int = 2) -> float:
    radius, gamma = np.linalg.norm(rows, axis=1).max(), margins.min()
    return (radius / gamma) ** power if gamma > 0 else np.inf


def margins(X: Array, y: Array, w: Array) -> Array:
    return y * _scores(X, w / np.linalg.norm(w))


update_bound = Exercise(
    "update_bound",
    lambda X, y, w: _bound(cl.with_ones(X), margins(X, y, w)),
    lambda: [
        (np.array([[-1.0], [1.0]]), np.array([-1.0, 1]), np.array([0.0, 4])),
        (np.array([[0.0], [2.0], [3.0]]), np.array([-1.0, 1, 1]), np.array([-3.0, 4])),
        (np.array([[2.0, 1], [-1, -2], [1, 3]]), np.array([1.0, -1, 1]), np.array([1.0, 2, 2])),
        (np.array([[0.0], [2.0], [3.0]]), np.array([-1.0, 1, -1]), np.array([-3.0, 4])),
        (np.array([[-0.5], [2.0]]), np.array([1.0, 1]), np.array([0.0, 1])),
        (np.array([[1.0], [3.0]]), np.array([-1.0, 1]), np.array([-1.0, 1])),
        (
            np.array([[1.0, 3], [-4, 0.5], [0.5, -1]]),
            np.array([1.0, -1, -1]),
            np.array([-0.2, 0.3, 0.1]),
        ),
        (np.array([[-5.0], [1.001], [2]]), np.array([1.0, -1, -1]), np.array([1.0, -1])),
        (np.array([[0.5, 6.0], [2, 0], [-1, 1]]), np.array([1.0, 1, -1]), np.array([0.0, 1, 0])),
    ],
    hints=[
        "The proof is all about $\\tilde x$ and the whole of $w$, so here the 1 counts towards "
        "$R$, and the bias counts towards the length of `w`.",
        "`np.linalg.norm(M, axis=1)` gives the length of each row. $R$ is the largest of "
        "something, and $\\gamma$ is the smallest of something else.",
    ],
    mistakes=[
        Mistake(
            "R is measured without the leading 1. The updates add x̃, so it is x̃ that counts.",
            lambda X, y, w: _bound(X, margins(X, y, w)),
        ),
        Mistake(
            "You use w as it comes. Scale it to length 1 first, or doubling it would improve the "
            "bound.",
            lambda X, y, w: _bound(cl.with_ones(X), y * _scores(X, w)),
        ),
        Mistake(
            "You leave the bias out of the length of w. That gives distances in the picture, but "
            "the proof needs the whole of u to have length 1.",
            lambda X, y, w: _bound(cl.with_ones(X), y * _distances(X, w)),
        ),
        Mistake(
            "That is R/γ. The bound is its square.",
            lambda X, y, w: _bound(cl.with_ones(X), margins(X, y, w), power=1),
        ),
        Mistake(
            "Weights that make a mistake prove nothing. Keep the sign of each margin, and return "
            "`np.inf` if the smallest is not positive.",
            lambda X, y, w: _bound(cl.with_ones(X), abs(margins(X, y, w))),
        ),
        Mistake(
            "A negative margin still gives a finite bound. If the smallest margin is not "
            "positive, return `np.inf`.",
            lambda X, y, w: _bound(cl.with_ones(X), abs(margins(X, y, w).min(keepdims=True))),
        ),
    ],
)


def _repeat(X: Array, y: Array, multiplier: Multiplier = rosenblatt) -> tuple[int, int]:
    ends = visits(X, y, 130, multiplier)[:: len(y)].tolist()
    return next((ends.index(w), k) for k, w in enumerate(ends) if ends.index(w) < k)


def _cycle_cases() -> list[tuple[Any, ...]]:
    return [
        (np.array([[-1.0], [1.0]]), np.array([-1.0, 1])),
        (np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, 1, 1, -1])),
        (np.array([[1.0], [2], [3], [4]]), np.array([-1.0, 1, -1, 1])),
        (np.array([[1.0], [2], [3], [5], [6]]), np.array([-1.0, -1, 1, -1, 1])),
        (
            np.array([[1, 1, 2], [-2, 1, 0], [0, 2, -2], [1, 2, -1], [-2, 1, -2]]),
            np.array([1, -1, 1, -1, -1]),
        ),
        (
            np.array([[-1, -1, 3], [-1, -3, 2], [1, 2, -3], [1, 3, -1], [1, 2, 2]]),
            np.array([-1, 1, -1, 1, -1]),
        ),
        (np.array([[7.0], [8.0]]), np.array([-1.0, 1])),
    ]


first_repeat = Exercise(
    "first_repeat",
    lambda X, y: _repeat(X, y),
    _cycle_cases,
    hints=[
        "Run one epoch at a time, carrying the weights on. Before each epoch, ask whether you have "
        "met these weights before. A cycle can be several epochs long, so remember them all.",
        "A dictionary from weights to the number of epochs done will serve. An array cannot be a "
        "key, but `tuple(w)` can.",
    ],
    mistakes=[
        Mistake(
            "That is always (0, 1), as if the first epoch changed nothing. Does a margin of 0 "
            "count as a mistake? Does an update in place change the stored weights too?",
            lambda X, y: _repeat(X, y, lambda y, p: 0),
        ),
        Mistake(
            "Both numbers are one too high. The starting zeros are the weights after 0 epochs.",
            lambda X, y: np.add(_repeat(X, y), 1),
        ),
        Mistake(
            "The two are the other way round. Return the earlier one first.",
            lambda X, y: _repeat(X, y)[::-1],
        ),
        Mistake(
            "The second number is the length of the cycle. Return the epoch at which it closes.",
            lambda X, y: (_repeat(X, y)[0], np.ptp(_repeat(X, y))),
        ),
        Mistake(
            "A negative sample with a score of 0 goes uncorrected. Its prediction is right, "
            "but the rule asks whether the margin is ≤ 0.",
            lambda X, y: _repeat(X, y, lambda y, p: y - (1 if p > 0 else -1)),
        ),
        Mistake(
            "A return to the starting zeros goes unnoticed. They are the weights after 0 epochs, "
            "so they can be the earlier of the two.",
            lambda X, y: np.add(_repeat(X, y), _repeat(X, y)[0] == 0),
        ),
    ],
)

EXERCISES = [perceptron_predict, signed_distances, perceptron_path, update_bound, first_repeat]
