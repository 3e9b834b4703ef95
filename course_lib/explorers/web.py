"""The form that needs no kernel: every position of the controls is drawn ahead of time.

The background is one PNG. Over it goes the SVG of the moving artists for the chosen position.
"""

import gzip
import json
import re
from base64 import b64encode
from html import escape
from io import StringIO
from itertools import product
from math import prod
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_svg import RendererSVG

from ..plots import png
from .scene import Choice, Control, Scene

MAX_FRAMES = 260
MAX_BYTES = 480_000  # of frames, as they stand in the page


def web_page(scene: Scene) -> str:
    """The explorer as a piece of HTML that stands alone."""
    allowed = MAX_FRAMES
    grid = coarser_grid(scene, allowed)
    while len(frames := _frames(scene, grid)) > MAX_BYTES:
        allowed = int(0.9 * prod(map(len, grid)) * MAX_BYTES / len(frames))
        if (coarser := coarser_grid(scene, allowed)) == grid:
            break
        grid = coarser
    caption = scene.move_to(scene.start)
    background = scene.without_moving(lambda: png(scene.figure))
    width, height = scene.figure.canvas.get_width_height()
    inputs = "".join(map(_input, scene.controls.values(), grid))
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return (
        f'<div class="explorer" data-frames="{frames}" style="max-width:{width}px">'
        f'<form class="explorer-controls" autocomplete="off">{inputs}</form>'
        '<div class="explorer-picture" style="position:relative">'
        f'<img src="data:image/png;base64,{background}" alt="{escape(scene.alt)}" '
        f'width="{width}" height="{height}" style="display:block;width:100%;height:auto;margin:0">'
        '<div class="explorer-moving" aria-hidden="true" style="position:absolute;inset:0"></div>'
        f'</div><p class="explorer-caption" role="status">{escape(caption)}</p>'
        f"<script>{script}</script></div>"
    )


def coarser_grid(scene: Scene, frames: int) -> list[list[int]]:
    """The positions kept for each control. Sliders are thinned, but keep their ends and start."""
    controls = list(scene.controls.values())
    counts = [len(control.values) for control in controls]
    while prod(counts) > frames:
        sliders = [i for i, c in enumerate(controls) if not isinstance(c, Choice) and counts[i] > 4]
        if not sliders:
            break
        # Judging by the square root lets a long slider stay longer than a short one.
        counts[max(sliders, key=lambda i: counts[i] / len(controls[i].values) ** 0.5)] -= 1
    grid = []
    for control, count in zip(controls, counts):
        kept = np.linspace(0, len(control.values) - 1, count).round().astype(int)
        if control.start not in kept:
            kept[1 + np.argmin(np.abs(kept[1:-1] - control.start))] = control.start
        grid.append(kept.tolist())
    return grid


def _frames(scene: Scene, grid: list[list[int]]) -> str:
    frames = [(scene.move_to(positions), _svg(scene)) for positions in product(*grid)]
    return b64encode(gzip.compress(json.dumps(frames).encode(), 6, mtime=0)).decode("ascii")


def _svg(scene: Scene) -> str:
    fig, file = scene.figure, StringIO()
    dpi, fig.dpi = fig.dpi, 72  # SVG measures in points
    try:
        renderer = RendererSVG(*fig.bbox.size, file, metadata={"Date": None})
        scene.draw_moving(renderer)
        renderer.finalize()
    finally:
        fig.dpi = dpi
    svg = re.sub(r"^.*?(?=<svg)|<metadata>.*?</metadata>", "", file.getvalue(), flags=re.DOTALL)
    # A hundredth of a point is finer than any screen. Transforms keep their digits.
    svg = re.sub(r' [dxy]="[^"]*"', lambda found: re.sub(r"(\.\d\d)\d+", r"\1", found[0]), svg)
    return " ".join(svg.split())


def _input(control: Control, kept: list[int]) -> str:
    label, start = escape(control.label), kept.index(control.start)
    texts = [control.texts[i] for i in kept]
    if isinstance(control, Choice):
        # Each explorer is its own form, so the name need only differ from its other controls'.
        buttons = "".join(
            f'<label><input type="radio" name="{label}" value="{i}"{" checked" * (i == start)}> '
            f"{escape(text)}</label> "
            for i, text in enumerate(texts)
        )
        return (
            f'<div class="explorer-control" role="radiogroup" aria-label="{label}">'
            f"<span>{label}</span> <span>{buttons}</span></div>"
        )
    return (
        f'<label class="explorer-control"><span>{label}</span> '
        f'<input type="range" min="0" max="{len(kept) - 1}" value="{start}" '
        f'data-texts="{escape(json.dumps(texts))}"> <output>{escape(texts[start])}</output></label>'
    )
