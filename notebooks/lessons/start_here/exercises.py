"""Exercises on arrays, and on the calculus that the course starts from."""

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake
from course_lib.inputs import Array

_random = np.random.default_rng(0)
PIXELS = _random.integers(0, 11, (5, 3, 4)) / 10

brightness = Exercise(
    "brightness",
    lambda image: image.sum() / image.size,
    lambda: [
        (np.array([[0.0, 1.0], [1.0, 1.0]]),),
        (PIXELS[0],),
        (PIXELS[1].T,),
        (np.array([[0.0, 0.25, 0.125]]),),
        (np.array([[200, 13], [0, 255], [90, 7]]),),
        (PIXELS[2] - 0.7,),
    ],
    hints=[
        "An array has methods that reduce it to one number, such as `.sum()` and `.max()`.",
        "The mean is the total divided by `image.size`. There is a method for that, too.",
    ],
    mistakes=[
        Mistake("That is the sum of the pixels. Their mean is wanted.", lambda image: image.sum()),
        Mistake(
            "The total is divided by the number of rows. A mean divides by the number of pixels.",
            lambda image: image.sum() / len(image),
        ),
        Mistake(
            "That is a mean for each column. Take one mean over the whole image.",
            lambda image: image.mean(axis=0),
        ),
    ],
)

as_rows = Exercise(
    "as_rows",
    lambda images: np.array([image.ravel() for image in images]),
    lambda: [
        (np.arange(8.0).reshape(2, 2, 2),),
        (PIXELS,),
        (PIXELS[:1],),
        (PIXELS.transpose(1, 2, 0)[:, :, :2],),
        (PIXELS[:2, :1],),
    ],
    hints=[
        "The first axis counts the images, and must stay as it is. The other two become one.",
        "In `reshape`, one of the sizes may be `-1`, which NumPy then works out for you.",
    ],
    mistakes=[
        Mistake("That joins all the images into one vector. Keep a row for each.", np.ravel),
        Mistake(
            "Each image has become a column. In this course a sample is a row.",
            lambda images: images.reshape(len(images), -1).T,
        ),
        Mistake(
            "The sizes are the wrong way round. The number of images comes first.",
            lambda images: images.reshape(-1, len(images)),
        ),
        Mistake(
            "You read each image down its columns. Read it along its rows.",
            lambda images: images.reshape(len(images), -1, order="F"),
        ),
    ],
)

remove_brightness = Exercise(
    "remove_brightness",
    lambda X: np.array([row - row.mean() for row in X]),
    lambda: [
        (np.array([[0.0, 1.0], [0.2, 0.4]]),),
        (PIXELS[0],),
        (PIXELS[:, 0],),
        (np.array([[0, 1], [2, 7]]),),
        (np.array([[-3.0, 0.5, 1.0]]),),
    ],
    hints=[
        "Each row has its own mean. Which axis must vanish to leave one number for each row?",
        "Shapes are lined up from the right, so `(n, d)` needs `(n, 1)`, not `(n,)`. See "
        "`keepdims=True`, or `[:, None]`.",
    ],
    mistakes=[
        Mistake(
            "You subtract each column's mean, which is the average image. Each row should lose "
            "its own mean.",
            lambda X: X - X.mean(axis=0),
        ),
        Mistake(
            "The row means are lined up with the columns, as happens when their shape is "
            "`(n,)`. Make them a column, of shape `(n, 1)`.",
            lambda X: X - X.mean(axis=1),
        ),
        Mistake(
            "You subtract one mean from everything. Each row has its own.", lambda X: X - X.mean()
        ),
    ],
)


def _scattered(n: int, d: int) -> tuple[Array, Array]:
    points = np.random.default_rng([n, d]).normal(0, 3, (n + 1, d)).round(2)
    return points[1:], points[0]


nearest = Exercise(
    "nearest",
    lambda X, x: min(range(len(X)), key=lambda i: np.linalg.norm(X[i] - x)),
    lambda: [
        (np.array([[0.0, 0.0], [1.0, 1.0], [5.0, 5.0]]), np.array([0.9, 0.7])),
        (np.array([[3.0, 0.0], [4.0, -4.0], [2.0, 2.0]]), np.zeros(2)),
        *((PIXELS[1:].reshape(12, 4), x) for x in PIXELS[0] + 0.013),
        (np.array([[90.0, 0.0], [0.0, 80.0], [50.0, 50.0]]), np.zeros(2)),
        (np.array([[2.0, 2.5], [3.0, 0.0]]), np.zeros(2)),
        (np.array([[-2.0, 1.0], [2.0, 1.0], [-1.0, 3.0]]), np.array([-2.0, 1.0])),
        (np.array([[900.0], [-700.0], [400.0]]), np.array([-200.0])),
        *(_scattered(n, d) for n in (3, 8, 12) for d in (2, 5, 9)),
    ],
    hints=[
        "`X - x` broadcasts, and holds every row's difference from `x`.",
        "Square the differences and sum along each row. The square root would not change which "
        "is the smallest.",
        "`np.argmin` gives the position of the smallest entry.",
    ],
    mistakes=[
        Mistake(
            "That row has the lowest sum of differences, in which opposite signs cancel. "
            "Square the differences first.",
            lambda X, x: np.argmin((X - x).sum(axis=1)),
        ),
        Mistake(
            "You sum down the columns. A distance for each row needs `axis=1`.",
            lambda X, x: np.argmin(((X - x) ** 2).sum(axis=0)),
        ),
        Mistake(
            "That is the smallest distance. Return the number of the row that has it.",
            lambda X, x: np.linalg.norm(X - x, axis=1).min(),
        ),
        Mistake(
            "You add up absolute differences. That is a distance too, but not the straight-line "
            "one, which squares them.",
            lambda X, x: np.argmin(np.abs(X - x).sum(axis=1)),
        ),
        Mistake(
            "That is the nearest row itself. Return its number.",
            lambda X, x: X[np.linalg.norm(X - x, axis=1).argmin()],
        ),
    ],
)


def _loss(w: Array) -> float:
    return (3 * w[0] + w[1] - 2) ** 2 + w[1] ** 2


def _residual(w: Array) -> float:
    return 3 * w[0] + w[1] - 2


hand_gradient = Exercise(
    "hand_gradient",
    lambda w: cl.numerical_gradient(_loss, w, h=0.5),  # exact, since the loss is quadratic
    lambda: [
        (np.array([1.0, 1.0]),),
        (np.array([0.0, 0.0]),),
        (np.array([-0.5, 2.5]),),
        (np.array([0.3, -1.7]),),
        (np.array([-2, -3]),),
    ],
    hints=[
        "Let $r = 3w_1 + w_2 - 2$. By the chain rule, the derivative of $r^2$ is $2r$ times the "
        "derivative of $r$.",
        "$\\partial r/\\partial w_1 = 3$. What is $\\partial r/\\partial w_2$? And only one of the "
        "two partial derivatives gets anything from the last term.",
    ],
    mistakes=[
        Mistake(
            "The chain rule's inner derivative is missing: 3w₁ + w₂ − 2 changes 3 times as fast "
            "as w₁.",
            lambda w: np.array([2 * _residual(w), 2 * _residual(w) + 2 * w[1]]),
        ),
        Mistake(
            "You left out the last term, w₂², which adds to the second slope.",
            lambda w: np.array([6 * _residual(w), 2 * _residual(w)]),
        ),
        Mistake(
            "The term w₂² is constant while only w₁ moves, so it adds nothing to the first slope.",
            lambda w: np.array([6 * _residual(w), 2 * _residual(w)]) + 2 * w[1],
        ),
    ],
    forbidden=[cl.numerical_gradient],
)

curvature_along = Exercise(
    "curvature_along",
    lambda H, v: 2 * cl.Quadratic(H).loss(v / np.linalg.norm(v)),
    lambda: [
        (np.array([[2.0, 0.0], [0.0, 5.0]]), np.array([0.0, 1.0])),
        (np.array([[3.0, 1.0], [1.0, 3.0]]), np.array([1.0, 1.0])),
        (np.array([[1.0, 2, 0], [2, -1, 1], [0, 1, 4]]), np.array([2.0, -1.0, 0.5])),
        (np.array([[1.0, 3.0], [3.0, -2.0]]), np.array([0.3, -0.4])),
        (np.array([[2.0, 1.0], [1.0, 5.0]]), np.array([-1e-5, 2e-5])),
    ],
    hints=[
        "The formula $v^\\top H v$ is for a vector of length 1. `np.linalg.norm` gives a length.",
        "`@` is the matrix product, and needs no transposes when `v` has shape `(d,)`.",
    ],
    mistakes=[
        Mistake(
            "A longer `v` should not give a larger answer. Scale it to length 1 first.",
            lambda H, v: v @ H @ v,
        ),
        Mistake(
            "`v` appears twice in the formula, so its length must be divided out twice.",
            lambda H, v: v @ H @ v / np.linalg.norm(v),
        ),
        Mistake(
            "That is a matrix of entry-by-entry products, such as `*` gives. The matrix "
            "product is `@`.",
            lambda H, v: v * H * v / (v @ v),
        ),
    ],
)

EXERCISES = [brightness, as_rows, remove_brightness, nearest, hand_gradient, curvature_along]
