"""NumPy's warnings in a browser, where WebAssembly gives it no flags to raise them from."""

import warnings
from typing import Any

import numpy as np

_INFINITE_BY = {
    **dict.fromkeys(("exp", "exp2", "expm1", "cosh", "sinh"), "overflow"),
    **dict.fromkeys(("log", "log2", "log10", "log1p", "sqrt"), "divide by zero"),
}
_SETTINGS = {"overflow": "over", "divide by zero": "divide", "invalid value": "invalid"}


class _Warning:
    """One of NumPy's functions, which tells from its results what the flags would have said."""

    def __init__(self, function: np.ufunc) -> None:
        self._function, self.__module__ = function, "numpy"

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __repr__(self) -> str:
        return repr(self._function)

    def __deepcopy__(self, memo: Any) -> "_Warning":
        return self

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        result = self._function(*arguments, **options)
        is_plain = len(arguments) == 1 and not options and np.asarray(result).dtype.kind == "f"
        if is_plain and not np.isfinite(result).all():
            if (np.isinf(result) & np.isfinite(arguments[0])).any():
                self._complain(_INFINITE_BY[self.__name__])
            if (np.isnan(result) & ~np.isnan(arguments[0])).any():
                self._complain("invalid value")
        return result

    def _complain(self, trouble: str) -> None:
        setting = dict(np.geterr())[_SETTINGS[trouble]]
        words = f"{trouble} encountered in {self.__name__}"
        if setting == "raise":
            raise FloatingPointError(words)
        if setting != "ignore":
            warnings.warn(words, RuntimeWarning, stacklevel=3)


_Warning.__name__ = "ufunc"  # as Python's error messages should call it


def restore_warnings() -> None:
    for name in _INFINITE_BY:
        setattr(np, name, _Warning(getattr(np, name)))
