"""Showing a scene in a notebook, in the form that suits the reader."""

import os
from base64 import b64encode
from html import escape

from IPython import get_ipython
from IPython.display import display

from .live import LiveExplorer
from .scene import Scene
from .strip import panel, strip
from .web import web_page

STRIP_MIME = "application/vnd.gradients-and-bits.strip+json"
WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
ADVICE = (
    "This is a saved picture. To use its controls, run the notebook again: "
    "choose Run ▸ Run All Cells, or Run All."
)

_open: dict[LiveExplorer, tuple[str, str]] = {}  # each one's cell, and which run of that cell


def explore(scene: Scene) -> None:
    """Show `scene` with live controls, or as a web page and a strip when handouts are made."""
    if os.environ.get("COURSE_FORM") == "handout":
        page, stills = web_page(scene), {"start": panel(scene, {}), "panels": strip(scene)}
        display({"text/html": page, STRIP_MIME: stills, "text/plain": scene.alt}, raw=True)
        return
    explorer = LiveExplorer(scene)
    _replace_earlier_runs(explorer)
    view = {"model_id": explorer.box.model_id, "version_major": 2, "version_minor": 0}
    display({WIDGET_MIME: view, "text/plain": ""}, raw=True)
    display({"text/html": _stand_in(scene, explorer), "text/plain": scene.alt}, raw=True)


def _stand_in(scene: Scene, explorer: LiveExplorer) -> str:
    """The first picture, with advice. It takes the widget's place whenever that has no kernel.

    A saved widget cannot be drawn at all, so this is an output of its own. An untrusted notebook
    drops both the widget and the style, which leaves the right thing showing.
    """
    name = f"explorer-{explorer.box.model_id}"
    explorer.box.add_class(name)
    live = f".{name}:not(.jupyter-widgets-disconnected)"
    picture = b64encode(explorer.picture.value).decode()
    return f"""<style>
        body:has({live}) .{name}-still, .{name}.jupyter-widgets-disconnected,
        .jp-OutputArea-child:has(+ * .{name}-still):not(:has({live})) {{ display: none }}
        </style><div class="{name}-still"><p><strong>{ADVICE}</strong></p>
        <img src="data:image/jpeg;base64,{picture}" width="{scene.size[0]}"
        alt="{escape(scene.alt)}">{explorer.caption.value}</div>"""


def _replace_earlier_runs(explorer: LiveExplorer) -> None:
    request = getattr(get_ipython(), "parent_header", None) or {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        for earlier, (its_cell, its_run) in list(_open.items()):
            if its_cell == cell and its_run != run:
                earlier.close()
                del _open[earlier]
        _open[explorer] = (cell, run)
