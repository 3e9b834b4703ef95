"""Exercises on scoring, thresholding and choosing features by their information."""

from collections.abc import Callable
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array

Table = NDArray[Any]
CLASSES = [-1, 2, 3, 7]


def _samples(*rows: str) -> tuple[Table, Table]:
    """From rows such as "011 2", the features as 0s and 1s, and the classes."""
    digits = np.array([[int(digit) for digit in row.replace(" ", "")] for row in rows])
    return digits[:, :-1], digits[:, -1]


def _related(n: int, d: int, classes: int, seed: int) -> tuple[Table, Table]:
    """Noisy copies of three hidden bits that decide the class, so that features overlap."""
    rng = np.random.default_rng(seed)
    hidden = rng.random((n, 3)) < 0.5
    flipped = rng.random((n, d)) < rng.uniform(0.03, 0.3, d)
    return (hidden[:, np.arange(d) % 3] ^ flipped).astype(int), hidden @ [3, 2, 1] * classes // 7


def _unrelated(n: int, d: int, seed: int) -> tuple[Table, Table]:
    """No column tells much, so the choices are close. The classes are not numbered from 0."""
    rng = np.random.default_rng(seed)
    return (rng.random((n, d)) < rng.uniform(0.2, 0.8, d)).astype(int), rng.choice(CLASSES, n)


def _each_column(score: Callable[[Array], float], B: Table, c: Table) -> Array:
    return np.array([score(cl.joint_table(c, x)) for x in B.T])


column_scores = Exercise(
    "column_scores",
    lambda B, c: cl.feature_information(B, c),
    lambda: [
        _samples("001 0", "011 0", "101 1", "111 1"),
        _samples("01 0", "01 0", "00 0", "10 1", "00 1"),
        _related(30, 4, 3, seed=0),
        _samples("010 1", "011 4", "000 4", "001 9", "011 9"),
        _unrelated(25, 3, seed=0),
        _samples("1 0", "0 1", "1 1"),
    ],
    hints=[
        "Each column has a joint distribution with the class. `B.T` gives the columns in turn.",
        "The last lesson's `cl.joint_table` and `cl.mutual_information` do the rest.",
    ],
    mistakes=[
        Mistake(
            "That is H(c | x), what each feature leaves unknown. Its score is what it removes from "
            "H(c).",
            lambda B, c: _each_column(cl.conditional_entropy, B, c),
        ),
        Mistake(
            "That is each feature's own entropy, which takes no notice of the class.",
            lambda B, c: _each_column(lambda joint: cl.entropy(joint.sum(axis=0)), B, c),
        ),
        Mistake(
            "You take H(c) to be 1 bit. That is so only for two equally common classes.",
            lambda B, c: 1 - _each_column(cl.conditional_entropy, B, c),
        ),
        Mistake(
            "That is H(c) − H(x | c). `cl.conditional_entropy` gives what is left of the row, so "
            "the class must be the table's rows.",
            lambda B, c: _each_column(
                lambda joint: cl.entropy(joint.sum(axis=1)) - cl.conditional_entropy(joint.T), B, c
            ),
        ),
    ],
    forbidden=[cl.feature_information],
)


def _cut(x: Array, c: Table, score: Callable[[Array], Any]) -> float:
    values = np.unique(x)
    return max((values[1:] + values[:-1]) / 2, key=lambda t: score(cl.joint_table(c, x > t)))


def _threshold(x: Array, c: Table) -> float:
    return cl.best_thresholds(x, c)[0]


def _unsorted_cut(x: Array, c: Table) -> float:
    thresholds = (x[1:] + x[:-1]) / 2
    return thresholds[cl.feature_information(x[:, None] > thresholds, c).argmax()]


def _measured(n: int, seed: int) -> tuple[Array, Table]:
    """Small measurements of both signs, some of them repeated, and unrelated classes."""
    rng = np.random.default_rng(seed)
    return rng.integers(-9, 10, n) / 1000, rng.choice(CLASSES, n)


telling_threshold = Exercise(
    "telling_threshold",
    _threshold,
    lambda: [
        (np.array([1.0, 2.0, 4.0, 9.0]), np.array([0, 0, 1, 1])),
        (np.array([7.0, 0.5, 3.0, 1.0, 8.0]), np.array([0, 1, 0, 1, 0])),
        (np.array([2.0, 5.0, 2.0, 1.0, 2.0, 6.0, 2.0]), np.array([0, 1, 0, 0, 1, 1, 0])),
        (np.arange(10.0), np.array([0, 0, 0, 0, 0, 1, 0, 0, 1, 0])),
        (np.array([3.0, 1.0, 6.0, 2.0, 5.0, 4.0, 9.0]), np.array([1, 0, 2, 0, 2, 1, 2])),
        (np.array([-1.0, -6.0, 2.0, -3.0]), np.array([0, 1, 0, 0])),
        (np.array([3, 8, 0, 1]), np.array([1, 0, 1, 1])),
        (np.array([5.0, 2.0, 5.0]), np.array([0, 1, 1])),
        _measured(14, seed=6),
        _measured(19, seed=29),
        _measured(26, seed=32),
    ],
    hints=[
        "`np.unique` sorts the values and drops repeats. Two slices of its result, one place "
        "apart, give all the half-way points at once.",
        "For each candidate `t`, `x > t` is a binary feature. Score it, and return the candidate "
        "with the best score.",
    ],
    mistakes=[
        Mistake(
            "You split the samples in the right place, but at one of the values. Go half-way to "
            "the next, which leaves room on both sides for new samples.",
            lambda x, c: x[x < _threshold(x, c)].max(),
        ),
        Mistake(
            "That is the best score. Return the threshold that earns it.",
            lambda x, c: cl.feature_information(x > _threshold(x, c), c)[0],
        ),
        Mistake(
            "Your candidates lie between neighbours in the order given. Sort the values first.",
            _unsorted_cut,
        ),
        Mistake(
            "That is the threshold with the best accuracy. Choose by information, which can prefer "
            "another.",
            lambda x, c: _cut(x, c, lambda joint: joint.max(axis=0).sum().round(9)),
        ),
        Mistake(
            "You choose the threshold that tells least. Make the information largest, or the "
            "conditional entropy smallest.",
            lambda x, c: _cut(x, c, lambda joint: -cl.mutual_information(joint)),
        ),
    ],
    forbidden=[cl.best_thresholds],
)


def _within(B: Table, c: Table, z: Table) -> Array:
    return np.array([cl.feature_information(B[z == v], c[z == v]) for v in np.unique(z)])


def _added(B: Table, c: Table, z: Table) -> Array:
    return np.unique(z, return_counts=True)[1] / len(z) @ _within(B, c, z)


def _given_the_first(B: Table, c: Table) -> tuple[Table, Table, Table]:
    return B, c, B[:, 0].copy()


added_bits = Exercise(
    "added_bits",
    _added,
    lambda: [
        _given_the_first(*_samples("00 0", "01 1", "10 1", "11 0")),
        _given_the_first(*_samples("000 0", "001 0", "001 0", "010 1", "111 1", "110 1")),
        _given_the_first(*_related(31, 5, 3, seed=1)),
        (*_unrelated(23, 3, seed=1), (np.arange(23) % 4 > 0).astype(int)),
        (*_samples("1 0", "0 1", "1 1", "0 0", "0 1"), np.array([1, 1, 0, 0, 1])),
    ],
    hints=[
        "One way is the definition: score the columns among the samples with `z == 0`, then among "
        "those with `z == 1`, and average by the sizes of the two groups.",
        "The other is the chain rule, turned round: what the pair tells, less what `z` tells "
        "alone. You have just seen how to make one feature out of a pair.",
    ],
    mistakes=[
        Mistake(
            "That is what each column and z tell together. Take away what z tells alone.",
            lambda B, c, z: cl.feature_information(2 * B + z[:, None], c),
        ),
        Mistake(
            "You subtract z's score from the column's own score. Subtract it from the score of "
            "the pair.",
            lambda B, c, z: cl.feature_information(B, c) - cl.feature_information(z, c),
        ),
        Mistake(
            "The pairs (0, 1) and (1, 0) count as one value, as they do in x + z. Each of the four "
            "pairs needs a value of its own.",
            lambda B, c, z: (
                cl.feature_information(B + z[:, None], c) - cl.feature_information(z, c)
            ),
        ),
        Mistake(
            "You give both values of z the same weight. Weight each by its share of the samples.",
            lambda B, c, z: _within(B, c, z).mean(axis=0),
        ),
        Mistake(
            "That is what z adds to each column. From the pair's score, subtract that of z.",
            lambda B, c, z: (
                cl.feature_information(2 * B + z[:, None], c) - cl.feature_information(B, c)
            ),
        ),
    ],
)


def _greedy(B: Table, c: Table, k: int, combine: Callable[[list[Array]], Array]) -> list[int]:
    """Pick by `combine` of what the columns add to each chosen one."""
    chosen = [int(cl.feature_information(B, c).argmax())]
    while len(chosen) < k:
        scores = combine([_added(B, c, B[:, j]) for j in chosen])
        scores[chosen] = -np.inf
        chosen.append(int(scores.argmax()))
    return chosen


def _with_a_useless_column(B: Table, c: Table) -> tuple[Table, Table]:
    """Every sample twice, with a last column that says only which of the two it is."""
    return np.c_[np.tile(B, (2, 1)), np.repeat([0, 1], len(B))], np.tile(c, 2)


max_min_order = Exercise(
    "max_min_order",
    lambda B, c, k: cl.select_features(B, c, k),
    lambda: [
        (*_samples("000 0", "000 0", "000 0", "010 0", "001 1", "110 1", "110 1", "110 1"), 2),
        (*_related(40, 4, 2, seed=2), 1),
        (*_related(60, 6, 2, seed=3), 4),
        (*_related(120, 9, 3, seed=4), 6),
        (*_with_a_useless_column(*_related(20, 3, 2, seed=11)), 4),
        (*_unrelated(30, 6, seed=8), 4),
        (*_unrelated(21, 5, seed=20), 5),
        (*_related(16, 3, 7, seed=5), 2),
    ],
    hints=[
        "Keep a list of the chosen columns, and a vector that holds, for every column, the least "
        "that it adds to any of them. Before the second pick, nothing has lowered it yet.",
        "After each pick, work out what every column adds to that one, as in the last exercise. "
        "`np.minimum` compares two vectors entry by entry.",
        "To keep a chosen column from being picked again, set its entry to `-np.inf`.",
    ],
    mistakes=[
        Mistake(
            "Those are the k best columns taken one at a time. After the first, judge a column by "
            "what it adds to those that are chosen.",
            lambda B, c, k: np.argsort(-cl.feature_information(B, c))[:k],
        ),
        Mistake(
            "You compare each column with the latest pick only, so it may repeat an earlier one. "
            "Keep the least over all the picks.",
            lambda B, c, k: _greedy(B, c, k, lambda added: added[-1]),
        ),
        Mistake(
            "You compare each column with the first pick only. Every new pick can lower what the "
            "others add.",
            lambda B, c, k: _greedy(B, c, k, lambda added: added[0]),
        ),
        Mistake(
            "Those picks follow the sum or mean of what a column adds to the chosen ones, which "
            "lets a near copy of one through. Take the least.",
            lambda B, c, k: _greedy(B, c, k, lambda added: np.sum(added, axis=0)),
        ),
        Mistake(
            "Those picks follow a minimum that includes the column's own score, I(x; c). That "
            "chooses only the first pick: a column may add more to another than it tells alone.",
            lambda B, c, k: _greedy(
                B, c, k, lambda added: np.min([cl.feature_information(B, c), *added], axis=0)
            ),
        ),
        Mistake(
            "The columns are right, but sorted. Return them in the order of picking.",
            lambda B, c, k: np.sort(cl.select_features(B, c, k)),
        ),
    ],
    forbidden=[cl.select_features],
)


def _pair(B: Table, c: Table, pairs: Any = None, scale: int = 2) -> tuple[int, int]:
    pairs = list(pairs or combinations(range(B.shape[1]), 2))
    scores = cl.feature_information(np.transpose([scale * B[:, i] + B[:, j] for i, j in pairs]), c)
    return pairs[scores.argmax()]


def _best_xor(B: Table, c: Table) -> tuple[int, int]:
    pairs = combinations(range(B.shape[1]), 2)
    return max(pairs, key=lambda ij: cl.feature_information(B[:, ij[0]] ^ B[:, ij[1]], c)[0])


def _hidden_pairs() -> list[tuple[Table, Table]]:
    B = np.random.default_rng(0).integers(0, 2, (40, 5))
    both = B[:, 0] & B[:, 2]
    differ, exceeds = B[:, 1] ^ B[:, 4], (B[:, 0] > B[:, 3]).astype(int)
    return [
        _samples("000 0", "001 1", "110 1", "101 1", "011 0", "100 0", "000 0"),
        (np.c_[B, differ ^ (np.arange(40) % 5 == 0)], differ),
        (np.c_[B, exceeds ^ (np.arange(40) % 13 == 0)], exceeds),
        (np.c_[B, B[:, 1] ^ both ^ (np.arange(40) % 29 == 0)], both),
        _related(50, 6, 3, seed=5),
        _samples("01 0", "10 1", "11 1"),
        _unrelated(20, 4, seed=22),
        _unrelated(27, 7, seed=15),
        _unrelated(35, 5, seed=26),
    ]


best_pair = Exercise(
    "best_pair",
    lambda B, c: _pair(B, c),
    _hidden_pairs,
    hints=[
        "Two nested loops, with `j` starting from `i + 1`, visit each pair once.",
        "Turn the two columns into one feature with four values, score it, and keep the best.",
    ],
    mistakes=[
        Mistake(
            "Those are the two best columns taken one at a time. Score each pair as one feature.",
            lambda B, c: np.sort(np.argsort(-cl.feature_information(B, c), kind="stable")[:2]),
        ),
        Mistake(
            "That is the best pair that includes the best single column, which need not be in the "
            "best pair of all. Try all the pairs.",
            lambda B, c: np.sort(cl.select_features(B, c, 2)),
        ),
        Mistake(
            "That pair is the best if (0, 1) and (1, 0) count as one value, as they do in a sum. "
            "Each of the four combinations needs its own.",
            lambda B, c: _pair(B, c, scale=1),
        ),
        Mistake(
            "That is the best pair of columns that are next to each other. Any two can make a "
            "pair.",
            lambda B, c: _pair(B, c, pairwise(range(B.shape[1]))),
        ),
        Mistake(
            "That is the pair whose XOR tells most, but XOR keeps only two of its four values. "
            "Give each combination a value of its own.",
            _best_xor,
        ),
    ],
)

EXERCISES = [column_scores, telling_threshold, added_bits, max_min_order, best_pair]
