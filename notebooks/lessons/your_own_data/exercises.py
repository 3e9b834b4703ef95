"""Exercises on diagnosing a run, and on reporting a result honestly."""

from collections.abc import Callable
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array


def _constant_loss(share: float, y: Array) -> float:
    return cl.LogisticLoss(np.zeros((len(y), 1)), y).loss([np.log(share / (1 - share)), 0])


baseline_loss = Exercise(
    "baseline_loss",
    lambda y_train, y_dev: _constant_loss(y_train.mean(), y_dev),
    lambda: [
        (np.array([0, 0, 0, 1]), np.array([0, 1])),
        (np.array([0, 1]), np.array([1, 1, 0])),
        (np.array([1, 1, 0, 1, 1]), np.array([1, 1, 1, 0, 1, 0, 1])),
        (np.array([1, 0, 0]), np.array([0, 0, 0])),
        (np.array([0, 0, 1, 0, 0, 0, 0]), np.array([1])),
        (np.arange(200) // 199, np.array([0, 1, 0, 0])),
    ],
    hints=[
        "The model's one prediction, $q$, is the mean of `y_train`.",
        "A label of 1 costs $-\\log q$, and a 0 costs $-\\log(1 - q)$. What share of the "
        "validation set pays each price?",
    ],
    mistakes=[
        Mistake(
            "You take q from `y_dev`. Even this model must learn from the training set.",
            lambda train, dev: _constant_loss(dev.mean(), dev),
        ),
        Mistake(
            "That is the loss on the training set. Take q from there, but score it on `y_dev`.",
            lambda train, dev: _constant_loss(train.mean(), train),
        ),
        Mistake(
            "That is in bits. Losses use the natural logarithm, `np.log`.",
            lambda train, dev: _constant_loss(train.mean(), dev) / np.log(2),
        ),
        Mistake(
            "You add up the samples' losses. Take their mean.",
            lambda train, dev: _constant_loss(train.mean(), dev) * len(dev),
        ),
        Mistake(
            "The prices are swapped. q is the probability of a 1, so a 1 costs −log q.",
            lambda train, dev: _constant_loss(1 - train.mean(), dev),
        ),
    ],
)


def _spread(X: Array, ddof: int = 0) -> Array:
    return np.where(np.ptp(X, axis=0) == 0, 1, X.std(axis=0, ddof=ddof))


scale_like = Exercise(
    "scale_like",
    lambda X_train, X_new: cl.standardiser(X_train)(X_new),
    lambda: [
        (np.array([[2.0], [6.0]]), np.array([[4.0], [10.0]])),
        (np.array([[1.0, 100], [2, 400], [6, 100]]), np.array([[3.0, 0], [0, 500]])),
        (np.array([[5.0, 1], [5, 7]]), np.array([[5.0, 4], [8, 1], [4, 10]])),
        (np.array([[0.1], [0.2], [0.6]]), np.array([[0.5]])),
        (
            np.array([[1, -4, 0], [1, 2, 0], [4, 3, 0], [7, 0, 0]]),
            np.array([[2, 5, -3], [0, 1, 0]]),
        ),
        (np.array([[1e-6, 1000], [3e-6, 1000.001]]), np.array([[5e-6, 1000.002]])),
        (np.array([[2.0, -3]]), np.array([[4.0, 1], [2, -5]])),
    ],
    hints=[
        "`X_train.mean(axis=0)` and `X_train.std(axis=0)` have an entry for each column, and "
        "broadcast against the rows of `X_new`.",
        "Before you divide, use `np.where` to put a 1 in place of each spread that is 0.",
    ],
    mistakes=[
        Mistake(
            "You scale the new samples by their own mean and spread. Then a bird's features "
            "depend on which others came with it. Use those of `X_train`.",
            lambda train, new: (new - new.mean(axis=0)) / _spread(new),
        ),
        Mistake(
            "A constant column has a spread of 0, and you divide by it. Divide by 1 there.",
            lambda train, new: (new - train.mean(axis=0)) / train.std(axis=0),
        ),
        Mistake(
            "One mean and one spread serve for the whole table. Each column needs its own: see "
            "`axis=0`.",
            lambda train, new: (new - train.mean()) / train.std(),
        ),
        Mistake(
            "You divide by the variance. The standard deviation is its square root.",
            lambda train, new: (new - train.mean(axis=0)) / _spread(train) ** 2,
        ),
        Mistake(
            "Your standard deviation divides by n − 1. The task wants the one that `np.std` gives "
            "by default, which uses n.",
            lambda train, new: (new - train.mean(axis=0)) / _spread(train, ddof=1),
        ),
        Mistake(
            "Every spread below 1 is raised to 1, so a column of small numbers is not scaled up. "
            "Only a spread of 0 needs replacing.",
            lambda train, new: (new - train.mean(axis=0)) / np.maximum(train.std(axis=0), 1),
        ),
    ],
    forbidden=[cl.standardiser, cl.standardise],
)


def _imbalance(y: Array, batch_size: int) -> float:
    shares = np.array([batch.mean() for batch in np.split(y, len(y) // batch_size)])
    return batch_size * shares.var() / y.var()


batch_imbalance = Exercise(
    "batch_imbalance",
    _imbalance,
    lambda: [
        (np.array([0, 0, 0, 1, 1, 1]), 3),
        (np.array([0, 1, 1, 0, 0, 1]), 2),
        (np.array([0, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1]), 4),
        (np.array([1, 1, 1, 0, 1, 1, 0, 0, 1, 1]), 2),
        (np.array([1, 0, 0, 0, 1, 0, 0]), 1),
        (np.array([1, 0, 0, 1, 0]), 5),
        ((np.arange(60) ** 2 % 13 < 4).astype(int), 6),
    ],
    hints=[
        "Reshape `y` so that each row is a batch. The means of the rows are the shares $q_b$.",
        "The top of the fraction is the mean of $(q_b - q)^2$ over the batches. Mind the brackets "
        "in the bottom, $q(1 - q)/B$.",
    ],
    mistakes=[
        Mistake(
            "The result is B times too small. q(1 − q) is the variance of one label, and the mean "
            "of B labels has 1/B of that variance.",
            lambda y, B: _imbalance(y, B) / B,
        ),
        Mistake(
            "The result is B² times too small, as it is when B divides the top of the fraction and "
            "not the bottom. The bottom is the whole of q(1 − q)/B.",
            lambda y, B: _imbalance(y, B) / B**2,
        ),
        Mistake(
            "Your batches take rows from all over the file. A batch is a run of neighbours, as "
            "each row of `y.reshape(-1, batch_size)` is.",
            lambda y, B: _imbalance(y.reshape(B, -1).T.ravel(), B),
        ),
        Mistake(
            "You add up the squares. Take their mean over the batches.",
            lambda y, B: _imbalance(y, B) * len(y) / B,
        ),
    ],
)


def _distances(X: Array) -> Array:
    return np.linalg.norm(X[:, None] - X, axis=2)


def _linked(near: Any) -> Any:
    """For each row, the first row that a chain of near pairs joins it to."""
    return np.linalg.matrix_power(near | np.eye(len(near), dtype=bool), len(near)).argmax(axis=1)


def _together(groups: Any, X: Array, radius: float) -> dict[str, Any]:
    groups = np.asarray(groups).reshape(len(X))
    rows = {tuple(np.flatnonzero(groups == group).tolist()) for group in groups}
    return {"rows that share a group": str([list(group) for group in sorted(rows)])}


def _one_pass(X: Array, radius: float) -> Any:
    groups = np.arange(len(X))
    for i, near in enumerate(_distances(X) < radius):
        groups[near] = groups[i]
    return groups


def _shuffled_chain(n: int, seed: int) -> tuple[Array, float]:
    """Two chains of points 1 apart, with a gap between them, in no order."""
    return np.random.default_rng(seed).permutation(np.delete(np.arange(n + 1.0), 4))[:, None], 1.5


copy_groups = Exercise(
    "copy_groups",
    lambda X, radius: _linked(_distances(X) < radius),
    lambda: [
        (np.array([[0.0], [5.0], [0.1]]), 0.5),
        (np.array([[0.0], [2.0], [9.0], [1.0]]), 1.5),
        (np.array([[0.0, 0], [3, 4], [20, 0], [22, 2], [0, 9]]), 3.5),
        (np.array([[0.0, 0], [3, 3], [9, 9], [0.5, 0]]), 3.5),
        (np.array([[0.0], [6], [1], [5], [20], [3], [2], [4], [21]]), 1.2),
        (np.array([[0.0], [5], [1], [4], [2], [3]]), 1.2),
        (np.array([[0.0], [3], [6]]), 1.0),
        (np.array([[0.0], [2], [3]]), 2.0),
        (np.array([[0.0], [9], [20], [21]]), 0.5),
        (np.array([[1.0, 2, 0], [1, 2, 5], [1, 2, 0], [-1, -2, 0]]), 0.5),
        (np.array([[3.0, 1]]), 1.0),
        (np.array([[0.0, 0], [0.3, 0.3], [0.9, 0.3]]), 0.5),
        _shuffled_chain(16, seed=0),
        _shuffled_chain(24, seed=1),
    ],
    hints=[
        "First make an $n \\times n$ table of booleans that says which pairs of rows are near.",
        "Begin with every row in a group of its own. What must happen to two groups when a row of "
        "one is near a row of the other?",
        "For each near pair `(i, j)`, give *all* the rows in the group of `j` the number of the "
        "group of `i`. A boolean mask selects them.",
    ],
    mistakes=[
        Mistake(
            "The groups are those of each row's first neighbour, which breaks chains. If a is near "
            "b and b is near c, all three belong together.",
            lambda X, radius: (_distances(X) < radius).argmax(axis=1),
        ),
        Mistake(
            "Some chains are broken, as they are when two groups meet and only the near rows move. "
            "The whole group must move with them.",
            _one_pass,
        ),
        Mistake(
            "You compare the squared distance with `radius`. Take its root, or square the radius.",
            lambda X, radius: _linked(_distances(X) ** 2 < radius),
        ),
        Mistake(
            "You join only rows that are exactly equal. Near copies leak just as well.",
            lambda X, radius: _linked(_distances(X) == 0),
        ),
        Mistake(
            "Rows exactly `radius` apart are joined. They are near only if the distance is less "
            "than that.",
            lambda X, radius: _linked(_distances(X) <= radius),
        ),
    ],
    view=_together,
)


def _class_errors(predicted: Any, y: Any) -> Array:
    return np.array([np.mean(predicted[y == c] != c) for c in np.unique(y)])


balanced_error = Exercise(
    "balanced_error",
    lambda predicted, y: _class_errors(predicted, y).mean(),
    lambda: [
        (np.array([0, 0, 0, 0]), np.array([0, 0, 0, 1])),
        (np.array([2, 7, 7, 7, 5, 2, 2]), np.array([2, 2, 7, 7, 5, 5, 2])),
        (np.array(["cat", "dog", "fox", "dog"]), np.array(["cat", "cat", "cat", "dog"])),
        (np.array([1, 1, -1, 1, -1]), np.array([-1, 1, 1, 1, -1])),
        (np.array([1, 0, 3, 3, 4, 9, 2, 0, 4]), np.array([1, 1, 3, 2, 4, 4, 2, 0, 4])),
        (np.array([0.5, 1.5, 0.5]), np.array([0.5, 0.5, 0.5])),
        (np.array([0.5, 0.5, 0.25]), np.array([0.5, 0.25, 0.25])),
    ],
    hints=[
        "`np.unique(y)` lists the classes, and `y == c` picks out the samples of one of them.",
        "Work out an error rate within each class, and then take the plain mean of those rates.",
    ],
    mistakes=[
        Mistake(
            "That is the ordinary error rate, in which a large class counts for more. Find each "
            "class's own rate first.",
            lambda predicted, y: np.mean(predicted != y),
        ),
        Mistake(
            "That is the balanced accuracy. Count the mistakes instead.",
            lambda predicted, y: 1 - _class_errors(predicted, y).mean(),
        ),
        Mistake(
            "You group the samples by what was predicted. Group them by their true class.",
            lambda predicted, y: _class_errors(y, predicted).mean(),
        ),
        Mistake(
            "You add up the classes' error rates. Divide by the number of classes.",
            lambda predicted, y: _class_errors(predicted, y).sum(),
        ),
    ],
)


def _roots(mistakes: int, n: int, z: float = 2) -> Array:
    e = np.polynomial.Polynomial([0, 1])
    return np.sort(((e - mistakes / n) ** 2 - z**2 * e * (1 - e) / n).roots().real)


def _about_the_measured_rate(z: float) -> Callable[[int, int], Array]:
    return lambda m, n: m / n + np.array([-z, z]) * np.sqrt(m / n * (1 - m / n) / n)


error_interval = Exercise(
    "error_interval",
    lambda mistakes, n: _roots(mistakes, n),
    lambda: [
        (0, 12),
        (5, 10),
        (3, 70),
        (150, 1000),
        (8, 8),
        (1, 1),
        (2, 3),
        (7, 20_000),
    ],
    hints=[
        "Multiply out $(e - \\hat e)^2 = 4e(1 - e)/n$, and collect it as $ae^2 + be + c = 0$.",
        "You should find $a = 1 + 4/n$ and $c = \\hat e^2$. Find $b$, and use the formula for the "
        "roots of a quadratic. With no mistakes, they should be 0 and $4/(n + 4)$.",
    ],
    mistakes=[
        Mistake(
            "You use the measured rate inside the square root. With no mistakes, that claims "
            "certainty. The spread depends on the unknown e, so solve the quadratic.",
            _about_the_measured_rate(2),
        ),
        Mistake(
            "You allow one standard deviation. Allow two, which puts a 4 in the squared equation.",
            lambda m, n: _roots(m, n, z=1),
        ),
        Mistake(
            "That interval allows √2 standard deviations. When both sides are squared, the 2 "
            "becomes a 4.",
            lambda m, n: _roots(m, n, z=2**0.5),
        ),
        Mistake("The lower end comes first.", lambda m, n: _roots(m, n)[::-1]),
        Mistake(
            "That interval is centred on the measured rate, and cut off at 0 and 1. With no "
            "mistakes it has no width at all. Solve for the true rates that are within two of "
            "their own standard deviations.",
            lambda m, n: np.clip(_about_the_measured_rate(2)(m, n), 0, 1),
        ),
    ],
)

EXERCISES = [
    baseline_loss,
    scale_like,
    batch_imbalance,
    copy_groups,
    balanced_error,
    error_interval,
]
