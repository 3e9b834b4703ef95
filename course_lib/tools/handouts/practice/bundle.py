"""The course's Python as the browser gets it: the library, the checks, and no lesson's source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ....courses import Course, code_folder
from ....paths import DATA, NOTEBOOKS
from ...ledger import Files
from ..cache import PACKAGE
from .runtime import zipped

PLACE = "practice/course.zip"
MAX_DATA_BYTES = 1_000_000  # of a data set, or of one of a lesson's files
_TOOLS = (  # all that the browser gets of the command's own code
    "grading/source/syntax.py",
    "learner/programs.py",
    "handouts/practice/arithmetic.py",
    "handouts/practice/session.py",
)
_MARKED = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_MENTION = re.compile(r"(?:course_lib\.lessons(?:\.| import )|from \.\.)(\w+)")


def ingredients(course: Course, sources: Sequence[Path]) -> object:
    """What changes if the bundle for these lessons would. No file of the bundle is read."""
    from ....exercises.cells import checked_names

    files = _library() | {
        f"{folder.name}/{name}": path
        for folder in _lesson_folders(course)
        for name, path in _files_in(folder)
    }
    stamps = {name: (path.stat().st_size, path.stat().st_mtime_ns) for name, path in files.items()}
    texts = [source.read_text("utf-8-sig") for source in sources]
    return stamps, [(checked_names(text), _MENTION.findall(text)) for text in texts]


def site_files(course: Course, sources: Sequence[Path]) -> Files:
    files = {name: path.read_bytes() for name, path in _library().items()}
    files |= {"lessons/__init__.py": b""} | _lessons_code(course, sources)
    return {PLACE: zipped({f"course_lib/{name}": content for name, content in files.items()})}


def _library() -> dict[str, Path]:
    """`lessons.py` reads the course file, so a plain package takes its place."""
    parts = [path for path in PACKAGE.iterdir() if path.name not in ("tools", "shipped")]
    modules = [path for part in parts for path in (part, *part.rglob("*")) if path.suffix == ".py"]
    modules += [PACKAGE / "tools" / name for name in _TOOLS]
    files = {path.relative_to(PACKAGE).as_posix(): path for path in modules}
    del files["lessons.py"]
    for folder in filter(Path.is_dir, DATA.iterdir()):
        if sum(path.stat().st_size for path in folder.iterdir()) <= MAX_DATA_BYTES:
            files |= {f"shipped/data/{name}": path for name, path in _files_in(folder)}
    return files


def _lessons_code(course: Course, sources: Sequence[Path]) -> Files:
    """The folders that have these lessons' exercises, and those that they import from."""
    from ....exercises.catalogue import topic_of
    from ....exercises.cells import checked_names

    folders = {folder.stem: folder for folder in _lesson_folders(course)}
    texts = [source.read_text("utf-8-sig") for source in sources]
    wanted = {topic_of(name, course) for text in texts for name in checked_names(text)}
    wanted |= _mentions(texts)
    files: Files = {}
    while topics := wanted & folders.keys():
        found = {n: p.read_bytes() for topic in topics for n, p in _files_in(folders.pop(topic))}
        found = {name: content for name, content in found.items() if not _MARKED.search(content)}
        wanted |= _mentions(content.decode(errors="replace") for content in found.values())
        files |= {f"lessons/{name}": content for name, content in found.items()}
    return files


def _mentions(texts: Iterable[str]) -> set[str]:
    return {topic for text in texts for topic in _MENTION.findall(text)}


def _lesson_folders(course: Course) -> list[Path]:
    """All that is in `course_lib.lessons`. An instructor's comes last, as it replaces ours."""
    homes = [NOTEBOOKS / "lessons", *(code_folder(s).parent for s in course.own_lessons())]
    return [path for home in dict.fromkeys(homes) for path in sorted(home.glob("*"))]


def _files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each with its path from the folder's parent. A lone module stands for itself."""
    for path in (folder, *folder.rglob("*")):
        name = path.relative_to(folder.parent).as_posix()
        is_left_out = re.search(r"(^|/)(\.|__pycache__)|\.ipynb$", name)
        if not is_left_out and path.is_file() and path.stat().st_size <= MAX_DATA_BYTES:
            yield name, path
