"""Exercises on losses, on learning as a search, and on setting data aside."""

from collections.abc import Callable
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array

error_rate = Exercise(
    "error_rate",
    lambda predicted, y: np.count_nonzero(predicted != y) / len(y),
    lambda: [
        (np.array([3.0, 8, 8, 3]), np.array([3.0, 8, 3, 3])),
        (np.array([0.0, 1, 1, 0, 1]), np.array([1.0, 0, 1, 0, 0])),
        (np.array([2.0, 7, 1, 4, 4, 9]), np.array([2.0, 7, 1, 4, 4, 9])),
        (np.array([1, -1, -1, 1, 1, -1, 1]), np.array([-1, -1, 1, 1, -1, 1, -1])),
        (np.array([0, 2, 5]), np.array([2, 5, 0])),
    ],
    hints=[
        "Comparing two arrays with `!=` gives an array of `True` and `False`, one for each sample.",
        "In arithmetic, `True` counts as 1 and `False` as 0. What is the mean of such an array?",
    ],
    mistakes=[
        Mistake(
            "That is the accuracy, the share that is right. Count the predictions that differ.",
            lambda p, y: np.mean(p == y),
        ),
        Mistake(
            "That is the number of mistakes. Divide by the number of samples, so that sets of "
            "different sizes can be compared.",
            lambda p, y: np.sum(p != y),
        ),
        Mistake(
            "You measure how far apart the labels are, but a class is only a name. Calling a 3 an "
            "8 is one mistake, not five.",
            lambda p, y: np.mean(abs(p - y)),
        ),
        Mistake(
            "That is a percentage. Return a fraction between 0 and 1.",
            lambda p, y: 100 * np.mean(p != y),
        ),
    ],
)


def _total_squared(predicted: Array, y: Array) -> float:
    return float(np.linalg.norm(predicted - y) ** 2 / len(y))


total_squared_loss = Exercise(
    "total_squared_loss",
    _total_squared,
    lambda: [
        (np.array([4.0, 3.0]), np.array([3.0, 6.0])),
        (np.array([3.5, 4.0, 5.5]), np.array([3.0, 4.5, 5.5])),
        (np.array([[1.0, 2], [0, 0], [3, 1]]), np.array([[1.0, 0], [3, 4], [2, 1]])),
        (np.array([-1.5, 2.0, 0.0]), np.array([1.0, -2.0, -0.5])),
        (np.array([[1, -2, 0], [4, 0, 3]]), np.array([[0, 1, 2], [-1, 0, 5]])),
        (np.array([[0.5], [2.0]]), np.array([[1.0], [-1.0]])),
    ],
    hints=[
        "Subtract first and square second, so that misses on opposite sides cannot cancel.",
        "In either shape, every squared difference is added in exactly once. The total is then "
        "divided by the number of *samples*, which is `len(y)`.",
    ],
    mistakes=[
        Mistake(
            "Right for numbers, but for vectors you average over the outputs too. One sample's "
            "loss is the sum over its outputs, so divide by n alone.",
            lambda p, y: np.mean((p - y) ** 2),
        ),
        Mistake(
            "That is the sum of the losses. The empirical risk is their mean.",
            lambda p, y: np.sum((p - y) ** 2),
        ),
        Mistake(
            "You square after adding up, so a guess that is too high cancels one that is too low. "
            "Square each difference first.",
            lambda p, y: np.sum(p - y) ** 2 / len(y),
        ),
        Mistake(
            "That is the square root of the loss. It is useful for reporting, but leave it out.",
            lambda p, y: np.sqrt(_total_squared(p, y)),
        ),
        Mistake(
            "Some books put a ½ in front of the squared loss. This course does not.",
            lambda p, y: _total_squared(p, y) / 2,
        ),
    ],
)


def _mistake_table(X: Array, y: Array, cuts: Array) -> Array:
    return np.sum((X[:, :, None] > cuts) != y[:, None, None], axis=0)


def _best_cut(X: Array, y: Array, cuts: Array) -> tuple[int, float]:
    j, position = divmod(int(_mistake_table(X, y, cuts).argmin()), len(cuts))
    return j, float(cuts[position])


def _cut_quality(result: Any, X: Array, y: Array, cuts: Array) -> dict[str, Any]:
    j, t = result
    return {
        "j is a column's number": j in range(X.shape[1]),
        "t is one of the thresholds": bool(np.isclose(cuts, t).any()),
        "mistakes": int(np.sum((X[:, int(j)] > t) != y)),
    }


def _random_cuts(n: int, d: int) -> tuple[Array, Array, Array]:
    random = np.random.default_rng([n, d])
    X, y = random.normal(size=(n, d)).round(1), (random.random(n) < 0.3).astype(int)
    return X, y, random.permutation([-1.05, -0.35, 0.25, 0.85])


def _cut_cases() -> list[tuple[Array, Array, Array]]:
    digits = cl.load_digits([4, 9])
    return [
        (
            np.array([[5.0, 1], [1, 2], [4, 3], [2, 4]]),
            np.array([0, 0, 1, 1]),
            np.array([1.5, 2.5, 3.5]),
        ),
        (
            np.array([[1.0, 9, 2], [3, 7, 8], [5, 2, 1], [7, 1, 9], [9, 3, 3]]),
            np.array([0, 0, 0, 1, 1]),
            np.array([2.5, 4.5, 6.5]),
        ),
        (np.array([[1.0], [2], [3]]), np.array([0, 0, 1]), np.array([1.0, 2, 3])),
        (digits.X[:40], 1 * (digits.y[:40] == 9), np.array([0.1, 0.3, 0.55, 0.8])),
        (np.array([[1.0], [2], [3], [4]]), np.array([1, 1, 0, 0]), np.array([2.5, 1.5])),
        (np.array([[3.0, 1, -2, 0], [1, 1, -3, 2]]), np.array([0, 1]), np.array([-2.5, 0.5])),
        *(_random_cuts(n, d) for n in (9, 14, 20) for d in (1, 3)),
    ]


best_cut = Exercise(
    "best_cut",
    _best_cut,
    _cut_cases,
    hints=[
        "Use two loops, one over the columns and one over `cuts`. `X[:, j] > t` is one "
        "model's prediction for every sample at once, and `True` equals 1.",
        "Keep the lowest error so far, starting from `np.inf`, and the pair `(j, t)` that gave it. "
        "Replace both whenever a model does better, and return only after both loops.",
    ],
    mistakes=[
        Mistake(
            "You find the model with the most mistakes. Either the test is the wrong way round "
            "(it should say 1 above the threshold), or you keep the largest error.",
            lambda X, y, cuts: _best_cut(X, 1 - y, cuts),
        ),
        Mistake(
            "You return the position of the threshold in `cuts`. Return the threshold itself.",
            lambda X, y, cuts: divmod(int(_mistake_table(X, y, cuts).argmin()), len(cuts)),
        ),
        Mistake(
            "Only the first feature is tried. Is the `return` inside the outer loop?",
            lambda X, y, cuts: _best_cut(X[:, :1], y, cuts),
        ),
        Mistake(
            "That is always the last column and the last threshold. Remember the best pair "
            "when you find it, along with its error.",
            lambda X, y, cuts: (X.shape[1] - 1, cuts[-1]),
        ),
        Mistake(
            "The two are the other way round. Return the feature first, and then the threshold.",
            lambda X, y, cuts: _best_cut(X, y, cuts)[::-1],
        ),
        Mistake(
            "A feature that equals the threshold is counted as greater than it. Such a sample "
            "should be predicted 0.",
            lambda X, y, cuts: _best_cut(X + 1e-9, y, cuts),
        ),
    ],
    view=_cut_quality,
)


def _hold_out(X: Array, y: Array, order: Any, n_test: int) -> tuple[Array, ...]:
    test, training = np.split(order, [n_test])
    return X[training], y[training], X[test], y[test]


hold_out = Exercise(
    "hold_out",
    _hold_out,
    lambda: [
        (np.array([[10.0], [11], [12]]), np.array([0.0, 1, 2]), np.array([2, 0, 1]), 1),
        (np.arange(10.0).reshape(5, 2), np.array([3.0, 3, 3, 8, 8]), np.array([3, 1, 4, 0, 2]), 2),
        (-np.arange(7.0)[:, None], np.arange(7.0) / 2, np.array([4, 6, 0, 3, 5, 1, 2]), 5),
        (
            np.arange(18).reshape(6, 3),
            np.array([1, 0, 2, 5, 4, 3]),
            np.array([1, 5, 2, 0, 4, 3]),
            1,
        ),
    ],
    hints=[
        "Slice `order` into two arrays of row numbers, one for each set.",
        "`X[rows]` picks out those rows, in that order. Use the same `rows` for `y`.",
    ],
    mistakes=[
        Mistake(
            "You ignore `order`. Data is often stored class by class, and then an unshuffled test "
            "set holds only one class.",
            lambda X, y, order, n: _hold_out(X, y, np.arange(len(y)), n),
        ),
        Mistake(
            "The samples are shuffled but the labels are not, so each sample has some other "
            "sample's label. Index both with the same rows.",
            lambda X, y, order, n: _hold_out(X[order], y, np.arange(len(y)), n),
        ),
        Mistake(
            "The training set still holds the test samples. No sample may be in both.",
            lambda X, y, order, n: (X[order], y[order], X[order[:n]], y[order[:n]]),
        ),
        Mistake(
            "Your test set comes from the end of `order`. That is as good a split, but the task "
            "asks for the first `n_test`.",
            lambda X, y, order, n: _hold_out(X, y, np.roll(order, n), n),
        ),
        Mistake(
            "The parts are right, but not their order: X_train, y_train, X_test, y_test.",
            lambda *case: tuple(_hold_out(*case)[i] for i in (0, 2, 1, 3)),
        ),
        Mistake(
            "The right rows are in each set, but in the order of `X`, as a mask or a sort "
            "would leave them. Keep the order given.",
            lambda X, y, order, n: _hold_out(X, y, [*sorted(order[:n]), *sorted(order[n:])], n),
        ),
        Mistake(
            "The right rows are in the training set, but in the order of the file. Take them in "
            "the order that `order` gives.",
            lambda X, y, order, n: _hold_out(X, y, [*order[:n], *sorted(order[n:])], n),
        ),
    ],
    forbidden=[cl.split],
)


def _dev_losses(X_train: Array, y_train: Array, X_dev: Array, y_dev: Array, degrees: Any) -> Array:
    def loss(degree: int) -> float:
        fit = cl.least_squares(cl.polynomial_features(X_train, degree), y_train)
        return _total_squared(fit.predict(cl.polynomial_features(X_dev, degree)), y_dev)

    return np.array([loss(degree) for degree in degrees])


def _choose(X_train: Array, y_train: Array, X_dev: Array, y_dev: Array, degrees: Any) -> int:
    return degrees[_dev_losses(X_train, y_train, X_dev, y_dev, degrees).argmin()]


_PARABOLA = np.array([[-1.0], [0], [1]]), np.array([3.0, 0, 3])


def _degree_cases() -> list[tuple[Any, ...]]:
    def noisy(curve: Callable[[Array], Array], n: int, degrees: list[int]) -> tuple[Any, ...]:
        x = np.linspace(-2, 2, 2 * n - 1)
        y = np.round(curve(x) + 0.4 * np.sin(7.0 * np.arange(len(x)) ** 2), 1)
        return x[::2, None], y[::2], x[1::2, None], y[1::2], degrees

    def scattered(seed: int) -> tuple[Any, ...]:
        random = np.random.default_rng(seed)
        X = random.uniform(-2, 2, (15, 1)).round(2)
        y = np.round(np.sin(2 * X[:, 0]) + random.normal(0, 0.5, 15), 2)
        return X[:10], y[:10], X[10:], y[10:], [2, 5, 1, 3]

    return [
        noisy(lambda x: x**2, 6, [1, 2, 4]),
        noisy(lambda x: 2 * x, 9, [4, 1]),
        noisy(lambda x: x**3 - 3 * x, 11, [9, 2, 1, 3]),
        # The line misses every sample a little, and the parabola misses just one by more.
        (*_PARABOLA, np.array([[0.0], [0], [0], [0]]), np.array([0.0, 0, 0, 3]), [1, 2]),
        *map(scattered, range(5)),
    ]


choose_degree = Exercise(
    "choose_degree",
    _choose,
    _degree_cases,
    hints=[
        "For each degree, call `cl.least_squares` on the polynomial features of the *training* "
        "samples. The validation samples play no part in the fit.",
        "The model expects the same columns that it was trained on, so pass the validation "
        "samples through `cl.polynomial_features` too, before you call `.predict`.",
        "Collect the validation losses in a list. `np.argmin` gives the position of the smallest, "
        "which is not the same thing as its degree.",
    ],
    mistakes=[
        Mistake(
            "That is always the highest degree, which wins when a model is judged on the very "
            "samples that it was fitted to. Fit on the training set, and judge on the "
            "validation set.",
            lambda *case: max(case[-1]),
        ),
        Mistake(
            "That is the position of the best degree in the list. Return the degree.",
            lambda *case: _dev_losses(*case).argmin(),
        ),
        Mistake(
            "That is the lowest validation loss. Return the degree that gave it.",
            lambda *case: _dev_losses(*case).min(),
        ),
        Mistake(
            "You choose the degree with the highest validation loss. A loss should be low.",
            lambda *case: case[-1][_dev_losses(*case).argmax()],
        ),
        Mistake(
            "That is one more than the best degree's position. The list need not be 1, 2, 3, so "
            "look the degree up in it.",
            lambda *case: _dev_losses(*case).argmin() + 1,
        ),
    ],
)

EXERCISES = [error_rate, total_squared_loss, best_cut, hold_out, choose_degree]
