"""Exercises on least squares: the bias trick, the normal equations, residuals and QR."""

from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array

SOLVERS: list[Any] = [cl.least_squares, np.linalg.lstsq, np.linalg.pinv, np.polyfit]

design_matrix = Exercise(
    "design_matrix",
    lambda X: cl.with_ones(X),
    lambda: [
        (np.array([[5.0], [7.0]]),),
        (np.array([[2.0, 3], [4, 5], [6, 7]]),),
        (np.array([[0.0, -1.5, 2.25], [0.5, 0, -3]]),),
        (np.array([[1, 4], [1, -2], [1, 0], [1, 3]]),),
        (np.array([[0.5, 2.0]]),),
    ],
    hints=[
        "Every sample gets one more feature, so you need as many ones as `X` has rows.",
        "`np.ones` makes the new column, and `np.column_stack` sets a list of columns and "
        "matrices side by side.",
    ],
    mistakes=[
        Mistake(
            "Your ones are last. That works too, but this course keeps the bias in w₀, so they go "
            "first.",
            lambda X: np.roll(cl.with_ones(X), -1, axis=1),
        ),
        Mistake(
            "You add a row of ones, which is a new sample. Add a column, which is a new feature.",
            lambda X: cl.with_ones(X.T).T,
        ),
        Mistake(
            "The new column holds zeros, so the bias would be multiplied by nothing. Use ones.",
            lambda X: np.insert(X, 0, 0, axis=1),
        ),
        Mistake(
            "The result has been flattened into a vector. It should keep a row for each "
            "sample. Is an `axis` missing?",
            lambda X: np.insert(X, 0, 1),
        ),
    ],
    forbidden=[cl.with_ones],
)


def _weights(X: Array, y: Array) -> Array:
    return cl.least_squares(X, y).weights.reshape(-1, *y.shape[1:])


def _no_bias(X: Array, y: Array) -> Array:
    return np.linalg.pinv(X) @ y


def _sides(X: Array, y: Array) -> tuple[Array, Array]:
    design = cl.with_ones(X)
    return design.T @ design, design.T @ y


def _table(rows: int, columns: int) -> Array:
    return np.random.default_rng([rows, columns]).normal(0, 2, (rows, columns)).round(1)


def _small_problems() -> list[tuple[Array, Array]]:
    return [
        (np.array([[0.0], [1], [2]]), np.array([1.0, 2, 6])),
        (np.array([[1.0, 0], [2, 1], [0, 3], [4, 2], [3, 5]]), np.array([2.0, 1, -4, 3, -2])),
        (np.array([[-1], [2]]), np.array([4, 3])),
        (_table(7, 3), _table(7, 1)[:, 0]),
    ]


NO_BIAS = Mistake("There is no bias. Put the column of ones in front of X first.", _no_bias)

solve_normal_equations = Exercise(
    "solve_normal_equations",
    _weights,
    _small_problems,
    hints=[
        "Make $\\tilde X$ first. Then check the shapes as you go: $A$ is $(d+1) \\times (d+1)$, "
        "and $b$ has $d + 1$ entries.",
        "The transpose of `M` is `M.T`, and the matrix product is `@`. A `*` multiplies entry by "
        "entry, which is something else.",
    ],
    mistakes=[
        NO_BIAS,
        Mistake(
            "These are the right weights, but the bias is last. It should be first.",
            lambda X, y: np.roll(_weights(X, y), -1),
        ),
        Mistake(
            "The weights are n times too small, as they are when one side of the equations is "
            "a mean and the other a sum. Divide both by n, or neither.",
            lambda X, y: _weights(X, y) / len(y),
        ),
        Mistake(
            "You multiply b by A. The equations say that A times w is b, so solve for w.",
            lambda X, y: np.matmul(*_sides(X, y)),
        ),
        Mistake(
            "The inverse is multiplied into b entry by entry. That needs `@`, and "
            "`np.linalg.solve(A, b)` is better still.",
            lambda X, y: np.linalg.inv(_sides(X, y)[0]) * _sides(X, y)[1],
        ),
    ],
    forbidden=SOLVERS,
)


def _left_over(y: Array, predicted: Array) -> float:
    return float(np.mean((y - predicted) ** 2) / np.var(y))


r_squared = Exercise(
    "r_squared",
    lambda y, predicted: 1 - _left_over(y, predicted),
    lambda: [
        (np.array([1.0, 2, 6]), np.array([0.5, 3, 5.5])),
        (np.array([3.0, 5, 4, 8]), np.array([4.0, 5, 6, 8])),
        (np.array([1.0, 2, 3]), np.array([3.0, 3, 0])),
        (np.array([-2.5, 0.5, 1.0, -0.2, 4.0]), np.array([-1.0, -0.5, 2.0, 0.3, 3.1])),
        (np.array([1, 2, 2]), np.array([1, 2, 2])),
        (np.array([0.001, 0.004]), np.array([0.002, 0.002])),
    ],
    hints=[
        "You need two sums of squares: of the residuals, and of the labels' distances from their "
        "own mean.",
        "Their ratio is the share that is *left*. Try your function on perfect predictions, which "
        "should score 1.",
    ],
    mistakes=[
        Mistake("That is the share that is left unexplained. Take it from 1.", _left_over),
        Mistake(
            "You compare with always predicting 0. The baseline predicts the mean of the labels.",
            lambda y, p: 1 - np.sum((y - p) ** 2) / np.sum(y**2),
        ),
        Mistake(
            "You use the variance of the residuals, which forgives predictions that are all too "
            "high. Use their mean square.",
            lambda y, p: 1 - np.var(y - p) / np.var(y),
        ),
        Mistake(
            "The baseline is measured on the predictions. It is the spread of the labels `y`.",
            lambda y, p: 1 - _left_over(p, y),
        ),
        Mistake(
            "The squared correlation equals R² only for a least-squares fit on its own training "
            "set. Use the residuals.",
            lambda y, p: np.corrcoef(y, p)[0, 1] ** 2,
        ),
    ],
)


def _outputs(X: Array, Y: Array, X_new: Array) -> Array:
    return cl.least_squares(X, Y).predict(X_new)


predict_outputs = Exercise(
    "predict_outputs",
    _outputs,
    lambda: [
        (np.array([[0.0], [1], [2]]), np.array([[1.0, 9], [2, 7], [6, 5]]), np.array([[3.0]])),
        (
            np.array([[1.0, 0], [2, 1], [0, 3], [4, 2], [3, 5]]),
            np.array([[2.0, 0, 1], [1, 3, 1], [-4, 2, 0], [3, 7, 2], [-2, 8, 5]]),
            np.array([[1.0, 1], [0, 0], [5, 2], [2, 4]]),
        ),
        (_table(3, 1), _table(3, 4), _table(5, 1)),
        (_table(6, 3), _table(6, 1), _table(2, 3)),
    ],
    hints=[
        "`np.linalg.solve(A, B)` accepts a matrix `B`, and solves for each of its columns. No loop "
        "is needed.",
        "$W$ has shape $(d + 1, m)$. The new samples need their column of ones too, and they go on "
        "the left of the product.",
    ],
    mistakes=[
        Mistake(
            "Those are the weights. Go on to apply them to `X_new`.",
            lambda X, Y, X_new: _weights(X, Y),
        ),
        Mistake(
            "Those are the predictions for the training samples. Predict for `X_new`.",
            lambda X, Y, X_new: _outputs(X, Y, X),
        ),
        Mistake(
            "The fit has no bias. Both `X` and `X_new` need a column of ones.",
            lambda X, Y, X_new: X_new @ _no_bias(X, Y),
        ),
        Mistake(
            "You fit a bias, but leave it out of the predictions.",
            lambda X, Y, X_new: X_new @ _weights(X, Y)[1:],
        ),
        Mistake(
            "The result is transposed. It should have a row for each new sample.",
            lambda *case: _outputs(*case).T,
        ),
    ],
    forbidden=SOLVERS,
)


def _qr_cases() -> list[tuple[Array, Array]]:
    # The columns differ by parts in 10⁸, so the normal equations lose every digit and QR half.
    x, gap = np.arange(1.0, 7), np.array([1, -1, 0, 2, -2, 1]) / 2**25
    twins = np.column_stack([x, x + gap])
    return [*_small_problems(), (twins, 1 + twins @ [2, 3])]


def _by_factors(X: Array, y: Array) -> tuple[Array, Array]:
    Q, R = np.linalg.qr(cl.with_ones(X))
    return R, Q.T @ y


solve_by_qr = Exercise(
    "solve_by_qr",
    _weights,
    _qr_cases,
    hints=[
        "In the normal equations, replace $\\tilde X$ by $QR$. Remember that "
        "$(QR)^\\top = R^\\top Q^\\top$, and that $Q^\\top Q$ is the identity.",
        "Both sides now begin with $R^\\top$, which is invertible, so it cancels. What is left is "
        "a square system with the matrix $R$.",
        "If only nearly equal columns fail, you still form $\\tilde X^\\top \\tilde X$ or "
        "$R^\\top R$ somewhere. That product is where the digits go.",
    ],
    mistakes=[
        NO_BIAS,
        Mistake(
            "Qᵀy gives the weights for the columns of Q. To get those for the columns of X̃, there "
            "is still a system with R to solve.",
            lambda X, y: _by_factors(X, y)[1],
        ),
        Mistake(
            "You solve with Rᵀ. It is Rᵀ that cancels from both sides, and R that stays.",
            lambda X, y: np.linalg.solve(_by_factors(X, y)[0].T, _by_factors(X, y)[1]),
        ),
        Mistake(
            "The small difference between two nearly equal columns is lost, just as the "
            "normal equations lose it. Never form X̃ᵀX̃ or RᵀR.",
            lambda X, y: np.linalg.solve(*_sides(X, y)),
        ),
    ],
    forbidden=SOLVERS,
    rtol=1e-4,
)

EXERCISES = [design_matrix, solve_normal_equations, r_squared, predict_outputs, solve_by_qr]
