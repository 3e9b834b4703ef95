"""The `release` and `grade` subcommands."""

import argparse
from pathlib import Path
from typing import Any


def register(commands: Any) -> None:
    release = commands.add_parser("release", help="write the students' copy of an assignment")
    release.set_defaults(run=_release)
    for command in (release,):
        command.add_argument(
            "assignment", metavar="ASSIGNMENT", help="a name such as a1, or your own source file"
        )
        command.add_argument(
            "--out", type=Path, required=True, metavar="DIR", help="the folder to write to"
        )


def _release(options: argparse.Namespace) -> None:
    from .assignment import load
    from .release import release

    print(f"The students' copy is {release(load(options.assignment), options.out)}.")
