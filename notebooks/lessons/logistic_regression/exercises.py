"""Exercises on the sigmoid, cross-entropy and feature maps."""

from functools import partial
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array

from .helpers import bumps, squared_distances


def _clipped(p: Array, reach: float) -> Array:
    return cl.sigmoid(np.clip(p, -reach, reach))


stable_sigmoid = Exercise(
    "stable_sigmoid",
    lambda p: cl.sigmoid(p),
    lambda: [
        (np.array([0.0, 2.0, -1.0]),),
        (np.array([-1000.0, 1000.0]),),
        (np.array([-40.0, 40.0]),),
        (np.array([-60.0, -5.0, 0.25, 720.0]),),
        (np.array([-2, 0, 3]),),
        (np.array([-600.0, 600.0]),),
        (np.array([-0.5, -0.001, -12.0, 9.0]),),
    ],
    rules=["no warnings"],
    hints=[
        "The two forms are equal, and each overflows on one side only. Which has an exponent that "
        "is never positive when $p \\ge 0$? Which when $p < 0$?",
        "In both of those cases the exponential is $e^{-|p|}$. Work that out once, and let "
        "`np.where` choose the numerator.",
    ],
    mistakes=[
        Mistake(
            "A large score gives nan, as it does when eᵖ overflows and infinity is divided by "
            "infinity. Use the other form there.",
            lambda p: np.exp(p) / (1 + np.exp(p)),
        ),
        Mistake(
            "That is σ(−p), which falls as the score rises. Check the sign of the exponent.",
            lambda p: cl.sigmoid(-p),
        ),
        Mistake(
            "A negative score gets the answer for its absolute value. Below zero, the numerator "
            "is eᵖ and not 1.",
            lambda p: cl.sigmoid(np.abs(p)),
        ),
        Mistake(
            "Tiny probabilities come out as exactly 0. A sum or difference with 1, as in 1 − "
            "σ(−p) or the form with tanh, loses everything below about 1e-16. Divide instead.",
            lambda p: 1 - cl.sigmoid(-p),
        ),
        *(
            Mistake(
                "Very negative scores all get the same answer, as they do when the score is "
                "clipped. Choose between the two forms instead.",
                partial(_clipped, reach=reach),
            )
            for reach in (20, 30, 35, 50, 100, 250, 500, 700)
        ),
    ],
    forbidden=[cl.sigmoid],
    atol=1e-310,
)


def _log_odds(probability: float) -> float:
    return np.log(probability / (1 - probability))


feature_at = Exercise(
    "feature_at",
    lambda w, probability: (_log_odds(probability) - w[0]) / w[1],
    lambda: [
        (np.array([-6.0, 2.0]), 0.5),
        (np.array([0.0, 1.0]), 0.9),
        (np.array([3.0, -0.5]), 0.2),
        (np.array([2.5, 0.4]), 0.001),
        (np.array([-1, -3]), 0.9999),
    ],
    hints=[
        "First find the score that gives this probability. The log-odds undo the sigmoid.",
        "Then set $w_0 + w_1 x$ equal to that score, and solve for $x$.",
    ],
    mistakes=[
        Mistake(
            "You set the score equal to the probability. It should equal the log-odds.",
            lambda w, q: (q - w[0]) / w[1],
        ),
        Mistake(
            "That is the score. Go on to find the x at which w₀ + w₁x has that value.",
            lambda w, q: _log_odds(q),
        ),
        Mistake(
            "You use the logarithm of the probability. The odds are q / (1 − q).",
            lambda w, q: (np.log(q) - w[0]) / w[1],
        ),
        Mistake(
            "The odds are upside down. They are the chance of class 1 over the chance of class 0.",
            lambda w, q: (-_log_odds(q) - w[0]) / w[1],
        ),
    ],
)


def _given_to_the_truth(predicted: Array, y: Array) -> Array:
    return np.where(y == 1, predicted, 1 - predicted)


def _cross_entropy(predicted: Array, y: Array) -> float:
    return -np.log(_given_to_the_truth(predicted, y)).mean()


mean_cross_entropy = Exercise(
    "mean_cross_entropy",
    _cross_entropy,
    lambda: [
        (np.array([0.9, 0.2]), np.array([1, 0])),
        (np.array([0.5, 0.99, 0.3, 0.6]), np.array([0, 0, 1, 1])),
        (np.array([1.0, 0.0, 0.5]), np.array([1, 0, 1])),
        (np.full(2000, 0.5), np.arange(2000) % 2),
        (np.array([0.25, 0.8, 0.1]), np.array([0, 0, 0])),
    ],
    hints=[
        "Each sample's loss is minus the logarithm of one number: the probability that was given "
        "to its true label.",
        "NumPy makes `0 * np.log(0)` into `nan`. Choose each sample's probability with `np.where` "
        "first, and take the logarithm afterwards.",
    ],
    mistakes=[
        Mistake(
            "A prediction of exactly 0 or 1 gives nan, which is what NumPy makes of 0 × log "
            "0. Take only the logarithm that each sample needs.",
            lambda q, y: -np.mean(y * np.log(q) + (1 - y) * np.log(1 - q)),
        ),
        Mistake(
            "That is the mean log-likelihood, which is to be made large. The loss is minus that.",
            lambda q, y: -_cross_entropy(q, y),
        ),
        Mistake(
            "You add the losses up. Take their mean.",
            lambda q, y: _cross_entropy(q, y) * len(y),
        ),
        Mistake(
            "Only the samples of class 1 are charged. One of class 0 costs −log(1 − ŷ).",
            lambda q, y: -np.log(q[y == 1]).sum() / len(y),
        ),
        Mistake(
            "That is in bits. Use the natural logarithm, `np.log`.",
            lambda q, y: _cross_entropy(q, y) / np.log(2),
        ),
        Mistake(
            "With many samples the loss is infinite, as it is when a product of probabilities "
            "becomes too small to hold. Take each logarithm first, and add.",
            lambda q, y: -np.log(np.prod(np.where(y == 1, q, 1 - q))) / len(y),
        ),
    ],
    forbidden=[cl.LogisticLoss.loss, cl.cross_entropy],
)


bump_features = Exercise(
    "bump_features",
    bumps,
    lambda: [
        (np.array([[0.0], [1.0], [3.0]]), np.array([[0.0], [2.0]]), 1.0),
        (np.array([[1.0, 2.0], [0.0, -1.0]]), np.array([[1.0, 1], [0, 0], [-1, 2]]), 2.0),
        (np.array([[0.2, 0.1, 0.7]]), np.array([[0.0, 0.5, 1.0], [0.3, 0.0, 0.4]]), 0.5),
        (np.array([[1, -2], [4, 0], [0, 0]]), np.array([[1, 0]]), 3),
    ],
    hints=[
        "Start with a table of squared distances, with a row for each sample and a column for "
        "each centre. A loop over the centres will do.",
        "Without a loop: `X[:, None, :]` has shape (n, 1, d), and broadcasts against the centres "
        "to give every difference, in shape (n, m, d). Which axis must you add up?",
    ],
    mistakes=[
        Mistake(
            "Your table has a row for each centre. The samples go in the rows.",
            lambda X, centres, width: bumps(X, centres, width).T,
        ),
        Mistake(
            "The exponent has the distance, where it needs the squared distance.",
            lambda X, c, width: np.exp(-np.sqrt(squared_distances(X, c)) / (2 * width**2)),
        ),
        Mistake(
            "The width must be squared too.",
            lambda X, centres, width: bumps(X, centres, np.sqrt(width)),
        ),
        Mistake(
            "The exponent is multiplied by width², where it should be divided. Mind that "
            "`a / 2 * b` means `(a / 2) * b`.",
            lambda X, centres, width: bumps(X, centres, 1 / width),
        ),
        Mistake(
            "The 2 in the denominator is missing.",
            lambda X, centres, width: bumps(X, centres, width) ** 2,
        ),
    ],
    forbidden=[bumps],
)


def _indicators(values: Any, categories: Any) -> Array:
    return (np.asarray(values)[:, None] == np.asarray(categories)).astype(float)


indicator_columns = Exercise(
    "indicator_columns",
    _indicators,
    lambda: [
        (["Dream", "Biscoe", "Dream"], ["Biscoe", "Dream"]),
        (["wet", "dry"], ["wet", "icy", "dry"]),
        (["T-shirt", "shirt"], ["shirt", "T-shirt"]),
        (["Dream", "Anvers", "Biscoe", "Dream"], ["Biscoe", "Dream", "Torgersen"]),
        (["icy"], ["dry", "wet"]),
        (["a", "ab", "A", "b"], ["ab", "a"]),
    ],
    hints=[
        "Entry $(i, j)$ answers one question: is value $i$ equal to category $j$?",
        "Two nested list comprehensions can ask it. So can `==`, between a column of values and a "
        "row of categories, once both are arrays. An unknown value then needs no special care.",
    ],
    mistakes=[
        Mistake(
            "Your columns come from the values that happen to be present. Use `categories`, or "
            "new data will get other columns than the training data had.",
            lambda values, categories: _indicators(values, np.unique(values)),
        ),
        Mistake(
            "You sort the categories. Keep them in the order given.",
            lambda values, categories: _indicators(values, sorted(categories)),
        ),
        Mistake(
            "Your table has a row for each category. The samples go in the rows.",
            lambda values, categories: _indicators(values, categories).T,
        ),
        Mistake(
            "It fails on a value that is not among the categories. That value should get a "
            "row of zeros.",
            lambda values, known: np.eye(len(known))[[known.index(value) for value in values]],
        ),
    ],
    forbidden=[cl.one_hot],
)

EXERCISES = [stable_sigmoid, feature_at, mean_cross_entropy, bump_features, indicator_columns]
