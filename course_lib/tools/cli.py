"""The `course` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from .authoring import command as authoring
from .grading import command as grading
from .handouts import command as handouts

DEFAULT_FOLDER = Path("my-course")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a subcommand. Trouble that the user can mend is one line, with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that is not UTF-8
    # nbformat's validator takes a second to import this optional parser, and never uses it.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    options = parser().parse_args(arguments)
    try:
        return options.run(options) or 0
    except (ValueError, OSError) as error:
        print(f"course: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("course: interrupted.", file=sys.stderr)
        return 130


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="course", description="Gradients & Bits, a Jupyter course.")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)

    start = commands.add_parser("start", help="make your copy of the course and open JupyterLab")
    start.add_argument("--no-launch", action="store_true", help="do not open JupyterLab")
    start.set_defaults(run=_start)
    progress = commands.add_parser("progress", help="show what you have solved, lesson by lesson")
    progress.set_defaults(run=_progress)
    mark = commands.add_parser("mark", help="show the mark that your own assignment would get")
    mark.add_argument("assignment", metavar="ASSIGNMENT", help="a name such as a1")
    mark.set_defaults(run=_mark)
    for command in (start, progress, mark):
        command.add_argument(
            "folder",
            nargs="?",
            type=Path,
            default=DEFAULT_FOLDER,
            metavar="DIR",
            help="your folder (default: %(default)s)",
        )
    for command in (start, progress):
        command.add_argument(
            "--course",
            type=Path,
            metavar="FILE",
            help="an instructor's course file or zip, which your folder then remembers",
        )
    authoring.register(commands)
    handouts.register(commands)
    grading.register(commands)
    return top


def _start(options: argparse.Namespace) -> int:
    from .learner.folder import make_workspace
    from .learner.launch import launch

    for message in make_workspace(options.folder, options.course):
        print(message, flush=True)
    return 0 if options.no_launch else launch(options.folder)


def _progress(options: argparse.Namespace) -> None:
    from .learner.progress import progress_report
    from .packs import opened

    with opened(options.course) if options.course else nullcontext() as course:
        print(progress_report(options.folder, course))


def _mark(options: argparse.Namespace) -> None:
    from .learner.marks import mark_report

    print(mark_report(options.assignment, options.folder))
