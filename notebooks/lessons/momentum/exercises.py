"""Exercises on momentum: the rule, its rate, its speed, and its three formulas."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import course_lib as cl
from course_lib.exercises import Exercise, Mistake, described
from course_lib.inputs import Array

from .helpers import Gradient, momentum_form


def _path(gradient: Gradient, start: Array, rate: float, beta: float, steps: int) -> Array:
    return momentum_form("sum", gradient, start, [rate] * steps, beta)


def _misremembered(
    direction: Callable[[list[Array], float], Any],
) -> Callable[[Gradient, Array, float, float, int], Array]:
    """A path whose every step is along `direction` of the gradients so far, newest first."""

    def path(gradient: Gradient, start: Array, rate: float, beta: float, steps: int) -> Array:
        points, seen = [start], list[Array]()
        for _ in range(steps):
            seen.insert(0, gradient(points[-1]))
            points.append(points[-1] - rate * direction(seen, beta))
        return np.array(points)

    return path


momentum_path = Exercise(
    "momentum_path",
    _path,
    lambda: [
        (described("w ↦ w", lambda w: w), np.array([1.0]), 0.1, 0.9, 3),
        (described("w ↦ 4w³", lambda w: 4 * w**3), np.array([0.5, -1.0]), 0.05, 0.0, 4),
        (
            described("w ↦ Hw, with H = [[5, 3], [3, 5]]", cl.Quadratic([[5, 3], [3, 5]]).gradient),
            np.array([1.0, -2.0]),
            0.2,
            0.5,
            8,
        ),
        (described("w ↦ w", lambda w: w), np.array([2.0]), 1.0, 0.5, 4),  # it coasts through 0
        (described("w ↦ w − 1", lambda w: w - 1), np.array([0.0, 3.0, -2.0]), 0.3, 0.99, 1),
    ],
    hints=[
        "You need one more variable than plain descent. Set `g` to zeros once, before the loop.",
        "In each pass, first bring `g` up to date with the gradient at the present `w`. Then move.",
    ],
    mistakes=[
        Mistake(
            "Every gradient is multiplied by 1 − β. That is another convention for momentum. In "
            "ours, the gradient is added whole.",
            lambda g, w, rate, beta, steps: _path(g, w, rate * (1 - beta), beta, steps),
        ),
        Mistake(
            "That is plain descent: nothing is carried from step to step. g must last from one "
            "step to the next, and the step must be along g.",
            lambda g, w, rate, beta, steps: _path(g, w, rate, 0, steps),
        ),
        Mistake(
            "You add β times the last gradient. Add β times the last g, which holds all of the "
            "earlier gradients too.",
            _misremembered(lambda seen, beta: seen[0] + beta * sum(seen[1:2])),
        ),
        Mistake(
            "Each step uses the g from the step before, so the first goes nowhere. Update g first, "
            "and then move.",
            _misremembered(lambda seen, beta: sum(beta**j * g for j, g in enumerate(seen[1:]))),
        ),
        Mistake(
            "The path leaves out `start`. It should be row 0.",
            lambda *case: _path(*case)[1:],
        ),
        Mistake(
            "g starts as the first gradient, so that gradient counts twice. Start g at zero.",
            _misremembered(
                lambda seen, beta: sum(beta**j * g for j, g in enumerate([*seen, seen[-1]]))
            ),
        ),
    ],
    forbidden=[cl.gradient_descent, cl.sgd, cl.sweep, momentum_form],
)

retuned_rate = Exercise(
    "retuned_rate",
    lambda rate, old_beta, new_beta: rate / (1 - old_beta) * (1 - new_beta),
    lambda: [
        (0.5, 0.0, 0.9),
        (0.1, 0.9, 0.99),
        (0.02, 0.95, 0.5),
        (0.03, 0.8, 0.0),
        (0.001, 0.3, 0.999),
        (0.7, 0.9, 0.25),
        (0.2, 0.6, 0.6),
    ],
    hints=[
        "Work out the effective rate of the old run first.",
        "Then ask which $\\eta$, divided by the new $1 - \\beta$, gives that same number.",
    ],
    mistakes=[
        Mistake(
            "The ratio is upside down. More momentum makes the steps longer, so it needs a "
            "smaller rate.",
            lambda rate, old, new: rate * (1 - old) / (1 - new),
        ),
        Mistake(
            "That is the effective rate. Go on to find the η that gives it with the new β.",
            lambda rate, old, new: rate / (1 - old),
        ),
        Mistake(
            "That is right only if the old run had no momentum. Allow for the old β too.",
            lambda rate, old, new: rate * (1 - new),
        ),
    ],
)


def _roots(rate: float, beta: float, curvature: float) -> Any:
    """The eigenvalues of the matrix that takes (w, g) to their next values."""
    step = np.array([[1 - rate * curvature, -rate * beta], [curvature, beta]])
    return np.linalg.eigvals(step)


momentum_factor = Exercise(
    "momentum_factor",
    lambda rate, beta, curvatures: max(abs(_roots(rate, beta, c)).max() for c in curvatures),
    lambda: [
        (0.25, 0.0, np.array([1.0])),
        (0.1, 0.25, np.array([1.0])),
        (0.1, 0.81, np.array([1.0])),
        (1.0, 0.5, np.array([0.01, 1.0])),
        (0.35, 0.3, np.array([8.0, 2.0, 4.0])),
        (0.1, 0.5, np.array([3.0, 0.2, 9.0, 5.0])),
        (0.5, 0.2, np.array([1.0, 7.0, 0.5, 2.0])),
        (0.1, 0.5, np.array([2.0, -1.0])),  # a saddle
        (0.5, 0.2, np.array([6.0])),
    ],
    hints=[
        "`np.roots([1, p, q])` returns both roots of $z^2 + pz + q$, complex or not. Mind the sign "
        "of $p$.",
        "`np.abs` gives the size of a complex number too. The slowest root of the slowest "
        "direction sets the convergence rate.",
    ],
    mistakes=[
        Mistake(
            "You take the smaller root. That part dies away first, and the larger is what is left.",
            lambda r, b, cs: max(abs(_roots(r, b, c)).min() for c in cs),
        ),
        Mistake(
            "Only the real part of a complex root is counted. Its size is np.abs of the whole.",
            lambda r, b, cs: max(abs(_roots(r, b, c).real).max() for c in cs),
        ),
        Mistake(
            "You look at the greatest curvature alone. A smaller one may converge more slowly.",
            lambda r, b, cs: abs(_roots(r, b, cs.max())).max(),
        ),
        Mistake(
            "√β is the size only when the roots are complex. Real roots differ in size.",
            lambda r, b, cs: np.sqrt(b),
        ),
        Mistake(
            "The result is nan where the roots are complex, as the square root of a negative float "
            "is. Use np.roots, or deal with the complex case yourself.",
            lambda r, b, cs: np.max(
                (abs(1 + b - r * cs) + np.sqrt((1 + b - r * cs) ** 2 - 4 * b)) / 2
            ),
        ),
        Mistake(
            "Only the least curvature is counted. With a large rate, the greatest may be slower, "
            "or unstable.",
            lambda r, b, cs: abs(_roots(r, b, cs.min())).max(),
        ),
        Mistake(
            "Only the root with the plus sign is counted. When both roots are negative, the other "
            "is the larger in size.",
            lambda r, b, cs: (
                abs((1 + b - r * cs) + np.sqrt((1 + b - r * cs) ** 2 - 4 * b + 0j)).max() / 2
            ),
        ),
    ],
)


def _tuned(low: float, high: float) -> tuple[float, float]:
    low, high = np.sqrt([low, high])
    return 4 / (high + low) ** 2, ((high - low) / (high + low)) ** 2


def _best(H: Array) -> tuple[float, float]:
    return _tuned(*np.linalg.eigvalsh(H)[[0, -1]])


best_momentum = Exercise(
    "best_momentum",
    lambda hessian: _best(hessian),
    lambda: [
        (np.array([[1.0, 0.0], [0.0, 9.0]]),),
        (np.array([[5.0, 3.0], [3.0, 5.0]]),),
        (np.array([[9.0, 1.0, 2.0], [1.0, 2.0, 0.5], [2.0, 0.5, 4.0]]),),
        (np.diag([0.2, 0.5, 0.0001, 0.1]),),
        (np.array([[2.0, -1.0, -1.0], [-1.0, 3.0, -0.5], [-1.0, -0.5, 4.0]]),),
        (np.array([[4.0]]),),
    ],
    hints=[
        "`np.linalg.eigvalsh` gives the curvatures, and their ratio gives $\\sqrt\\beta$.",
        "Either of the two edge conditions now has $\\eta$ as its only unknown.",
    ],
    mistakes=[
        Mistake(
            "Your second number is √β, the share of the error that a step leaves. Square it.",
            lambda H: (_best(H)[0], np.sqrt(_best(H)[1])),
        ),
        Mistake(
            "You use the diagonal of the Hessian. The least and greatest curvatures are "
            "eigenvalues.",
            lambda H: _tuned(H.diagonal().min(), H.diagonal().max()),
        ),
        Mistake(
            "That rate is the best one without momentum. Get the rate from an edge condition.",
            lambda H: (2 / np.linalg.eigvalsh(H)[[0, -1]].sum(), _best(H)[1]),
        ),
        Mistake("Return the rate first, and then β.", lambda H: _best(H)[::-1]),
    ],
)


def _identify(optimiser: Callable[..., Array], rates: tuple[float, float], tie: str = "sum") -> str:
    path = optimiser(np.ones_like, np.zeros(1), rates, 0.5)
    fits = [
        form
        for form in ("sum", "velocity", "average")
        if np.allclose(path, momentum_form(form, np.ones_like, np.zeros(1), rates, 0.5))
    ]
    return tie if len(fits) > 1 else fits[0]


identify_momentum = Exercise(
    "identify_momentum",
    lambda optimiser: _identify(optimiser, (1, 2)),
    lambda: [
        (described("an optimiser of unknown form", partial(momentum_form, form)),)
        for form in ("average", "sum", "velocity")
    ],
    hints=[
        "You choose the experiment, so make it easy. With `lambda w: np.ones_like(w)` as the "
        "gradient, you can follow all three forms on paper.",
        "One step is enough to pick out the average. The other two agree until the rate changes.",
        "What does each form do on a second step whose rate is 0?",
    ],
    mistakes=[
        Mistake(
            'You take the velocity form for "sum". At a constant rate the two make the same path, '
            "so look at what happens after the rate changes.",
            lambda optimiser: _identify(optimiser, (1, 1)),
        ),
        Mistake(
            'You take the sum form for "velocity". At a constant rate the two make the same path, '
            "so look at what happens after the rate changes.",
            lambda optimiser: _identify(optimiser, (1, 1), tie="velocity"),
        ),
        Mistake(
            "You have the sum and the velocity the wrong way round. It is the velocity that "
            "coasts on after the rate drops.",
            lambda optimiser: {"sum": "velocity", "velocity": "sum"}.get(
                _identify(optimiser, (1, 2)), "average"
            ),
        ),
    ],
)

EXERCISES = [momentum_path, retuned_rate, momentum_factor, best_momentum, identify_momentum]
