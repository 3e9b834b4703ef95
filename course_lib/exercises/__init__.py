"""Checked exercises: `check` an answer, ask for a `hint`, or see the `solution`."""

from .exercise import Exercise, Mistake, described
from .feedback import check, hint, solution
from .public import examples
