"""Finding every scene, for tests and benchmarks."""

import inspect
from importlib import import_module
from pkgutil import iter_modules

from course_lib.explorers import Scene, scenes


def scene_makers():
    """Each public function that returns a Scene, by the name `topic.function`."""
    makers = {}
    for topic in iter_modules(scenes.__path__):
        module = import_module(f"{scenes.__name__}.{topic.name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            own = function.__module__ == module.__name__ and not name.startswith("_")
            if own and inspect.signature(function).return_annotation is Scene:
                makers[f"{topic.name}.{name}"] = function
    return makers
