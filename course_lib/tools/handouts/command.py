"""The `handouts` subcommand."""

import argparse
from pathlib import Path
from typing import Any

from ..extras import require

FORMATS = ("html", "pdf", "slides")


def register(commands: Any) -> None:
    parser = commands.add_parser("handouts", help="build the site, the PDFs and the slides")
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="a number or a name (default: every lesson)"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("handouts"),
        metavar="DIR",
        help="where they go (default: %(default)s)",
    )
    parser.add_argument(
        "--format",
        action="append",
        choices=FORMATS,
        help="build this format only; may be repeated (default: all three)",
    )
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    require(
        "handouts", "nbclient", "pypandoc", "typst", "sphinx_revealjs", "sphinx-mathjax-offline"
    )
    from .build import build

    print(build(options.out, options.lessons, options.format or FORMATS))
