"""Gradient descent. One loop serves the whole set, mini-batches, momentum and sweeps.

Each step is  g ← ∇C(w) + β·g,  then  w ← w - η·g.  With momentum β = 0, g is just the gradient.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .inputs import Array, as_count, as_non_negative, as_vector
from .line_search import LineSearch
from .objectives import DataObjective, LogisticLoss, Objective, Quadratic, SquaredLoss
from .runs import History, Run, Status
from .schedules import Schedule, as_schedule

Rate = float | Schedule | LineSearch
TOLERANCE = 1e-6


def gradient_descent(
    objective: Objective,
    start: ArrayLike,
    learning_rate: Rate,
    momentum: float = 0.0,
    steps: int = 100,
    tolerance: float = TOLERANCE,
) -> Run:
    """Walk downhill from `start`, recording every step, until ‖∇C‖ < `tolerance` or `steps`.

    `learning_rate` is a number, a function of the step k = 1, 2, …, or a line search.
    """
    batches = repeat(objective, as_count(steps, "steps", least=0))
    return _descend(objective, start, [learning_rate], momentum, batches, steps, 1, tolerance)[0]


def sgd(
    objective: DataObjective,
    start: ArrayLike,
    learning_rate: Rate,
    batch_size: int | None = 32,
    epochs: int = 1,
    momentum: float = 0.0,
    seed: int = 0,
    record_every: int | None = None,
    tolerance: float = TOLERANCE,
) -> Run:
    """Descend on shuffled mini-batches. `batch_size=None` is the whole set.

    The loss on the whole set is recorded once an epoch, or else every `record_every` steps.
    """
    settings = (batch_size, epochs, momentum, seed, record_every, tolerance)
    return sweep(objective, start, [learning_rate], *settings)[0]


def sweep(
    objective: DataObjective,
    start: ArrayLike,
    learning_rates: Iterable[Rate],
    batch_size: int | None = 32,
    epochs: int = 1,
    momentum: float = 0.0,
    seed: int = 0,
    record_every: int | None = None,
    tolerance: float = TOLERANCE,
) -> list[Run]:
    """A run of `sgd` for each rate. The runs see the same batches, and take each step together."""
    rates = list(learning_rates) if isinstance(learning_rates, Iterable) else []
    if not rates:
        raise ValueError(f"learning_rates must list one or more rates, but is {learning_rates!r}.")
    epochs = as_count(epochs, "epochs", least=0)
    if batch_size is not None and not hasattr(objective, "take"):
        raise ValueError(
            "Mini-batches need an objective over data, with len(objective) and "
            "objective.take(rows). Pass batch_size=None, or use gradient_descent."
        )
    batches: Iterable[Objective]
    if batch_size is None or as_count(batch_size, "batch_size") >= len(objective):
        per_epoch, batches = 1, repeat(objective, epochs)
    else:
        per_epoch = -(-len(objective) // batch_size)
        batches = map(objective.take, mini_batches(len(objective), batch_size, epochs, seed))
    every = per_epoch if record_every is None else as_count(record_every, "record_every")
    steps = epochs * per_epoch
    return _descend(objective, start, rates, momentum, batches, steps, every, tolerance)


def mini_batches(
    n: int, batch_size: int, epochs: int = 1, seed: int = 0
) -> Iterator[NDArray[np.intp]]:
    """Row numbers, a batch at a time. Each epoch shuffles afresh; its last batch may be short."""
    rng = np.random.default_rng(seed)
    for _ in range(epochs):
        order = rng.permutation(n)
        for first in range(0, n, as_count(batch_size, "batch_size")):
            yield order[first : first + batch_size]


@np.errstate(all="ignore")  # a run that overflows says so in its status
def _descend(
    objective: Objective,
    start: ArrayLike,
    rates: Sequence[Rate],
    momentum: float,
    batches: Iterable[Objective],
    steps: int,
    record_every: int,
    tolerance: float,
) -> list[Run]:
    """Row i of `w` holds the weights of the run `live[i]`. A run that ends gives up its row."""
    start, tolerance = as_vector(start, "start"), as_non_negative(tolerance, "tolerance")
    if as_non_negative(momentum, "momentum") >= 1:
        raise ValueError(f"momentum must be below 1, but is {momentum}.")
    if momentum and any(isinstance(rate, LineSearch) for rate in rates):
        raise ValueError("A line search looks along the gradient, so it needs momentum=0.")
    first_loss = _losses(objective, start[None])[0]
    histories = [History(start, first_loss, len(rates)) for _ in rates]
    endings: dict[int, Status] = {}
    live, rates_at = list(range(len(rates))), _rates(rates)
    w = np.tile(start, (len(rates), 1))
    g = np.zeros_like(w)
    steady = not momentum

    def end(status: Status, ended: list[bool]) -> None:
        nonlocal live, rates_at, w, g
        if any(ended):
            endings.update({run: status for run, over in zip(live, ended) if over})
            live = [run for run in live if run not in endings]
            rates_at = _rates([rates[run] for run in live])
            w, g = w[np.logical_not(ended)], g[np.logical_not(ended)]

    def small(vectors: Array) -> NDArray[np.bool_]:
        return np.vecdot(vectors, vectors) < tolerance**2

    for k, batch in enumerate(batches, start=1):
        gradient = _gradients(batch, w)
        g = gradient + momentum * g if momentum else gradient
        if batch is not objective:
            steady = False
        elif tolerance and (k - 1) % record_every == 0 and (flat := small(gradient)).any():
            end("converged", (flat & small(g)).tolist())  # not while coasting over a flat spot
            if not live:
                break
        w -= rates_at(k, batch, w, g) * g
        if k % record_every == 0 or k == steps:
            records = zip(live, w, _losses(objective, w))
            end("diverged", [not histories[run].record(k, row, loss) for run, row, loss in records])
            if not live:
                break
    if live:
        gradient = _gradients(objective, w)
        end("converged", (small(gradient) & small(gradient + momentum * g)).tolist())
        end("diverged", [histories[run].is_climbing(steady) for run in live])
    return [history.finish(endings.get(run, "limit")) for run, history in enumerate(histories)]


def _rates(rates: Sequence[Rate]) -> Callable[[int, Objective, Array, Array], Array]:
    """A function that gives each run's η at step k, as a column."""
    rules = [rate if isinstance(rate, LineSearch) else as_schedule(rate) for rate in rates]
    if not any(callable(rate) or isinstance(rate, LineSearch) for rate in rates):
        constants = np.array(rates, dtype=float)[:, None]
        return lambda k, batch, w, g: constants
    return lambda k, batch, w, g: np.array(
        [
            [rule.rate(batch, w[i], g[i]) if isinstance(rule, LineSearch) else rule(k)]
            for i, rule in enumerate(rules)
        ]
    )


# These take all rows of w at once. Any other objective, a subclass too, is asked row by row.
_STACKING: tuple[type[Any], ...] = (Quadratic, SquaredLoss, LogisticLoss)


def _losses(objective: Objective, w: Array) -> list[float]:
    if type(objective) in _STACKING:
        return objective.loss(w).tolist()
    losses = np.array([objective.loss(row.copy()) for row in w], dtype=float)
    if losses.size != len(w):
        raise ValueError(f"loss(w) must return one number, but gave shape {losses.shape[1:]}.")
    return losses.ravel().tolist()


def _gradients(objective: Objective, w: Array) -> Array:
    if type(objective) in _STACKING:
        return objective.gradient(w)
    gradients = np.array([objective.gradient(row.copy()) for row in w], dtype=float)
    if gradients.size != w.size:
        raise ValueError(
            f"gradient(w) must return one slope for each weight, shape {w.shape[1:]}, "
            f"but gave shape {gradients.shape[1:]}."
        )
    return gradients.reshape(w.shape)
