"""Keeping slow work, under a key made from everything that the result depends on."""

import json
import os
import sys
from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from ...paths import DATA, NOTEBOOKS
from ..storage import write

HERE = Path(__file__).resolve().parent
PACKAGE = HERE.parents[1]


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:20]


def key(*ingredients: Any) -> str:
    return digest(json.dumps(ingredients, sort_keys=True).encode())


def lesson_key(stem: str, *ingredients: Any) -> str:
    return f"{stem}-{key(ingredients)}"


class Fingerprints(NamedTuple):
    """What a lesson's outputs depend on besides its code, and what its looks depend on."""

    running: str
    layout: str


def fingerprints() -> Fingerprints:
    # The name of a package's .dist-info folder holds its version.
    installed = sorted(
        {info.name for place in sys.path for info in Path(place).glob("*.dist-info")}
    )
    versions = (sys.version, installed)
    library = [p for p in _files(PACKAGE) if not {HERE, NOTEBOOKS, DATA} & set(p.parents)]
    return Fingerprints(
        running=key(versions, _contents([*library, *_files(DATA), HERE / "execution.py"])),
        layout=key(versions, _contents([*_files(HERE), DATA / "README.md"])),
    )


def _files(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def _contents(paths: Iterable[Path]) -> list[tuple[str, str]]:
    return [(os.path.relpath(path, PACKAGE), digest(path.read_bytes())) for path in paths]


class Cache:
    """JSON values by `lesson_key`, a file each."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def __contains__(self, name: str) -> bool:
        return self._path(name).exists()

    def __getitem__(self, name: str) -> Any:
        try:
            return json.loads(self._path(name).read_bytes())
        except ValueError:
            raise ValueError(f"{self._folder} is damaged. Delete it and try again.") from None

    def __setitem__(self, name: str, value: Any) -> None:
        write(self._path(name), json.dumps(value).encode())

    def keep_only(self, names: Collection[str], spared: Collection[str]) -> None:
        """Forget all but `names`, and whatever belongs to the `spared` lessons."""
        for path in self._folder.glob("*.cached"):
            if path.stem not in names and path.stem.rpartition("-")[0] not in spared:
                path.unlink()

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.cached"
