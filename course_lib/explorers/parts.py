"""Moving parts that many scenes share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ..plots import RED
from ..runs import Run

FAR = 1e30  # beyond any axis, and still safe to draw


def line(ax: Axes, colour: str = RED, **style: Any) -> Line2D:
    """An empty solid line, to be filled by `move`."""
    style = {"color": colour, "ls": "-"} | style
    return ax.plot([], [], **style)[0]


def trail(ax: Axes, colour: str = RED, **style: Any) -> Line2D:
    """An empty line with a dot at each point, for the path of a descent."""
    return line(ax, colour, **{"marker": "o", "ms": 3.5, "lw": 1.2} | style)


def move(artist: Line2D, x: ArrayLike, y: ArrayLike) -> None:
    """Give a line new points. Huge values, and zeros on a log axis, run off the edge."""
    ax: Any = artist.axes
    x, y = (
        np.clip(np.asarray(values, dtype=float), 1 / FAR if scale == "log" else -FAR, FAR)
        for values, scale in ((x, ax.get_xscale()), (y, ax.get_yscale()))
    )
    artist.set_data(x, y)


def ending(run: Run) -> str:
    """How a run ended, as a sentence for a caption."""
    steps = f"{run.steps[-1]:,} step{'s' * int(run.steps[-1] != 1)}"
    if run.status == "diverged":
        return f"Diverged: after {steps} the loss is {run.losses[-1]:.3g}."
    if run.status == "converged":
        return f"Converged in {steps}, to a loss of {run.losses[-1]:.4g}."
    return f"After {steps} the loss is {run.losses[-1]:.4g}."
