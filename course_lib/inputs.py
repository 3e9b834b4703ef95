"""Input is checked once, here, so that the maths elsewhere can read like its formulas."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_floats(values: ArrayLike, name: str) -> Array:
    """`values` as finite floats, or an error that says where the trouble is."""
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM":
            raise TypeError(f"its type is {given.dtype}")
        array = given.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only real numbers, with none missing and rows of equal length "
            f"({error})."
        ) from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    if not np.isfinite(array).all():
        where = tuple(np.argwhere(~np.isfinite(array))[0].tolist())
        entry = f"{name}{list(where)}" if where else name
        raise ValueError(
            f"{entry} is {array[where]}. Remove or fill in missing and infinite values first."
        )
    return array


def as_matrix(X: ArrayLike, name: str = "X") -> Array:
    """`X` with a row for each sample, shape (n, d). A vector is n samples of one feature."""
    array = as_floats(X, name)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} must have shape (samples, features), but has shape {array.shape}. "
            f"A stack of images becomes rows with {name}.reshape(len({name}), -1)."
        )
    return array.reshape(len(array), -1)


def as_vector(values: ArrayLike, name: str) -> Array:
    """`values` with shape (n,). A column (n, 1) or a single number is accepted too."""
    return _flatten(as_floats(values, name), name)


def as_labels(y: ArrayLike, name: str = "y") -> NDArray[Any]:
    """Class labels of any one type, with shape (n,) and none missing."""
    labels = _flatten(np.asarray(y), name)
    if labels.size == 0:
        raise ValueError(f"{name} is empty.")
    if labels.dtype.kind == "f":
        as_floats(labels, name)
    elif labels.dtype.kind in "OU":
        # NumPy turns a NaN in a list of words into the word "nan", so look at the originals.
        originals = np.asarray(y, dtype=object).ravel()
        words = isinstance(originals[0], str)
        for row, label in enumerate(originals):
            if not isinstance(label, str | Real | np.bool_) or label != label:
                raise ValueError(f"{name}[{row}] is {label}. Remove rows that have no label first.")
            if isinstance(label, str) != words:
                raise ValueError(
                    f"{name} mixes words and numbers: {name}[0] is {originals[0]!r} "
                    f"and {name}[{row}] is {label!r}."
                )
    return labels


def same_length(X: NDArray[Any], y: NDArray[Any]) -> None:
    """Insist on one target for each sample."""
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows but y has {len(y)}. Each row needs one target.")


def as_count(value: Any, name: str, least: int = 1) -> int:
    """`value` as a whole number of at least `least`."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but is {value!r}.")
    return int(value)


def as_non_negative(value: Any, name: str) -> float:
    """`value` as a finite number of at least 0."""
    if not isinstance(value, float | Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be a finite number, 0 or more, but is {value!r}.")
    return float(value)


def _flatten(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.ndim > 2 or (array.ndim == 2 and array.shape[1] != 1):
        raise ValueError(f"{name} must be a vector of shape (n,), but has shape {array.shape}.")
    return array.reshape(-1)
