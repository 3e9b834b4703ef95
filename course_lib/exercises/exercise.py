"""What the course knows about one exercise."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Mistake(NamedTuple):
    """A wrong `version` that people really write, and what to tell someone who has written it."""

    diagnosis: str
    version: Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function to write, and how to judge an attempt at it.

    `cases` returns tuples of arguments, smallest first. An attempt is right if it agrees with
    `reference` on them all. One that agrees with a mistake's version on them all is given
    that mistake's diagnosis.

    Where many results are right, `view(result, *arguments)` returns the properties that count, as a
    dict from words to values, and those are compared instead. An attempt that calls one of the
    `forbidden` functions does not pass. Nor does one that breaks one of the `rules` that the task
    states. Where it states none, a changed argument or a warning gets a remark.
    """

    name: str
    reference: Callable[..., Any]
    cases: Callable[[], Iterable[tuple[Any, ...]]]
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    view: Callable[..., Any] | None = None
    forbidden: Sequence[Callable[..., Any]] = ()
    rtol: float = 1e-6
    atol: float = 1e-9
    rules: Sequence[Literal["arguments unchanged", "no warnings", "whole numbers"]] = ()
    computes: bool = True  # false if the reference only knows the cases' results by heart


@dataclass(frozen=True)
class _Described:
    text: str
    function: Callable[..., Any]

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.function(*arguments, **options)

    def __repr__(self) -> str:
        return self.text

    def __deepcopy__(self, memo: Any) -> "_Described":
        return self


_Described.__name__ = "function"  # as Python's error messages should call it


def described(text: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` as an argument in a case, which prints as `text` when that case fails."""
    return _Described(text, function)
