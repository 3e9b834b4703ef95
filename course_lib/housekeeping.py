"""Two settings that importing the library makes. This is not course material."""

import os
import sys
import traceback
from types import TracebackType
from typing import Any

_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def use_one_thread() -> None:
    """Do linear algebra on one thread, unless the user has asked for a number.

    BLAS threads spin while they wait for each other. When another program takes one of their
    cores, every small product waits for its turn there, and a fit takes up to 30 times as long.
    """
    if not any(map(os.environ.get, ("OMP_NUM_THREADS", *_THREADS))):
        from threadpoolctl import threadpool_limits  # which a browser lacks

        os.environ.update(dict.fromkeys(_THREADS, "1"))  # for libraries that are yet to load
        threadpool_limits(1, "blas")


def shorten_errors() -> None:
    """In a notebook, let bad input or an interruption be one line, not the library's traceback."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and not shell.custom_exceptions:
        shell.set_custom_exc((ValueError, OSError, KeyboardInterrupt), _show)


def _show(shell: Any, kind: type, error: Any, trace: TracebackType, tb_offset: Any = None) -> None:
    frames = list(traceback.walk_tb(trace))
    modules = [frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames]
    own = max((i for i, module in enumerate(modules) if module == "__main__"), default=0)
    interrupted = isinstance(error, KeyboardInterrupt)
    # An error in the learner's code keeps its traceback, even where the library called that code.
    if __package__ in (modules if interrupted else modules[own + 1 : own + 2]):
        frame, line = frames[own]
        inside = frame.f_code.co_name
        place = "" if inside.startswith("<") else f" (in {inside}, line {line})"
        words = "Interrupted." if interrupted else f"{kind.__name__}: {error}"
        error._render_traceback_ = lambda: [words + place]
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset, running_compiled_code=True)
