"""Figures with sliders. A scene is written once, and shown live, on a web page or in print."""

from .algorithms import Algorithm
from .output import explore
from .scene import Choice, Scene, Slider
