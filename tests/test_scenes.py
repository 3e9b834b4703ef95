"""Every scene, driven through its live widgets."""

from io import BytesIO
from itertools import product

import numpy as np
import pytest
from PIL import Image

from course_lib.explorers.live import LiveExplorer
from course_lib.explorers.strip import strip

from .scenes import scene_makers

# An older matplotlib calls deprecated parts of pyparsing, which a reader never sees.
pytestmark = pytest.mark.filterwarnings("error", "ignore::DeprecationWarning")
MAKERS = scene_makers()


@pytest.fixture(scope="module", params=MAKERS)
def shown(request):
    scene = MAKERS[request.param]()
    explorer = LiveExplorer(scene)
    yield scene, explorer
    explorer.close()


def picture_at(explorer, positions):
    for widget, position in zip(explorer.inputs, positions):
        widget.index = position
    return explorer.picture.value


def test_every_control_goes_to_both_ends_and_changes_the_picture(shown):
    scene, explorer = shown
    ends = [(0, len(control.values) - 1) for control in scene.controls.values()]
    for corner in product(*ends):
        assert np.asarray(Image.open(BytesIO(picture_at(explorer, corner)))).std() > 5
        words = scene.move_to(corner).lower().replace(".", " ").replace(",", " ").split()
        assert words and not {"nan", "inf", "-inf", "nan%"} & set(words)
    for i, both in enumerate(ends):
        moved = [(*scene.start[:i], end, *scene.start[i + 1 :]) for end in both]
        assert picture_at(explorer, moved[0]) != picture_at(explorer, moved[1])


def test_the_picture_depends_on_the_controls_alone(shown):
    scene, explorer = shown
    first = picture_at(explorer, scene.start)
    picture_at(explorer, [len(control.values) - 1 for control in scene.controls.values()])
    picture_at(explorer, [0] * len(scene.controls))
    assert picture_at(explorer, scene.start) == first


def test_whatever_changes_is_listed_as_moving(shown):
    scene, _ = shown
    backgrounds = []
    for end in (0, -1):
        scene.move_to([end] * len(scene.controls))
        scene.without_moving(scene.figure.canvas.draw)
        backgrounds.append(bytes(scene.figure.canvas.buffer_rgba()))
    assert backgrounds[0] == backgrounds[1]


def test_it_prints_as_three_or_four_different_panels(shown):
    scene, _ = shown
    panels = strip(scene)
    assert len(panels) == len({panel["png"] for panel in panels}) in (3, 4)
    assert len(scene.alt) > 60
