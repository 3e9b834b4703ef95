"""The printed form: a few labelled pictures."""

from collections.abc import Mapping
from typing import Any

from ..plots import png
from .scene import Scene


def strip(scene: Scene) -> list[dict[str, Any]]:
    """A panel for each of the scene's chosen settings."""
    return [panel(scene, setting) for setting in scene.strip]


def panel(scene: Scene, setting: Mapping[str, Any]) -> dict[str, Any]:
    """A setting's `label`, `caption` and `png` in base 64. `width` is at 100 pixels an inch."""
    if unknown := set(setting) - set(scene.controls):
        raise ValueError(f"The strip sets {sorted(unknown)}, but there is no such control.")
    controls = scene.controls.items()
    positions = [c.position(setting[k]) if k in setting else c.start for k, c in controls]
    caption = scene.move_to(positions)
    label = "; ".join(f"{c.label}: {c.texts[i]}" for (_, c), i in zip(controls, positions))
    return {"label": label, "caption": caption, "png": png(scene.figure), "width": scene.size[0]}
