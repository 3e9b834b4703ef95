"""Exercises on matching fragments, and on the classifier that counts their votes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array


def _floats(*arrays: Any) -> tuple[Array, ...]:
    return tuple(np.array(values, dtype=float) for values in arrays)


def _whole(*arrays: Any) -> tuple[Array, ...]:
    return tuple(np.array(values, dtype=int) for values in arrays)


def _noise(seed: int, *shapes: tuple[int, ...]) -> tuple[Array, ...]:
    rng = np.random.default_rng(seed)
    return tuple(rng.random(shape).round(2) for shape in shapes)


def _centred(patch: Array) -> Array:
    return patch - patch.mean()


def _cosine(a: Array, b: Array, flat: float = 1e-9) -> float:
    first, second = np.linalg.norm(a), np.linalg.norm(b)
    return float(np.sum(a * b) / first / second) if min(first, second) >= flat else 0.0


def _correlation(a: Array, b: Array, flat: float = 1e-9) -> float:
    return _cosine(_centred(a), _centred(b), flat)


def _unguarded(a: Array, b: Array) -> float:
    return _correlation(a, b, flat=0)


def _over_raw_lengths(a: Array, b: Array) -> float:
    score = _correlation(a, b)
    return score and float(score * a.std() * b.std() / np.sqrt(np.mean(a**2) * np.mean(b**2)))


patch_correlation = Exercise(
    "patch_correlation",
    lambda a, b: _correlation(a, b),
    lambda: [
        _floats([[0, 1]], [[2, 5]]),
        _floats([[1, 2], [3, 4]], [[4, 1], [2, 0]]),
        _floats([[0.5, 0.5], [0.5, 0.5]], [[1, 0], [0, 0]]),
        _floats([[1, 0], [0, 0]], [[0, 0], [0, 0]]),
        _floats([[0.1, 0.1, 0.1]], [[0.1, 0.1, 0.1]]),
        _floats([[0.5, 0.501, 0.5]], [[0.2, 0.202, 0.201]]),
        _floats([[0, 1e-5, 0]], [[0, 2e-5, 1e-5]]),
        _noise(0, (3, 4), (3, 4)),
        _floats([[0, 1.5e-9, 0]], [[1, 3, 2]]),  # just too long to be flat
        _floats([[1], [3], [-2]], [[0], [1.1e-9], [0]]),  # just flat
        _floats([[0, 1e-10, 0]], [[1, 3, 2]]),
    ],
    hints=[
        "Make $u$ and $v$ first, each patch less its own mean. `ravel` turns a patch into a "
        "vector, and then `@` is the dot product.",
        "`np.linalg.norm` gives a length. Test both lengths against `1e-9` before you divide.",
    ],
    mistakes=[
        Mistake(
            "That is the cosine between the raw patches. Subtract each one's mean first, or any "
            "two bright patches will look alike.",
            lambda a, b: _cosine(a, b),
        ),
        Mistake(
            "The result is m times too large, as it is when the sum of products is divided by the "
            "standard deviations, which are the lengths over √m. Divide by the lengths.",
            lambda a, b: _correlation(a, b) * a.size,
        ),
        Mistake(
            "You divide by the lengths of the raw patches. Subtract the means first.",
            _over_raw_lengths,
        ),
        Mistake("A flat patch gives `nan`, as 0/0 does. Test the lengths first.", _unguarded),
        Mistake(
            "Only an exactly flat patch scores 0. A rounded mean leaves a flat patch with a tiny "
            "length, and dividing by it turns rounding error into a perfect match. Use 1e-9.",
            lambda a, b: _correlation(a, b, flat=1e-100),
        ),
    ],
    forbidden=[cl.match_fragments, np.corrcoef],
)


def _map(image: Array, fragment: Array) -> Array:
    windows = sliding_window_view(image, fragment.shape)
    return np.array([[_correlation(window, fragment) for window in row] for row in windows])


def _peak(scores: Array) -> tuple[float, int, int]:
    row, column = divmod(int(scores.argmax()), scores.shape[1])
    return float(scores.max()), row, column


def _centre_of_peak(image: Array, fragment: Array) -> tuple[float, int, int]:
    score, row, column = _peak(_map(image, fragment))
    return score, row + fragment.shape[0] // 2, column + fragment.shape[1] // 2


best_window = Exercise(
    "best_window",
    lambda image, fragment: _peak(_map(image, fragment)),
    lambda: [
        _floats([[5, 1, 2], [0, 3, 1], [4, 2, 9]], [[1, 0], [0, 3]]),
        _floats([[9, 7, 4, 3], [6, 5, 1, 0], [5, 2, 1, 0]], [[0, 1], [2, 4]]),
        _noise(1, (4, 6), (2, 3)),
        _noise(2, (6, 7), (4, 2)),
        _noise(5, (5, 9), (3, 3)),
        _floats([[1, 0, 4], [0, 3, 1], [7, 2, 2]], [[1, 0], [0, 3]]),
        _floats([[2, 2, 1], [2, 2, 0], [5, 3, 0]], [[0, 1], [0, 1]]),  # the flat window is the best
        _floats([[0, 0, 4, 1], [0, 0, 1, 5], [3, 1, 2, 2]], [[2, 0], [1, 3]]),
        _floats([[3, 0, 1e-6], [1, 2e-6, 0], [4, 2, 7]], [[0, 1], [2, 0]]),  # a faint match
        _floats([[1, 5, 2], [4, 0, 1], [2, 1, 7], [6, 3, 2]], [[1], [7], [2]]),
        _noise(7, (8, 4), (2, 3)),
    ],
    hints=[
        "If the fragment is `h` × `w`, the window at `row, column` is "
        "`image[row : row + h, column : column + w]`. What is the last `row` at which it fits?",
        "Use two loops, and remember the best score so far with its place. A correlation can be "
        "negative, so start from `-np.inf`.",
    ],
    mistakes=[
        Mistake(
            "The last row and column of windows are never chosen. An image of height H has "
            "H − h + 1 places for a fragment of height h.",
            lambda image, fragment: _peak(_map(image, fragment)[:-1, :-1]),
        ),
        Mistake(
            "The row and the column are swapped. The row comes first.",
            lambda image, fragment: _peak(_map(image, fragment).T),
        ),
        Mistake(
            "You take the largest size of the correlation. A score near −1 is the fragment's "
            "negative, which is as bad a match as there can be.",
            lambda image, fragment: _peak(abs(_map(image, fragment))),
        ),
        Mistake(
            "The score is never below 0, even when every window's is. A correlation can be "
            "negative, so a search for the best must start lower: see `-np.inf`.",
            lambda image, fragment: _peak(_map(image, fragment).clip(min=0)),
        ),
        Mistake("That is the window's centre. Return its top left pixel.", _centre_of_peak),
    ],
    forbidden=[cl.match_fragments],
    atol=1e-5,
)


def _table(
    images: Array,
    fragments: Array,
    compare: Callable[[Array, Array], float] = _correlation,
    pool: Callable[[list[float]], Any] = max,
) -> Array:
    def pooled(image: Array, fragment: Array) -> Any:
        windows = sliding_window_view(image, fragment.shape).reshape(-1, *fragment.shape)
        return pool([compare(window, fragment) for window in windows])

    return np.array([[pooled(image, fragment) for fragment in fragments] for image in images])


match_table = Exercise(
    "match_table",
    lambda images, fragments: _table(images, fragments),
    lambda: [
        _floats([[[5, 1, 2], [0, 3, 1]]], [[[1, 0], [0, 3]], [[0, 2], [1, 0]]]),
        _floats([[[0, 0, 1], [0, 0, 3]], [[2, 2, 2], [2, 2, 2]]], [[[0, 1], [0, 1]]]),
        _floats([[[2, 2, 1], [2, 2, 0]]], [[[0, 1], [0, 1]]]),  # the flat window is the best
        _noise(3, (3, 4, 5), (2, 2, 3)),
        _noise(4, (2, 6, 5), (4, 3, 2)),
        _floats([[[9, 7, 4], [6, 5, 1]]], [[[0, 1], [2, 4]]]),  # every score is negative
        _floats([[[0.1, 0.1, 0.1, 0.5]]], [[[0.1, 0.1, 0.1]], [[0, 0, 0]], [[1, 0, 2]]]),
        _floats([[[3, 0, 1e-6], [1, 2e-6, 0]]], [[[0, 1], [2, 0]]]),  # a faint match
        _noise(8, (3, 2, 4), (2, 2, 4)),
    ],
    hints=[
        "For $n$ images, `sliding_window_view(images, (h, w), axis=(1, 2))` has shape "
        "`(n, rows, columns, h, w)`. Reshape it to `(n, places, h * w)`, and the fragments to "
        "`(k, h * w)`.",
        "One helper can normalise both. Take means and lengths with `axis=-1, keepdims=True`. "
        "Where a length is below `1e-9`, divide by `np.inf` instead.",
        "`@` takes shapes `(n, places, m)` and `(m, k)` to `(n, places, k)`. Which axis must go?",
    ],
    mistakes=[
        Mistake(
            "The table is transposed. Like every X, it has a row for each image.",
            lambda images, fragments: _table(images, fragments).T,
        ),
        Mistake(
            "You average over the windows. The part is in only one of them, so keep the largest.",
            lambda images, fragments: _table(images, fragments, pool=np.mean),
        ),
        Mistake(
            "You normalise the fragments, but the windows keep their lengths, so strong contrast "
            "wins whatever its pattern. Give each window length 1 as well.",
            lambda images, fragments: _table(
                images, fragments, lambda a, b: _correlation(a, b) * float(a.std() * a.size**0.5)
            ),
        ),
        Mistake(
            "Nothing has had its mean subtracted. Centre each window and each fragment on its own.",
            lambda images, fragments: _table(images, fragments, _cosine),
        ),
        Mistake(
            "A flat patch gives `nan`, as 0/0 does, and one `nan` spoils the maximum of its whole "
            "image. A flat patch must score 0.",
            lambda images, fragments: _table(images, fragments, _unguarded, np.max),
        ),
        Mistake(
            "That is the largest size of the correlation. A score near −1 is the fragment's "
            "negative, which is as bad a match as there can be.",
            lambda images, fragments: _table(
                images, fragments, lambda a, b: abs(_correlation(a, b))
            ),
        ),
    ],
    forbidden=[cl.match_fragments],
    atol=1e-5,
)


def _rates(bits: Array, y: Array, extra: tuple[int, int] = (1, 2)) -> list[Array]:
    return [(bits[y == c].sum(axis=0) + extra[0]) / (np.sum(y == c) + extra[1]) for c in (1, 0)]


def _votes(bits: Array, y: Array, extra: tuple[int, int] = (1, 2)) -> Array:
    q, r = _rates(bits, y, extra)
    silent = np.log((1 - q) / (1 - r))
    return np.append(_prior(y) + silent.sum(), np.log(q / r) - silent)


def _prior(y: Array) -> float:
    return np.log(y.mean() / (1 - y.mean()))


counted_weights = Exercise(
    "counted_weights",
    lambda bits, y: _votes(bits, y),
    lambda: [
        _whole([[1], [1], [1], [0]], [1, 1, 0, 0]),
        _whole([[1, 0], [1, 1], [0, 0], [0, 1], [0, 1]], [1, 1, 1, 0, 0]),
        _whole(_noise(6, (12, 3))[0] > 0.4, np.arange(12) % 3 == 0),
        (
            np.array([[0, 1, 1, 0], [0, 1, 0, 1], [0, 1, 1, 1], [0, 1, 0, 0]]),
            np.array([0, 0, 1, 0]),
        ),
        _whole(_noise(7, (9, 5))[0] > 0.7, np.arange(9) % 4 > 0),
    ],
    hints=[
        "`bits[y == 1]` keeps the rows of class 1. Its sum down the rows counts the firings of all "
        "the features at once, which gives the vector $q$. Then do the same for $r$.",
        "The vector $\\log\\frac{1 - q}{1 - r}$ is needed twice: each weight subtracts its own "
        "entry, and the bias adds them all.",
    ],
    mistakes=[
        Mistake(
            "You treat a silent feature as no evidence. But silence is more likely in one class "
            "than in the other, and log((1 − q)/(1 − r)) belongs in both the weights and the bias.",
            lambda bits, y: np.append(_prior(y), np.log(np.divide(*_rates(bits, y)))),
        ),
        Mistake(
            "The bias leaves out log(P(c = 1)/P(c = 0)), which is 0 only for equal classes.",
            lambda bits, y: _votes(bits, y) - _prior(y) * np.eye(1 + bits.shape[1])[0],
        ),
        Mistake(
            "The weights are right. The bias is the score when no feature fires, so it must add up "
            "the evidence of all those silences.",
            lambda bits, y: np.append(_prior(y), _votes(bits, y)[1:]),
        ),
        Mistake(
            "You use the plain counts, so a feature that always or never fired in a class gets an "
            "infinite weight. Use Laplace smoothing: add 1 to the firings and 2 to the scenes.",
            lambda bits, y: _votes(bits, y, (0, 0)),
        ),
        Mistake(
            "The sigmoid undoes natural log-odds, so use `np.log` here and not `np.log2`.",
            lambda bits, y: _votes(bits, y) / np.log(2),
        ),
        Mistake(
            "log(q/r) is the whole term when a fragment fires. Its weight is how much that "
            "exceeds the term when it does not.",
            lambda bits, y: np.append(_votes(bits, y)[0], np.log(np.divide(*_rates(bits, y)))),
        ),
    ],
)


def _uncertainty(y: Array) -> float:
    return cl.entropy([y.mean(), 1 - y.mean()])


def _surprises(probabilities: Array, y: Array) -> Array:
    return -np.log2(np.where(y == 1, probabilities, 1 - probabilities))


bits_delivered = Exercise(
    "bits_delivered",
    lambda probabilities, y: _uncertainty(y) - _surprises(probabilities, y).mean(),
    lambda: [
        (np.array([0.8, 0.2]), np.array([1, 0])),
        (np.array([0.25, 0.25, 0.25, 0.25]), np.array([1, 0, 0, 0])),
        (np.array([0.9, 0.99, 0.6]), np.array([1, 0, 1])),
        (np.array([0.7, 0.1, 0.4, 0.95, 0.2]), np.array([1, 0, 0, 1, 0])),
        (np.array([0.3, 0.0005, 0.5, 0.9995, 0.8, 0.6]), np.array([0, 1, 1, 1, 1, 0])),
    ],
    hints=[
        "The mean of `y` is the share of class 1, and `cl.entropy` wants both classes' shares.",
        "The probability given to the true class is `probabilities` where `y` is 1, and one minus "
        "that elsewhere. See `np.where`.",
    ],
    mistakes=[
        Mistake(
            "You take H(c) to be 1 bit. That holds only for classes of equal size.",
            lambda p, y: 1 - _surprises(p, y).mean(),
        ),
        Mistake(
            "The entropy is in bits, but your loss is in nats. Use `np.log2` for both.",
            lambda p, y: _uncertainty(y) - np.log(2) * _surprises(p, y).mean(),
        ),
        Mistake(
            "That is the uncertainty that is left. Subtract it from H(c).",
            lambda p, y: _surprises(p, y).mean(),
        ),
        Mistake(
            "You score the probability of class 1 every time. Where y is 0, the model gave the "
            "true class one minus that.",
            lambda p, y: _uncertainty(y) + np.log2(p).mean(),
        ),
        Mistake(
            "You add up the surprises. H(c) is for one scene, so take their mean.",
            lambda p, y: _uncertainty(y) - _surprises(p, y).sum(),
        ),
    ],
)

EXERCISES = [patch_correlation, best_window, match_table, counted_weights, bits_delivered]
