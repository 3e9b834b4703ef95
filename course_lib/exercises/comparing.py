"""Comparing two results by what they mean: a list equals an array, and 1 equals 1.0."""

from collections.abc import Callable, Mapping, Set
from numbers import Real
from typing import Any

import numpy as np

from ..inputs import Array


def numbers(value: Any) -> Array | None:
    """`value` as an array of floats, or None if it is anything but a block of real numbers."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        return None
    if array.dtype.kind == "c" and not array.imag.any():  # as `np.linalg.eig` may give them
        array = array.real
    real = array.dtype.kind == "O" and all(isinstance(item, Real) for item in array.flat)
    return array.astype(float) if real or array.dtype.kind in "biuf" else None


def same(value: Any, expected: Any, rtol: float = 1e-6, atol: float = 1e-9) -> bool:
    """Do they have the same form, and the same contents to within rounding?"""

    def close(a: Any, b: Any) -> bool:
        if isinstance(b, np.ndarray):
            with np.errstate(all="ignore"):
                return np.allclose(a, b, rtol, atol, equal_nan=True)
        return bool(a == b)

    return _alike(value, expected, close)


def same_form(value: Any, expected: Any) -> bool:
    """Do they have the same parts and shapes, whatever those hold?"""
    return _alike(value, expected, lambda a, b: True)


def _alike(value: Any, expected: Any, agree: Callable[[Any, Any], bool]) -> bool:
    if isinstance(expected, Mapping):
        keys = isinstance(value, Mapping) and value.keys() == expected.keys()
        return keys and all(_alike(value[key], expected[key], agree) for key in expected)
    if (wanted := numbers(expected)) is not None:
        given = numbers(value)
        if given is None:
            return False
        fits = given.shape == wanted.shape or (wanted.ndim == 0 and given.size == 1)
        return (fits or given.size == wanted.size == 0) and agree(
            given.reshape(wanted.shape), wanted
        )
    if _is_sequence(expected):
        lengths = _is_sequence(value) and len(value) == len(expected)
        return lengths and all(_alike(a, b, agree) for a, b in zip(value, expected))
    kind = Set if isinstance(expected, Set) else str if isinstance(expected, str) else None
    return isinstance(value, kind or type(expected)) and agree(value, expected)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
