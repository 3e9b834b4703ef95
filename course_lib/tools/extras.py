"""Saying how to install an optional part of the course."""

import sys
from importlib.util import find_spec


def require(extra: str, *modules: str) -> None:
    """Insist on the modules that `extra` installs."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise ValueError(
            f"This needs the {extra} extra ({missing[0]} is missing). In a clone of the course, "
            f'run: "{sys.executable}" -m pip install ".[{extra}]"'
        )
