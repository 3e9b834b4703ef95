"""Exercises on batches, their noise, and when to stop."""

from collections.abc import Iterable
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake, described
from course_lib.inputs import Array

from .helpers import BatchGradient, follow_batches

steps_in_run = Exercise(
    "steps_in_run",
    lambda n, batch_size, epochs: sum(1 for _ in cl.mini_batches(n, batch_size, epochs)),
    lambda: [
        (6, 2, 1),
        (5, 2, 1),
        (5, 2, 4),
        (5, 8, 3),
        (1200, 64, 10),
        (101, 100, 2),
        (7, 7, 3),
        (9, 1, 2),
    ],
    hints=[
        "Count the batches in one epoch first. The rows that are left over make a batch too.",
        "Round up with `np.ceil`, and do it before you multiply by the number of epochs.",
    ],
    mistakes=[
        Mistake(
            "You drop the short batch at the end of each epoch. It makes a step too.",
            lambda n, size, epochs: n // size * epochs,
        ),
        Mistake(
            "You round once for the whole run. No batch crosses from one epoch into the next, so "
            "round up within each epoch.",
            lambda n, size, epochs: np.ceil(n * epochs / size),
        ),
        Mistake(
            "You add a short batch even when the batch size divides n, and no row is left over.",
            lambda n, size, epochs: (n // size + 1) * epochs,
        ),
        Mistake(
            "A short batch makes one whole step. Round up the number of batches in an epoch.",
            lambda n, size, epochs: n / size * epochs,
        ),
    ],
)


def _cut(orders: Iterable[Any], size: int) -> list[Any]:
    return [order[i : i + size] for order in orders for i in range(0, len(order), size)]


def _evened_out(n: int, size: int, epochs: int, seed: int) -> list[Any]:
    orders = cl.mini_batches(n, n, epochs, seed)
    return [batch for order in orders for batch in np.array_split(order, -(-n // size))]


def _with_replacement(n: int, size: int, epochs: int, seed: int) -> list[Any]:
    return _cut(np.random.default_rng(seed).integers(n, size=(epochs, n)), size)


def _shuffled_in_place(n: int, times: int, seed: int) -> Any:
    rng, order = np.random.default_rng(seed), np.arange(n)
    for _ in range(times):
        rng.shuffle(order)
    return order


def _batch_facts(batches: Any, n: int, size: int, epochs: int, seed: int) -> dict[str, Any]:
    batches = list(batches)
    rows = np.concatenate(batches)
    orders = [tuple(rows[e * n : (e + 1) * n]) for e in range(epochs)]
    facts = {
        "batch sizes": [len(batch) for batch in batches],
        "rows are integers": rows.dtype.kind in "iu",
        "every row once in each epoch": all(sorted(order) == list(range(n)) for order in orders),
    }
    if n >= 40:  # a shuffle of fewer rows might fail these by chance
        each = -(-n // size)
        sets = [frozenset(batch) for batch in batches]
        deals = [sets[first : first + each] for first in range(0, len(sets), each)]
        neighbours = [sum(row + 1 in batch for batch in deal for row in batch) for deal in deals]
        facts["shuffled before cutting"] = max(neighbours) < n / 2
        facts["new batches in each epoch"] = len(set(map(frozenset, deals))) == len(deals)
        facts["the last batch changes too"] = len({deal[-1] for deal in deals}) > 1
    return facts


shuffled_batches = Exercise(
    "shuffled_batches",
    lambda n, batch_size, epochs, seed: list(cl.mini_batches(n, batch_size, epochs, seed)),
    lambda: [(5, 2, 1, 0), (6, 3, 2, 1), (4, 9, 2, 2), (3, 1, 2, 5), (43, 5, 3, 3), (48, 4, 4, 0)],
    hints=[
        "Make one generator, before any loop. In each epoch, `rng.permutation(n)` gives the row "
        "numbers in a new order.",
        "`range(0, n, batch_size)` gives the place where each batch begins. A slice that runs "
        "past the end of an array simply stops there.",
    ],
    mistakes=[
        Mistake(
            "The rows are never shuffled. Cut the batches from a random order.",
            lambda n, size, epochs, seed: _cut([np.arange(n)] * epochs, size),
        ),
        Mistake(
            "Every epoch has the same order. Each needs a fresh shuffle, from a generator that is "
            "made only once.",
            lambda n, size, epochs, seed: list(cl.mini_batches(n, size, 1, seed)) * epochs,
        ),
        Mistake(
            "You drop the short batch at the end of each epoch, so some rows are missed.",
            lambda n, size, *rest: [b for b in cl.mini_batches(n, size, *rest) if len(b) == size],
        ),
        Mistake(
            "An epoch repeats some rows and misses others, as in drawing with replacement. Cut up "
            "a permutation.",
            _with_replacement,
        ),
        Mistake(
            "Every epoch has the same order. That can happen when one array is shuffled in place: "
            "slices are views, so the batches already kept change with it. Give each epoch an "
            "array of its own.",
            lambda n, size, epochs, seed: _cut(
                [_shuffled_in_place(n, epochs, seed)] * epochs, size
            ),
        ),
        Mistake(
            "The batches are evened out, as `np.array_split` does. All but an epoch's last should "
            "be full.",
            _evened_out,
        ),
    ],
    view=_batch_facts,
    forbidden=[cl.mini_batches],
)


TARGETS = np.array([4.0, 0.0, 2.0, 10.0, -6.0])
TOWARDS_MEAN = described(
    "(w, rows) ↦ 2(w − mean of y[rows]), with y = [4, 0, 2, 10, −6]",
    lambda w, rows: 2 * (w - TARGETS[rows].mean()),
)
LINE = cl.SquaredLoss([[1.0], [-1.0], [0.5], [2.0], [-2.0]], TARGETS)
TOWARDS_LINE = described(
    "(w, rows) ↦ the gradient of a line's squared loss on those rows",
    lambda w, rows: LINE.take(rows).gradient(w),
)


def _batches(*batches: list[int]) -> list[Any]:
    return [np.array(rows) for rows in batches]


sgd_path = Exercise(
    "sgd_path",
    follow_batches,
    lambda: [
        (TOWARDS_MEAN, np.zeros(1), described("k ↦ 0.25", lambda k: 0.25), _batches([0], [3])),
        (
            TOWARDS_MEAN,
            np.ones(1),
            described("k ↦ 0.5/(k + 1)", lambda k: 0.5 / (k + 1)),
            _batches([2, 0], [3, 1], [4]),
        ),
        (
            TOWARDS_LINE,
            np.array([1.0, -1.0]),
            described("k ↦ 0.2 × 0.8ᵏ", lambda k: 0.2 * 0.8**k),
            _batches([4, 1, 0], [2, 3], [3, 0, 2], [1, 4]),
        ),
        (
            TOWARDS_MEAN,
            np.array([2.0]),  # the first batch has no gradient here, and later comes round again
            described("k ↦ 0.4/k", lambda k: 0.4 / k),
            _batches([0, 1], [3, 3, 4], [0, 1], [2]),
        ),
    ],
    hints=[
        "It is the loop of gradient descent, run over `batches` and not over a count of steps. "
        "Pass each batch on to `gradient`.",
        "`enumerate(batches, start=1)` gives you the step $k$ together with its rows.",
    ],
    mistakes=[
        Mistake(
            "Each rate comes one step late, starting from schedule(0). The first step uses "
            "schedule(1).",
            lambda g, w, rate, batches: follow_batches(g, w, lambda k: rate(k - 1), batches),
        ),
        Mistake(
            "Every step uses the first rate. Ask the schedule again at each step.",
            lambda g, w, rate, batches: follow_batches(g, w, lambda k: rate(1), batches),
        ),
        Mistake(
            "Each step is divided by the size of its batch, but `gradient` is already a mean over "
            "its rows.",
            lambda g, *rest: follow_batches(lambda w, rows: g(w, rows) / len(rows), *rest),
        ),
        Mistake(
            "Every row is the last point. That happens when one array is changed in place and "
            "listed many times. Each row needs an array of its own.",
            lambda *case: np.tile(follow_batches(*case)[-1], (len(case[3]) + 1, 1)),
        ),
        Mistake(
            "The path leaves out `start`. It should be row 0.",
            lambda *case: follow_batches(*case)[1:],
        ),
    ],
    forbidden=[follow_batches, cl.sgd, cl.sweep, cl.gradient_descent],
)


def _each_gradient(X: Array, y: Array, w: Array) -> Array:
    return np.array([cl.LogisticLoss([x], [label]).gradient(w) for x, label in zip(X, y)])


def _mean_length_squared(X: Array, y: Array, w: Array) -> float:
    gradients = _each_gradient(X, y, w)
    return np.linalg.norm(gradients - gradients.mean(axis=0), axis=1).mean() ** 2


gradient_variance = Exercise(
    "gradient_variance",
    lambda X, y, w: _each_gradient(X, y, w).var(axis=0).sum(),
    lambda: [
        (np.array([[1.0], [3.0]]), np.array([0, 1]), np.zeros(2)),
        (np.array([[1.0, 2], [0, -1], [3, 1]]), np.array([1, 0, 0]), np.array([0.5, -1, 0.25])),
        (
            np.array([[0.2, 1], [0.9, 0], [0.4, 0.5], [0, 0.7], [1, 1]]),
            np.array([1, 1, 0, 1, 0]),
            np.array([-1, 2, 0.5]),
        ),
        (
            np.array([[1.0, -2, 0, 3], [0, 1, -1, 2], [2, 2, 1, -1]]),
            np.ones(3, int),
            np.array([1, 0.5, -1, 2, -0.5]),
        ),
    ],
    hints=[
        "Build a matrix with the rows $g_i = (\\hat y_i - y_i)\\,\\tilde x_i$. `errors[:, None]` "
        "makes a column, which multiplies each row of a matrix by its own number.",
        "Subtract the mean row, and square. Then *sum* across each row, which gives a squared "
        "length, and take the *mean* of those.",
    ],
    mistakes=[
        Mistake(
            "That is the mean squared length of the gradients themselves. Noise is what is left "
            "when their mean has been taken away.",
            lambda *case: (_each_gradient(*case) ** 2).sum(axis=1).mean(),
        ),
        Mistake(
            "The result is divided by the number of weights. A squared length is a sum over the "
            "weights, and not a mean.",
            lambda *case: _each_gradient(*case).var(axis=0).mean(),
        ),
        Mistake(
            "The bias has a slope too. Put a 1 in front of each sample.",
            lambda *case: _each_gradient(*case)[:, 1:].var(axis=0).sum(),
        ),
        Mistake(
            "You divide by n − 1. These n gradients are all that a batch can draw from, so "
            "divide by n.",
            lambda *case: _each_gradient(*case).var(axis=0, ddof=1).sum(),
        ),
        Mistake(
            "That is the square of the mean length. Square each error's length first, and then "
            "take the mean.",
            _mean_length_squared,
        ),
    ],
)


def _pieces(gradient: BatchGradient, w: Array, rows: Any, most: int) -> tuple[Array, Array]:
    pieces = _cut([rows], most)
    return np.array([gradient(w, p) for p in pieces]), np.array([len(p) for p in pieces])


def _accumulated(gradient: BatchGradient, w: Array, rows: Any, most: int) -> Array:
    gradients, sizes = _pieces(gradient, w, rows, most)
    return np.average(gradients, axis=0, weights=sizes)


def _limited(most: int) -> BatchGradient:
    def gradient(w: Array, rows: Any) -> Array:
        if len(rows) > most:
            raise MemoryError(f"gradient was given {len(rows)} rows, and has room for {most}.")
        return LINE.take(np.asarray(rows)).gradient(w)

    return described(f"(w, rows) ↦ a line's mean gradient, for up to {most} rows", gradient)


accumulated_gradient = Exercise(
    "accumulated_gradient",
    _accumulated,
    lambda: [
        (_limited(2), np.zeros(2), np.array([0, 1, 2, 3]), 2),
        (_limited(2), np.array([1.0, 2.0]), np.array([3, 0, 4]), 2),
        (_limited(4), np.array([0.5, -1.0]), np.array([2, 1]), 4),
        (_limited(3), np.array([-1.0, 1.0]), np.array([4, 2, 0, 1, 3, 3, 0]), 3),
        (_limited(1), np.array([2.0, 0.5]), np.array([4, 1, 2]), 1),
        (_limited(3), np.array([0.0, 3.0]), np.array([1, 4, 3]), 3),
        (_limited(4), np.array([1.0, -2.0]), np.arange(14) % 5, 4),
    ],
    hints=[
        "Cut `rows` into slices of `most`, and call `gradient` on each, always at the same `w`.",
        "A mean times its count is a sum, and sums can simply be added. Divide once, at the end.",
    ],
    mistakes=[
        Mistake(
            "A mean of means makes the rows of a short piece count too much. Weight each piece by "
            "its number of rows.",
            lambda *case: _pieces(*case)[0].mean(axis=0),
        ),
        Mistake(
            "You add up the means, so the result grows with the number of pieces. It should be "
            "the mean over all of the rows.",
            lambda *case: _pieces(*case)[0].sum(axis=0),
        ),
        Mistake(
            "You weight every piece as if it were full. The last may have fewer than `most` rows.",
            lambda g, w, rows, most: _pieces(g, w, rows, most)[0].sum(axis=0) * most / len(rows),
        ),
        Mistake(
            "That is the sum over the rows. Divide by their number.",
            lambda g, w, rows, most: _accumulated(g, w, rows, most) * len(rows),
        ),
    ],
)


def _stop(losses: Array, patience: int) -> int:
    late = (e for e in range(len(losses)) if e - np.argmin(losses[: e + 1]) >= patience)
    return next(late, len(losses) - 1)


def _kept(losses: Array, patience: int) -> int:
    return int(np.argmin(losses[: _stop(losses, patience) + 1]))


def _kept_by_rises(losses: Array, patience: int) -> int:
    rose = np.diff(losses) > 0
    ends = (e for e in range(patience, len(losses)) if rose[e - patience : e].all())
    return int(np.argmin(losses[: next(ends, len(losses)) + 1]))


def _kept_without_reset(losses: Array, patience: int) -> int:
    failures = np.cumsum(losses > np.minimum.accumulate(losses))
    return int(np.argmin(losses[failures < patience]))


def _noisy_run(seed: int) -> tuple[Array, int]:
    """Losses that drift down with no two equal, and a patience."""
    noise = np.random.default_rng(seed).permutation(16)
    return 3 + noise / 10 - np.arange(16) * 0.071, 2 + seed % 3


epoch_to_keep = Exercise(
    "epoch_to_keep",
    _kept,
    lambda: [
        (np.array([0.7, 0.5, 0.6, 0.4]), 1),
        (np.array([0.7, 0.6, 0.5]), 2),
        (np.array([0.7, 0.4, 0.6, 0.5, 0.3, 0.2]), 2),
        (np.array([0.7, 0.5, 0.6, 0.4, 0.45, 0.3, 0.35, 0.38, 0.36]), 2),
        (np.array([0.9, 0.6, 0.7, 0.65, 0.5, 0.55, 0.52, 0.51, 0.53, 0.1]), 3),
        (np.array([0.5, 0.6, 0.4]), 1),
        (np.array([0.5, 0.4]), 3),
        (np.array([2.5]), 1),
        (np.array([3.0, 2.0, 2.5]), 4),
        (np.array([0.5, 0.49999, 0.6, 0.1]), 1),
        (np.array([9.0, 7, 8, 7.5, 8.5, 7.2, 6, 6.5, 6.2, 6.9, 6.1, 6.3, 5]), 5),
        *(_noisy_run(seed) for seed in range(8)),
    ],
    hints=[
        "Walk along the losses, remembering the position of the lowest so far.",
        "The number of epochs that you have waited is the present position less the remembered "
        "one. Leave the loop as soon as that reaches `patience`.",
    ],
    mistakes=[
        Mistake(
            "You take the lowest loss of all, but training would have stopped before it got there.",
            lambda losses, patience: np.argmin(losses),
        ),
        Mistake("That is where training stops. Return the best epoch up to then.", _stop),
        Mistake(
            "You wait one epoch too long. Stop when `patience` epochs have failed, not one more.",
            lambda losses, patience: _kept(losses, patience + 1),
        ),
        Mistake(
            "It stops only after `patience` rises in a row. A loss can fall and still fail: "
            "compare it with the lowest so far.",
            _kept_by_rises,
        ),
        Mistake(
            "The count of failures never starts again. A new lowest loss sets it back to zero.",
            _kept_without_reset,
        ),
    ],
)

EXERCISES = [
    steps_in_run,
    shuffled_batches,
    sgd_path,
    gradient_variance,
    accumulated_gradient,
    epoch_to_keep,
]
