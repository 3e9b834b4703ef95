"""Exercises on joint distributions, conditional entropy and mutual information."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array

Whole = NDArray[Any]


def _pairs(a: Whole, b: Whole, rows: int, columns: int) -> Array:
    return np.eye(rows)[a].T @ np.eye(columns)[b] / len(a)


def _rows_summing_to_one(table: Array) -> Array:
    return table / table.sum(axis=1, keepdims=True)


table_of_pairs = Exercise(
    "table_of_pairs",
    _pairs,
    lambda: [
        (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2, 2),
        (np.array([1, 0, 1, 1, 0]), np.array([2, 0, 2, 1, 2]), 2, 3),
        (np.array([0, 2, 2, 0, 2, 2, 0, 2]), np.array([1, 1, 0, 1, 1, 0, 1, 0]), 4, 2),
        (np.array([1, 2, 2, 1, 2, 2, 2]), np.array([3, 1, 1, 1, 3, 1, 3]), 3, 5),
        (np.array([0]), np.array([1]), 1, 3),
    ],
    hints=[
        "Start from `np.zeros((rows, columns))`. Each sample belongs in exactly one cell.",
        "`zip(a, b)` gives the row and column of each sample in turn. When all are counted, what "
        "must you divide by?",
    ],
    mistakes=[
        Mistake(
            "Those are the counts. Divide by the number of samples, so that the table sums to 1.",
            lambda a, b, r, c: _pairs(a, b, r, c) * len(a),
        ),
        Mistake(
            "Each pair is counted at most once, however often it occurs. Add 1 for every sample. "
            "Indexing with whole arrays ignores repeats, but a loop or `np.add.at` does not.",
            lambda a, b, r, c: (_pairs(a, b, r, c) > 0) / len(a),
        ),
        Mistake(
            "Every pair that occurs gets the same share, however often it occurs. Add 1 for every "
            "sample. Indexing with whole arrays ignores repeats, but a loop does not.",
            lambda a, b, r, c: (seen := _pairs(a, b, r, c) > 0) / seen.sum(),
        ),
        Mistake(
            "Rows and columns are swapped. The value in `a` chooses the row.",
            lambda a, b, r, c: _pairs(a, b, r, c).T,
        ),
        Mistake(
            "Each of your rows sums to 1, which makes them conditional probabilities. In a joint "
            "table it is the whole that sums to 1.",
            lambda *case: _rows_summing_to_one(_pairs(*case)),
        ),
    ],
    forbidden=[cl.joint_table],
)


def _tables() -> list[tuple[Array]]:
    return [
        (np.array([[0.5, 0.125], [0.25, 0.125]]),),
        (np.array([[0.5, 0.25], [0.0, 0.25]]),),
        (np.array([[0.1, 0.3, 0.05], [0.2, 0.05, 0.3]]),),
        (np.array([[0.2, 0.0, 0.1], [0.4, 0.0, 0.0], [0.1, 0.0, 0.2]]),),
        (np.array([[0.0, 0.2, 0.2, 0.0996, 0.0001], [0.1, 0.1, 0.1, 0.2, 0.0003]]),),
        (np.array([[0.0, 0.3, 0.0], [0.0, 0.0, 0.0], [0.25, 0.05, 0.1], [0.0, 0.0, 0.3]]),),
        (np.outer([0.25, 0.75], [0.5, 0.125, 0.375]),),
    ]


def _column_entropies(joint: Array) -> list[float]:
    return [cl.entropy(column / column.sum()) for column in joint.T if column.any()]


entropy_left = Exercise(
    "entropy_left",
    lambda joint: cl.conditional_entropy(joint),
    _tables,
    hints=[
        "`joint.T` gives the columns one at a time. The sum of a column is $P(y)$, and the column "
        "divided by that sum is $P(x \\mid y)$.",
        "Each column adds its entropy, times its own probability. Skip a column that sums to 0.",
    ],
    mistakes=[
        Mistake(
            "You give every column the same weight. Weight each by its probability, P(y).",
            lambda joint: np.mean(_column_entropies(joint)),
        ),
        Mistake(
            "You add up the columns' entropies. Average them, with the weights P(y).",
            lambda joint: np.sum(_column_entropies(joint)),
        ),
        Mistake(
            "That is H(y | x), what is left of the column once the row is known. Here the column "
            "is known, and P(y) is `joint.sum(axis=0)`.",
            lambda joint: cl.conditional_entropy(joint.T),
        ),
        Mistake(
            "That is the entropy of the pair. Within a column, divide by the column's sum before "
            "taking logarithms.",
            lambda joint: cl.entropy(joint),
        ),
        Mistake(
            "The result is `nan` when a column is empty, as 0/0 is. That value of y never happens, "
            "so leave it out.",
            lambda joint: cl.conditional_entropy(joint) if joint.any(axis=0).all() else np.nan,
        ),
    ],
    forbidden=[cl.conditional_entropy, cl.mutual_information],
)


def _ratios(joint: Array) -> Array:
    return joint / np.outer(joint.sum(axis=1), joint.sum(axis=0))


shared_bits = Exercise(
    "shared_bits",
    lambda joint: cl.mutual_information(joint),
    _tables,
    hints=[
        "The marginals are the sums of the table along each axis. `np.outer` makes the table that "
        "they would give if $x$ and $y$ were independent.",
        "Use one mask, `joint > 0`, on both tables, so that no logarithm of 0 is taken.",
    ],
    mistakes=[
        Mistake(
            "An empty cell gives 0 × log 0, which is `nan`. Sum over the other cells only.",
            lambda joint: np.sum(joint * np.log2(_ratios(joint))),
        ),
        Mistake(
            "The sign is flipped: information is never negative. With P(x, y) on top of the "
            "fraction, there is no minus in front.",
            lambda joint: -cl.mutual_information(joint),
        ),
        Mistake(
            "That is the information in nats. For bits, use `np.log2`.",
            lambda joint: cl.mutual_information(joint) * np.log(2),
        ),
        Mistake(
            "You add up the logarithms as they are. Weight each by P(x, y).",
            lambda joint: np.sum(np.log2(_ratios(joint)[joint > 0])),
        ),
        Mistake(
            "That is H(y) − H(x | y). H(x | y) goes with H(x), and P(x) is `joint.sum(axis=1)`.",
            lambda joint: cl.entropy(joint.sum(axis=0)) - cl.conditional_entropy(joint),
        ),
    ],
    forbidden=[cl.mutual_information, cl.feature_information],
)


def _information(a: Whole, b: Whole) -> float:
    return cl.mutual_information(cl.joint_table(a.ravel(), b.ravel()))


def _shift(
    fixed: Whole, moving: Whole, shifts: range, score: Callable[..., Any] = _information
) -> int:
    return max(shifts, key=lambda s: score(fixed, np.roll(moving, s, axis=1)))


def _unrelated(seed: int, shape: tuple[int, int], reach: int) -> tuple[Whole, Whole, int]:
    """No shift fits these well, so another score than information is likely to choose another."""
    rng = np.random.default_rng(seed)
    return rng.integers(0, 3, shape), rng.integers(0, 5, shape), reach


def _shifted_pictures() -> list[tuple[Whole, Whole, int]]:
    small = np.array([[0, 0, 1, 2, 2, 0], [0, 1, 1, 2, 0, 0]])
    narrow = np.array([[2, 1, 1, 0, 0], [0, 0, 0, 0, 2]])  # so that much of each row wraps round
    wide = np.random.default_rng(0).integers(0, 4, (5, 12))
    return [
        (small, np.roll(small, -1, axis=1), 2),
        (small, np.roll(2 - small, 1, axis=1), 2),
        (wide, np.roll((wide + 2) % 4, -3, axis=1), 3),
        (wide, np.roll(wide % 2, 4, axis=1), 4),
        (wide, 3 - wide, 5),
        (narrow, np.roll(narrow, -2, axis=1), 2),
        _unrelated(9, (4, 9), 3),
        _unrelated(19, (7, 6), 2),
        _unrelated(25, (3, 14), 4),
        _unrelated(29, (5, 8), 1),
    ]


aligning_shift = Exercise(
    "aligning_shift",
    lambda fixed, moving, reach: _shift(fixed, moving, range(-reach, reach + 1)),
    _shifted_pictures,
    hints=[
        "For one shift, each position in the picture is a sample with two values. `.ravel()` turns "
        "each picture into the vector that `cl.joint_table` wants.",
        "Score every shift from `-reach` to `reach`, both included. `np.argmax` tells you where in "
        "that list the best score is, which is not the shift itself.",
    ],
    mistakes=[
        Mistake(
            "That is the best shift's place among those from −reach upwards, counting from 0. "
            "Return the shift itself.",
            lambda f, m, reach: _shift(f, m, range(-reach, reach + 1)) + reach,
        ),
        Mistake(
            "The sign is flipped. The shift is that of `moving`, to the right, with `fixed` left "
            "where it is.",
            lambda f, m, reach: -_shift(f, m, range(-reach, reach + 1)),
        ),
        Mistake(
            "The shift `reach` itself is never chosen, even when it is the best. Both ends are "
            "included.",
            lambda f, m, reach: _shift(f, m, range(-reach, reach)),
        ),
        Mistake(
            "That is the shift with the least information. It is not a loss: the best shift has "
            "the most.",
            lambda f, m, reach: _shift(
                f, m, range(-reach, reach + 1), lambda a, b: -_information(a, b)
            ),
        ),
        Mistake(
            "That is the shift at which the grey levels agree best, but the two pictures use "
            "different levels for the same thing. Score a shift by mutual information.",
            lambda f, m, reach: _shift(
                f, m, range(-reach, reach + 1), lambda a, b: -np.sum((a - b) ** 2)
            ),
        ),
    ],
)


def _given(joint: Array) -> float:
    """I(x; c | z) = H(x, z) + H(c, z) - H(x, c, z) - H(z)."""
    pairs = cl.entropy(joint.sum(axis=1)) + cl.entropy(joint.sum(axis=0))
    return pairs - cl.entropy(joint) - cl.entropy(joint.sum(axis=(0, 1)))


def _layer_information(joint: Array) -> list[float]:
    layers = np.moveaxis(joint, 2, 0)
    return [cl.mutual_information(layer / layer.sum()) for layer in layers if layer.any()]


def _layered(*layers: list[list[int]]) -> tuple[Array]:
    counts = np.stack(layers, axis=2)
    return (counts / counts.sum(),)


information_given = Exercise(
    "information_given",
    _given,
    lambda: [
        _layered([[1, 0], [0, 1]], [[2, 2], [2, 2]]),
        _layered([[3, 0], [0, 3]], [[0, 2], [2, 0]]),
        _layered([[4, 1], [0, 2], [1, 3]], [[1, 1], [5, 0], [0, 2]]),
        _layered([[2, 1], [0, 3]], [[0, 0], [0, 0]], [[1, 6], [5, 2]]),
        _layered(
            [[0, 3, 1], [2, 0, 4]],
            [[5, 0, 1], [1, 0, 2]],
            [[0, 0, 0], [9, 900, 70]],
            [[1, 0, 0], [0, 1, 2]],
        ),
        _layered([[4, 0, 1], [0, 3, 0], [0, 0, 5]]),
    ],
    hints=[
        "`joint[:, :, k]` is the layer in which $z$ has its $k$th value. Its sum is $P(z)$.",
        "Divide a layer by its sum, and it is a joint distribution of $x$ and $c$. Average the "
        "layers' informations as you averaged the columns' entropies, skipping empty ones.",
    ],
    mistakes=[
        Mistake(
            "You give every value of z the same weight. Weight each layer by its sum, P(z).",
            lambda joint: np.mean(_layer_information(joint)),
        ),
        Mistake(
            "You add up the layers' informations. Average them, with the weights P(z).",
            lambda joint: np.sum(_layer_information(joint)),
        ),
        Mistake(
            "That is I(x; c). Adding the layers together forgets z, where we want to know it.",
            lambda joint: cl.mutual_information(joint.sum(axis=2)),
        ),
        Mistake(
            "That is the information when x, the first axis, is known. The known variable is the "
            "last, whose layers are `joint[:, :, k]`.",
            lambda joint: _given(np.moveaxis(joint, 0, 2)),
        ),
        Mistake(
            "That is what x and z tell about c together. Take away what z tells alone.",
            lambda joint: _given(joint) + cl.mutual_information(joint.sum(axis=0)),
        ),
    ],
)

EXERCISES = [table_of_pairs, entropy_left, shared_bits, aligning_shift, information_given]
