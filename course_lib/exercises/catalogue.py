"""Finding an exercise by its name."""

from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from . import topics
from .exercise import Exercise


@cache
def catalogue() -> dict[str, Exercise]:
    """Every exercise of every topic."""
    found: dict[str, Exercise] = {}
    for module in iter_modules(topics.__path__):
        for exercise in import_module(f"{topics.__name__}.{module.name}").EXERCISES:
            if found.setdefault(exercise.name, exercise) is not exercise:
                raise ValueError(f"Two exercises are named {exercise.name!r}.")
    return found


def find(name: str) -> Exercise:
    """The exercise called `name`, or an error that suggests the nearest names."""
    if not isinstance(name, str):
        guess = getattr(name, "__name__", "name")
        raise ValueError(f'Give the name of the exercise in quotes, as in "{guess}".')
    if name not in catalogue():
        near = " or ".join(map(repr, get_close_matches(name, catalogue())))
        raise ValueError(f"There is no exercise {name!r}." + f" Did you mean {near}?" * bool(near))
    return catalogue()[name]
