"""Choosing features by what they tell about the class c, in bits."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .information import ROUNDING, p_log_p, ranks
from .inputs import Array, as_count, as_labels, as_matrix, as_vector, same_length


def feature_information(X: ArrayLike, y: ArrayLike) -> Array:
    """I(x; c) = H(x) - H(x | c) for each column x of `X`: whole numbers, booleans or words."""
    X = _discrete(X)
    before, after = _entropies(X, _classes(X, y))
    return np.where(before - after > ROUNDING, before - after, 0.0)


def select_features(X: ArrayLike, y: ArrayLike, k: int) -> NDArray[np.intp]:
    """The numbers of `k` discrete columns, in the order that the max-min rule picks them.

    Start with the most informative column. Then add the x whose least I(x; c | z), over the chosen
    columns z, is largest. Ties go to the earlier column, but constants and copies come last.
    """
    X = _discrete(X)
    c = _classes(X, y)
    if as_count(k, "k", least=0) > X.shape[1]:
        raise ValueError(f"k is {k}, but X has only {X.shape[1]} columns to choose from.")

    def gain(z: NDArray[Any]) -> Array:
        """I(x; c | z) = H(x | z) - H(x | c, z) for each column x, or -1 if z determines x."""
        before, after = _entropies(X, ranks(z))[1], _entropies(X, ranks(z * len(c) + c))[1]
        return np.where(before > ROUNDING, before - after, -1.0)

    chosen: list[int] = []
    scores = gain(np.zeros(len(X)))
    for _ in range(k):
        scores[chosen] = -np.inf
        chosen.append(int(_first_best(scores)))
        latest = gain(X[:, chosen[-1]])
        scores = np.minimum(scores, latest) if len(chosen) > 1 else latest
    return np.array(chosen, dtype=np.intp)


def best_thresholds(X: ArrayLike, y: ArrayLike) -> Array:
    """For each real-valued column x, the t for which `x > t` tells most about the class.

    It lies half-way between two neighbouring values, and a tie goes to the lowest. A constant
    column gets its own value, so that `x > t` is never true.
    """
    columns = np.ascontiguousarray(as_matrix(X).T)
    c = _classes(columns.T, y)
    order, values = columns.argsort(), np.sort(columns)
    n, sorted_classes = len(c), c[order]
    # Cut after each sample in turn. With f(m) = m log₂ m, a side with m samples, of which mₖ are
    # in class k, adds (f(m) - Σ f(mₖ)) / n to H(c | x > t). The best cut leaves the least.
    f = p_log_p(np.arange(n + 1))
    unknown = np.tile(f[1:] + f[-2::-1], (len(columns), 1))
    for label, total in enumerate(np.bincount(c)):
        below = (sorted_classes == label).cumsum(axis=1)
        unknown -= (f[: total + 1] + f[total::-1])[below]
    unknown[:, :-1][values[:, :-1] == values[:, 1:]] = np.inf  # no cut parts equal values
    cut, each = _first_best(-unknown / n), np.arange(len(columns))
    low, high = values[each, cut], values[each, np.minimum(cut + 1, n - 1)]
    middle = low / 2 + high / 2
    return np.where((low < middle) & (middle < high), middle, low)


def _first_best(scores: Array) -> NDArray[np.intp]:
    return np.argmax(scores >= scores.max(axis=-1, keepdims=True) - ROUNDING, axis=-1)


def _entropies(X: NDArray[Any], groups: NDArray[np.intp]) -> tuple[Array, Array]:
    """H(x), and H(x | group) = H(x, group) - H(group), for each column x."""
    n, sizes = len(X), np.bincount(groups)

    def H(counts: NDArray[Any]) -> Any:
        return -p_log_p(counts / n).sum(axis=0)

    if X.dtype == bool:  # count the trues in every column at once, a group at a time
        members = (X.compress(groups == group, axis=0) for group in range(len(sizes)))
        true = np.array([np.einsum("ij->j", rows.view("u1"), dtype="u4") for rows in members])
        counts = np.array([sizes[:, None] - true, true])  # by value, group and column
        return H(counts.sum(axis=1)), H(counts.reshape(-1, X.shape[1])) - H(sizes)
    joint = [H(np.unique(x * len(sizes) + groups, return_counts=True)[1]) for x in X.T]
    return np.array([H(np.bincount(x)) for x in X.T]), np.array(joint) - H(sizes)


def _discrete(X: ArrayLike) -> NDArray[Any]:
    """`X` as booleans if it holds just two values, or else each column's values as 0, 1, 2, …"""
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError("X must have rows of equal length.") from None
    if table.dtype.kind not in "biuf" and not isinstance(X, np.ndarray):
        table = np.asarray(X, dtype=object)  # or NumPy would turn numbers beside words into words
    if table.ndim not in (1, 2) or table.size == 0:
        raise ValueError(f"X must have shape (samples, features), but has shape {table.shape}.")
    table = table.reshape(len(table), -1)
    if table.dtype == bool:
        return np.ascontiguousarray(table)
    if table.dtype.kind in "iuf":
        differs = table != table.flat[0]
        one, other = table.flat[0], table.flat[differs.argmax()]
        whole = float(one).is_integer() and float(other).is_integer()
        if whole and np.count_nonzero(differs) == np.count_nonzero(table == other):
            return np.ascontiguousarray(differs)
    return np.array([_codes(x, f"X[:, {j}]") for j, x in enumerate(table.T)]).T


def _classes(X: NDArray[Any], y: ArrayLike) -> NDArray[np.intp]:
    c = _codes(y, "y")
    same_length(X, c)
    return c


def _codes(values: ArrayLike, name: str) -> NDArray[np.intp]:
    labels = as_labels(values, name)
    if labels.dtype.kind in "fO" and not isinstance(labels[0], str):
        fractional = np.flatnonzero(as_vector(labels, name) % 1)
        if fractional.size:
            raise ValueError(
                f"{name} holds real values such as {labels[fractional[0]]}, and each would count "
                "as a category of its own. Threshold or bin them first, as in X > 0.5."
            )
    return ranks(labels)
