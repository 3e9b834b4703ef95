"""Learning rates chosen afresh at each step, by looking along the way down."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from .inputs import Array
from .objectives import Objective


class LineSearch(ABC):
    """Pass one to `gradient_descent` as its `learning_rate`."""

    @abstractmethod
    def rate(self, objective: Objective, w: Array, gradient: Array) -> float:
        """The η for the step from `w` to `w - η·gradient`."""


@dataclass(frozen=True)
class Backtracking(LineSearch):
    """Shrink η from `start` until the loss falls by `fraction` of the η‖∇‖² the slope promises."""

    start: float = 1.0
    shrink: float = 0.5
    fraction: float = 0.5

    def __post_init__(self) -> None:
        if not (0 < self.start < float("inf") and 0 < self.shrink < 1 and 0 < self.fraction < 1):
            raise ValueError(f"{self} needs start above 0, and the other two between 0 and 1.")

    def rate(self, objective: Objective, w: Array, gradient: Array) -> float:
        rate, loss, promise = self.start, objective.loss(w), self.fraction * gradient @ gradient
        # "not <=" also rejects a trial step whose loss is NaN.
        while rate > 1e-300 and not objective.loss(w - rate * gradient) <= loss - rate * promise:
            rate *= self.shrink
        return rate


@dataclass(frozen=True)
class ExactSearch(LineSearch):
    """Go to where the loss stops falling: the lowest point on the line, if the loss is convex."""

    def rate(self, objective: Objective, w: Array, gradient: Array) -> float:
        from scipy.optimize import brentq

        def fall(rate: float) -> float:
            return float(gradient @ objective.gradient(w - rate * gradient))

        if not fall(0) > 0:
            return 0.0
        far = 1.0
        while not fall(far / 2) > 0:
            far /= 2
        while fall(far) > 0 and far < 1e30:
            far *= 2
        return brentq(fall, far / 2, far, xtol=far * 1e-13) if fall(far) <= 0 else far / 2
