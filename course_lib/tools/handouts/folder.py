"""The output folder, and the ledger that says which of its files are the build's own."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..storage import write
from .cache import digest

LEDGER = ".handouts.json"
CACHE = ".handouts-cache"
FORMAT = 1

Files = dict[str, bytes]  # by path in the output folder


class Folder:
    """A file is the build's own only while its content is what the build wrote.

    The ledger has `editions` (by format and lesson), `products` (each one's key and its files'
    digests), and `pending` (digests from a build that was cut off as it wrote).
    """

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise ValueError(f"{path} is a file. Name a folder for the handouts.")
        self.path = path
        self._ledger = self._read_ledger()
        self.editions: dict[str, dict[str, str]] = self._ledger["editions"]

    def is_fresh(self, product: str, key: str) -> bool:
        made = self._ledger["products"].get(product)
        if not made or made["key"] != key or self._ledger["pending"]:
            return False
        return all((self.path / name).is_file() for name in made["files"])

    def publish(self, editions: Any, keys: Mapping[str, str], made: Mapping[str, Files]) -> None:
        """Write the products just `made`, keep the others in `keys`, and remove the rest."""
        old = self._ledger["products"]
        products = {product: old[product] for product in keys if product not in made}
        for product, files in made.items():
            digests = {name: digest(content) for name, content in files.items()}
            products[product] = {"key": keys[product], "files": digests}
        own = _pairs(old) | {(name, mark) for name, mark in self._ledger["pending"]}
        wanted = dict(_pairs(products))

        changes = {}
        for name, content in (item for files in made.values() for item in files.items()):
            found = self._found(name)
            if found is None or ((name, found) in own and found != wanted[name]):
                changes[name] = content
            elif found != wanted[name] and (name, wanted[name]) not in own:
                raise ValueError(
                    f"{self.path / name} is in the way: this build did not make it, or it has been "
                    "changed since. Move it or choose another --out. No handout was written."
                )

        # Whichever of these files exist after an interruption, the next build must know them.
        pending = own | {(name, wanted[name]) for name in changes}
        self._write_ledger(self._ledger | {"pending": sorted(pending)})
        for name, content in changes.items():
            write(self.path / name, content)
        for name, mark in own:
            if name not in wanted and self._found(name) == mark:
                (self.path / name).unlink()
        self._write_ledger({"editions": editions, "products": products, "pending": []})

    def _found(self, name: str) -> str | None:
        """The digest of what is at `name`, or None if the way is clear."""
        path = self.path / name
        for parent in path.parents:
            if os.path.lexists(parent) and not parent.is_dir():
                raise ValueError(f"{parent} is a file, where the handouts need a folder. Move it.")
        if not os.path.lexists(path):
            return None
        return digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else "other"

    def _read_ledger(self) -> dict[str, Any]:
        path = self.path / LEDGER
        if not path.exists():
            return {"editions": {}, "products": {}, "pending": []}
        try:
            ledger = json.loads(path.read_bytes())
            if ledger["format"] == FORMAT:
                return {part: ledger[part] for part in ("editions", "products", "pending")}
        except (ValueError, KeyError, TypeError):
            pass
        raise ValueError(
            f"{path} is damaged, or comes from a newer version of the course. Choose another --out."
        )

    def _write_ledger(self, ledger: dict[str, Any]) -> None:
        write(self.path / LEDGER, json.dumps({"format": FORMAT} | ledger, sort_keys=True).encode())


def _pairs(products: Mapping[str, Any]) -> set[tuple[str, str]]:
    return {pair for product in products.values() for pair in product["files"].items()}
