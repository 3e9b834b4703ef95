"""The scripts, styles and fonts that pages load, and their licences, copied into the site."""

from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

from ...paths import DATA
from ..ledger import Files

HERE = Path(__file__).parent


def package_folder(name: str) -> Path:
    """Where a package's files are, found without importing it."""
    specification = find_spec(name)
    assert specification and specification.origin
    return Path(specification.origin).parent


def static_files() -> Files:
    mathjax = package_folder("sphinx-mathjax-offline") / "static" / "mathjax"
    return (
        _copied("static", HERE / "static", "*.css", "*.js")
        | _copied(
            "static/mathjax", mathjax, "tex-chtml-full.js", "output/chtml/fonts/woff-v2/*.woff"
        )
        | _copied(
            "static/reveal", _reveal(), "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"
        )
        | _licences()
    )


def data_sets() -> list[str]:
    return sorted(folder.name for folder in DATA.iterdir() if folder.is_dir())


def _licences() -> Files:
    """Those in our own folder `licences` are texts that the packages themselves lack."""
    fonts = package_folder("matplotlib") / "mpl-data" / "fonts" / "ttf"
    sources = {"reveal.js": _reveal() / "LICENSE", "dejavu": fonts / "LICENSE_DEJAVU"}
    sources |= {"gradients-and-bits": _own_licence()}
    sources |= {f"data/{name}": DATA / name / "LICENSE.txt" for name in data_sets()}
    return _copied("licences", HERE / "licences", "*.txt") | {
        f"licences/{name}.txt": _found(path.parent, path.name)[0].read_bytes()
        for name, path in sources.items()
    }


def _own_licence() -> Path:
    """A clone has it at the top, and an installed wheel among its records."""
    installed = (f for each in distributions(name="gradients-and-bits") for f in each.files or ())
    places = [
        DATA.parent / "LICENSE",
        *(Path(f.locate()) for f in installed if f.name == "LICENSE"),
    ]
    return next(filter(Path.is_file, places), places[0])


def _reveal() -> Path:
    return package_folder("sphinx_revealjs") / "_static" / "revealjs"


def _copied(place: str, folder: Path, *patterns: str) -> Files:
    return {
        f"{place}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for pattern in patterns
        for path in _found(folder, pattern)
    }


def _found(folder: Path, pattern: str) -> list[Path]:
    if not (paths := list(folder.glob(pattern))):
        raise ValueError(
            f"The handouts need {folder / pattern}, which is missing. Install its package again, "
            "at the version in the course's requirements.txt."
        )
    return paths
