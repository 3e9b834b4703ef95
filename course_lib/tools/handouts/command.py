"""The `handouts` subcommand."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...courses import SHIPPED, read_course
from ..extras import require
from .places import FORMATS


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
    parser.add_argument(
        "--course", type=Path, default=SHIPPED, metavar="FILE", help="your own course file"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--fetch",
        action="store_true",
        help="build nothing, but download what runs the site's exercises (needs npm)",
    )
    instead.add_argument(
        "--serve", action="store_true", help="build nothing, but serve the site to this computer"
    )
    parser.add_argument("--port", type=int, help="the port for --serve (default: 8000)")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    if options.port is not None and not options.serve:
        raise ValueError("--port goes with --serve.")
    if (options.fetch or options.serve) and (options.lessons or options.format):
        raise ValueError("--fetch and --serve build nothing, so they take no lesson or format.")
    (_fetch if options.fetch else _serve if options.serve else _build)(options)


def _fetch(_: argparse.Namespace) -> None:
    from .practice.runtime import fetch

    print(f"Python for the browser is in {fetch()}.")


def _serve(options: argparse.Namespace) -> None:
    from .serving import PORT, Server

    with Server(options.out, PORT if options.port is None else options.port) as server:
        print(f"The site is at {server.url} until you press Ctrl+C.", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _build(options: argparse.Namespace) -> None:
    require("handouts", "pypandoc", "typst", "sphinx_revealjs", "sphinx-mathjax-offline")
    from .build import build

    print(
        build(read_course(options.course), options.out, options.lessons, options.format or FORMATS)
    )
