"""`python -m tests.benchmarks [NAME ...]` prints the `rows()` of each `bench_NAME.py` here."""

import sys
from importlib import import_module
from pathlib import Path

from .timing import HEADER

known = [path.stem[len("bench_") :] for path in sorted(Path(__file__).parent.glob("bench_*.py"))]
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"No benchmark named {', '.join(sorted(unknown))}. Choose from {', '.join(known)}.")
for name in sys.argv[1:] or known:
    print(f"\n## {name}\n\n{HEADER}")
    for row in import_module(f".bench_{name}", __package__).rows():
        print(row, flush=True)
