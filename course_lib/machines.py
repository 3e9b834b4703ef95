"""What a fit returns: a linear machine, whose score for a sample x is wᵀx̃."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .inputs import Array, as_labels, as_matrix, same_length
from .runs import Status


@dataclass(frozen=True, repr=False, eq=False)
class LinearMachine:
    """`weights` is [bias, w₁, …, w_d], with a column for each output if there are several."""

    weights: Array

    def scores(self, X: ArrayLike) -> Array:
        """wᵀx̃ for each row x of `X`."""
        samples, d = as_matrix(X), len(self.weights) - 1
        if samples.shape[1] != d:
            raise ValueError(
                f"X must have shape (samples, {d}), as in training, but has shape {np.shape(X)}. "
                "Pass a single sample x as [x]."
            )
        return samples @ self.weights[1:] + self.weights[0]

    def __repr__(self) -> str:
        weights = np.array2string(self.weights, precision=4, threshold=8, separator=", ")
        return f"weights {weights}".replace("\n", "\n        ")


@dataclass(frozen=True, repr=False, eq=False)
class Classifier(LinearMachine):
    """`classes` holds the two labels, sorted. `status` says how the training ended."""

    classes: NDArray[Any]
    status: Status

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """`classes[1]` where the score is above 0, and `classes[0]` elsewhere."""
        return self.classes[(self.scores(X) > 0).astype(int)]

    def __repr__(self) -> str:
        return "classes {} (-) and {} (+)\n".format(*self.classes) + super().__repr__()


def two_classes(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, NDArray[Any]]:
    """The samples, their labels as -1 and +1, and the two classes that those stand for."""
    X, y = as_matrix(X), as_labels(y)
    same_length(X, y)
    other = y != y[0]
    classes = np.unique(y[[0, other.argmax()]])
    positive = y == classes[-1]
    if len(classes) == 1:
        raise ValueError(f"y must hold two classes, but has only one class: {y[0]}.")
    if not (positive | (y == classes[0])).all():
        found = np.unique(y)
        raise ValueError(
            f"y must hold two classes, but has {len(found):,}: "
            f"{', '.join(map(str, found[:5]))}{', …' * (len(found) > 5)}. "
            "Keep the rows of two, or pass y == label for one class against the rest."
        )
    return X, 2.0 * positive - 1, classes
