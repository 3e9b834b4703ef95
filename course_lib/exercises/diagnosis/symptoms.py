"""Mistakes that look alike in any exercise, for an attempt that matches no known wrong version."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..comparing import numbers, same
from ..exercise import Exercise


def symptom(value: Any, expected: Any) -> str:
    """What is wrong with the form of one result, if anything."""
    if value is None:
        return "It returns nothing. End the function with `return`; printing is not enough."
    if isinstance(expected, tuple):
        if not isinstance(value, tuple | list) or len(value) != len(expected):
            return f"It should return {len(expected)} things, in the order that the task gives."
        for place, (part, wanted) in enumerate(zip(value, expected), start=1):
            if not same(part, wanted):
                detail = "" if part is None else symptom(part, wanted)
                return f"Item {place} of the {len(expected)} that it returns is wrong. {detail}"
    given, wanted = numbers(value), numbers(expected)
    if wanted is None:
        return ""
    if given is None:
        kind = f"real numbers in an array of shape {wanted.shape}" if wanted.ndim else "a number"
        return f"It should return {kind}."
    if wanted.ndim == 0 and given.size > 1:
        guess = " Is a sum or a mean missing?" if isinstance(expected, float) else ""
        return f"It returns several values where one number is wanted.{guess}"
    if wanted.ndim == 1 and given.shape == (len(wanted), 1):
        return (
            f"It returns a column, shape {given.shape}, where a vector of shape {wanted.shape} is "
            "wanted. A column that meets a vector broadcasts to a square. Use `.ravel()`."
        )
    if wanted.ndim and given.shape != wanted.shape:
        turned = " Are its rows and columns swapped?" if given.T.shape == wanted.shape else ""
        return f"The result has shape {given.shape}, but should have shape {wanted.shape}.{turned}"
    if wanted.ndim == 2 and (given[1:] == given[-1]).all() and (wanted[1:] != wanted[-1]).any():
        return "From row 1 on, every row is the same."
    if np.isfinite(wanted).all() and not np.isfinite(given).all():
        return (
            "The result holds `nan` or `inf`. Look for a division by zero, the logarithm of zero, "
            "or `exp` of a large number."
        )
    return ""


def first_difference(value: Any, expected: Any, exercise: Exercise) -> str:
    """Where a result of the right shape first goes wrong, if it starts well."""
    given, wanted = numbers(value), numbers(expected)
    if exercise.view or given is None or wanted is None or not given.shape == wanted.shape != ():
        return ""
    right = [same(a, b, exercise.rtol, exercise.atol) for a, b in zip(given, wanted)]
    kind, place = "entry" if wanted.ndim == 1 else "row", right.index(False)
    if right.count(False) == 1 < len(right):
        return f"Only {kind} {place} is wrong, counting from 0."
    return f"It is right before {kind} {place}, which is the first that differs." if place else ""


@np.errstate(all="ignore")
def common_factor(values: Sequence[Any], expected: Sequence[Any]) -> str:
    """Say so if all the results are off by one and the same factor."""
    ratios: list[float] = []
    for given, wanted in zip(map(numbers, values), map(numbers, expected)):
        if given is None or wanted is None or given.shape != wanted.shape:
            return ""
        clear = np.abs(wanted) > 1e-9
        if not np.allclose(given[~clear], 0):
            return ""
        ratios.extend(given[clear] / wanted[clear])
    if len(ratios) < 2 or not ratios[0] or not np.allclose(ratios, ratios[0], 1e-5, 0):
        return ""
    if np.isclose(ratios[0], 1):
        return "It is very nearly right, but loses digits. Compare the smallest values."
    if np.isclose(ratios[0], -1):
        return "The sign is flipped: every result is the negative of the right one."
    if np.isclose(ratios[0], np.log(2)):
        return "It answers in nats, where bits are wanted. Use `np.log2`."
    if np.isclose(ratios[0], 1 / np.log(2)):
        return "It answers in bits, where nats are wanted. Use `np.log`."
    return f"Every result is {ratios[0]:.6g} times the right one. Look for a constant factor."
