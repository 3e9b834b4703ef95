"""Learning rates that change with the step k = 1, 2, …"""

import math
from collections.abc import Callable

from .inputs import as_count, as_non_negative

Schedule = Callable[[int], float]


def as_schedule(learning_rate: float | Schedule) -> Schedule:
    """A number as a constant schedule, or a schedule whose every rate is checked."""
    if callable(learning_rate):
        return lambda k: as_non_negative(learning_rate(k), f"learning_rate({k})")
    rate = as_non_negative(learning_rate, "learning_rate")
    return lambda k: rate


def inverse_decay(rate: float) -> Schedule:
    """η(k) = rate / k."""
    return lambda k: rate / k


def step_decay(rate: float, every: int, factor: float = 0.5) -> Schedule:
    """`rate` for the first `every` steps, and `factor` times as much after each such stretch."""
    every = as_count(every, "every")
    return lambda k: rate * factor ** ((k - 1) // every)


def cosine_decay(rate: float, steps: int) -> Schedule:
    """Half a cosine wave, from `rate` at step 1 down to 0 just after the last of `steps`."""
    steps = as_count(steps, "steps")
    return lambda k: rate * (1 + math.cos(math.pi * min(k - 1, steps) / steps)) / 2
