"""Python, NumPy and an editor for the browser, fetched once from pinned packages.

They are kept as one zip, which is either there whole or not there at all.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...ledger import Files
from ...storage import digest, write


class Package(NamedTuple):
    """What is `taken` from an npm package goes into a folder of its name. A wheel is kept whole."""

    name: str
    version: str
    sha256: str
    taken: str = ""


PACKAGES = (
    Package(
        "pyodide",
        "314.0.8",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
        "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip",
    ),
    Package(
        "prism-code-editor",
        "5.4.0",
        "b735273a0e5aeed63492d0e2a18d75e7e72ccbb960e25b55d75fc4be3eddffa2",
        "LICENSE dist/layout.css dist/index.js dist/extensions/commands/index.js "
        "dist/prism/languages/python.js dist/core-BIWFpCIO.js dist/core-Dr0o9A-8.js "
        "dist/commands-jZ0uQlAY.js dist/patterns-DSInPV_c.js dist/utils--SPWoSa0.js "
        "dist/utils-CCBdbU1o.js",
    ),
    Package("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
)
_FOR_THE_BROWSER = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
MISSING = (
    "The site's exercises cannot be answered on the page, as Python for the browser has not been "
    "fetched. Run `course handouts --fetch`, which needs npm, and build again."
)


def archive() -> Path:
    """Where it is kept, under a name that changes with the packages."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    usual = Path(caches or Path.home() / ".cache", "gradients-and-bits")
    return Path(os.environ.get("COURSE_RUNTIME") or usual, f"runtime-{digest(PACKAGES)[:12]}.zip")


def place() -> str:
    """Its folder in a site, or nothing if it has not been fetched."""
    return f"practice/{archive().stem}" if archive().is_file() else ""


def site_files() -> Files:
    try:
        with zipfile.ZipFile(archive()) as kept:
            return {f"{place()}/{name}": kept.read(name) for name in kept.namelist()}
    except zipfile.BadZipFile:
        raise ValueError(f"{archive()} is damaged. Run `course handouts --fetch`.") from None


def fetch() -> Path:
    """Download it, unless it is there and sound."""
    try:
        site_files()
    except (FileNotFoundError, ValueError):
        files: Files = {}
        for package in PACKAGES:
            files |= _unpacked(package, _download(package))
        write(archive(), zipped(files, zipfile.ZIP_STORED))
    return archive()


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """The same files always give the same bytes."""
    with zipfile.ZipFile(buffer := BytesIO(), "w") as made:
        for name in sorted(files):
            made.writestr(zipfile.ZipInfo(name), files[name], method)
    return buffer.getvalue()


def _download(package: Package) -> bytes:
    if not package.taken:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += [*_FOR_THE_BROWSER, f"{package.name}=={package.version}"]
    elif npm := shutil.which("npm"):
        command = [npm, "pack", "--ignore-scripts", f"{package.name}@{package.version}"]
    else:
        raise ValueError("Fetching Python for the browser needs npm, which comes with Node.js.")
    with TemporaryDirectory() as scratch:
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace"
        )
        found = [path.read_bytes() for path in Path(scratch).iterdir() if path.is_file()]
    what = f"{package.name} {package.version}"
    if done.returncode:
        raise ValueError(f"{what} could not be fetched:\n{done.stderr.strip()}")
    if list(map(digest, found)) != [package.sha256]:
        raise ValueError(f"What came as {what} is not the pinned file, so nothing was kept.")
    return found[0]


def _unpacked(package: Package, content: bytes) -> Files:
    if not package.taken:
        with zipfile.ZipFile(BytesIO(content)) as wheel:
            names = [n for n in wheel.namelist() if ".dist-info/licenses/" in n and n[-1] != "/"]
            texts = b"\n\n".join(f"==> {name}\n\n".encode() + wheel.read(name) for name in names)
        return {f"{package.name}/wheel.zip": content, f"{package.name}/LICENSE.txt": texts}
    with tarfile.open(fileobj=BytesIO(content)) as packed:
        members = {name: packed.extractfile(f"package/{name}") for name in package.taken.split()}
        return {
            f"{package.name}/{_servable(name)}": member.read()
            for name, member in members.items()
            if member
        }


def _servable(name: str) -> str:
    """With an ending whose type every host knows."""
    return name.replace(".mjs", ".js") if "." in name else f"{name}.txt"
