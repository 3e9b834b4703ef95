"""Writing files so that an interruption leaves each one whole."""

import os
from pathlib import Path
from threading import get_ident


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}-{get_ident()}.tmp")
    draft.write_bytes(content)
    draft.replace(path)
