"""Saying in plain words what an error means, from the expression that raised it."""

import ast
import builtins
import linecache
import re
import traceback
from copy import deepcopy
from difflib import get_close_matches
from itertools import islice
from types import TracebackType
from typing import Any

import numpy as np

from .code import definition, is_harmless, is_plain, quoted

_UNKNOWN = object()
# What Python or NumPy says, and what that means. Their errors carry nothing but these words.
_MEANINGS = {
    r"bitwise_xor|for \^": "In Python `^` is not a power. Write `**`.",
    r"bitwise_(and|or)|for [&|]": "`&` and `|` bind more tightly than comparisons, and need true "
    "or false on each side. Put brackets round each comparison.",
    r"truth value of an": "It needs one true or false, and a comparison of arrays gives one for "
    "each entry. To choose entry by entry, use a mask, `np.where`, `np.maximum` or `np.minimum`.",
    r"could not be broadcast|non-broadcastable": "Shapes are lined up from the right, and each "
    "pair of sizes must be equal, or else one of them must be 1.",
    r"could not broadcast input|shape mismatch|array element with a sequence": "The parts do not "
    "have the sizes that their places need.",
    r"matmul: |not aligned|solve\d?: ": "In a matrix product or a linear system, the last size on "
    "the left must equal the first on the right.",
    r"for the concatenation axis|same number of dimensions|same shape": "Arrays that are joined "
    "must agree in their number of axes, and in size along all but the joining one.",
    r"zero-dimensional arrays cannot": "A single number cannot be joined. Put it in a list first.",
    r"cannot reshape": "The new shape must hold exactly as many values as the old.",
    r"axis -?\d+ is out of bounds": "There is no such axis. Axes are counted from 0.",
    r"out of (bounds|range)": "That index is past the end. With n entries, the last is n - 1.",
    r"too many indices|invalid index to scalar": "It has fewer axes than you give indices.",
    r"boolean index did not match": "A mask needs one entry for each entry that it chooses from.",
    r"used as indices|Cannot cast array data": "This needs an array of whole numbers, or for a "
    "mask one of true and false.",
    r"indices must be|valid indices|interpreted as an integer|only integer scalar": (
        "One whole number is needed here, as an index, a count or an axis. Note that `/` always "
        "gives a float, and that the second argument of `np.max` or `np.sum` is an axis."
    ),
    r"arrays can be converted to Python scalars": "This takes one number, and is given an array. "
    "NumPy's own functions work on every entry.",
    r"Cannot cast ufunc": "An operator such as `-=` must keep the array's type, and whole numbers "
    "cannot hold the result. Make a new array, of floats.",
    r"math domain error|expected a (positive|nonnegative) input": "A logarithm needs a positive "
    "number, and a square root one that is not negative.",
    r"math range error|too large|out of range'": "The result is too large for a float.",
    r"convert float (NaN|infinity)": "An earlier step made `nan` or `inf`, as the logarithm of a "
    "negative number or a division by zero does.",
    r"by zero": "It divides by zero.",
    r"Singular matrix": "That matrix has no inverse: its columns are not independent.",
    r"must be square|least two-dimensional|least 2-d": "It needs a square matrix.",
    r"NoneType": "Something here is `None`. Methods such as `append`, `sort` and `shuffle` change "
    "their object and return `None`, and so does a function with no `return`.",
    r"is not callable": "Something that is not a function gets called. Is a `*` missing, are the "
    "brackets meant to be square, or is a value given where a function is wanted?",
    r"'(function|method|builtin_function_or_method)'": "A function is used as if it were its "
    "result. Call it, with round brackets.",
    r"not subscriptable|not iterable|has no len|unsized|0-d array|unpack non-it": "A single value "
    "is used as if it held several.",
    r"values to unpack": "The number of names on the left differs from the number of values.",
    r"multiply sequence|concatenate list|operand type.*'(list|tuple)'": "A list does not do "
    "arithmetic entry by entry. Make it an array with `np.array`.",
    r"'<' not supported": "These cannot be put in order. Tuples that tie are compared by their "
    "next parts, so those must be comparable too.",
    r"empty sequence|zero-size array|empty (list|iterable)|iterable argument is empty": "There is "
    "nothing left in it, in this case.",
    r"changed size during": "It adds or removes entries while it loops over them.",
    r"unhashable": "A list or an array cannot be a key, or a member of a set. A tuple can.",
    r"maximum recursion": "It calls itself without ever reaching a case that stops.",
    r"positional argument|keyword argument|multiple values for": "Those are not the arguments that "
    "it takes.",
    r"data type": "A shape is one argument, in its own brackets.",
}


def explain(error: BaseException, home: Any) -> str:
    """Where it was raised in the learner's code, whose globals are `home`, and what was there."""
    trace, step = None, error.__traceback__
    while step:
        trace, step = step if step.tb_frame.f_globals is home else trace, step.tb_next
    if trace is None or (node := _failing(error, trace)) is None:
        return ""
    if isinstance(node, ast.Raise | ast.Assert):
        return f"In this case it reaches {quoted(node)} on line {node.lineno}, and stops there."
    names = vars(builtins) | trace.tb_frame.f_globals | dict(trace.tb_frame.f_locals)
    seen = [_described(part, names) for part in _operands(node)]
    facts = " and ".join(list(dict.fromkeys(filter(None, seen)))[:3])
    meaning = _meaning(error, names)
    if not (facts or meaning):
        return ""
    is_deeper = isinstance(node, ast.Call) and trace.tb_next is not None
    meaning = f"Inside that call: {meaning}" if meaning and is_deeper else meaning
    words = [f"On line {node.lineno}, {quoted(node)} stops with an error."]
    return " ".join(filter(None, [*words, facts and f"There, {facts}.", meaning]))


def _failing(error: BaseException, trace: TracebackType) -> Any:
    """The smallest piece of code that covers the instruction that raised."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    code = trace.tb_frame.f_code
    trees = [definition(f.f_code) for f in frames if f.f_code.co_filename == code.co_filename]
    line, last, column, end = next(islice(code.co_positions(), trace.tb_lasti // 2, None))
    if line is None or last is None or column is None or end is None:
        return None
    covering = [
        node
        for tree in filter(None, trees)
        for node in ast.walk(tree)
        if isinstance(node, ast.expr | ast.stmt)
        if (node.lineno, node.col_offset) <= (line, column)
        if (node.end_lineno or 0, node.end_col_offset or 0) >= (last, end)
    ]
    node = covering[-1] if covering else None
    if isinstance(getattr(node, "ctx", None), ast.Store):  # then the value matters too
        return next(each for each in reversed(covering) if isinstance(each, ast.stmt))
    return node


def _operands(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Call(function, arguments):
            owner = function.value if isinstance(function, ast.Attribute) else function
            parts = [getattr(argument, "elts", [argument]) for argument in arguments]
            return [owner, *(part for group in parts for part in group)]
        case ast.Subscript(whole, index):
            return [whole, *getattr(index, "elts", [index])]
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            return [test]
        case ast.Assign([target], value) | ast.AugAssign(target, _, value):
            return [getattr(target, "value", target), value]
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]


def _described(node: ast.expr, names: dict[str, Any]) -> str:
    value = (
        _UNKNOWN
        if isinstance(getattr(node, "operand", node), ast.Constant)
        else _value(node, names)
    )
    if isinstance(value, np.ndarray) and value.ndim:
        kind = {"b": " of true and false", "i": " of whole numbers"}.get(value.dtype.kind, "")
        return f"{quoted(node)} is an array{kind} with shape {value.shape}"
    if isinstance(value, list | tuple | dict | set):
        return f"{quoted(node)} is a {type(value).__name__} of length {len(value)}"
    if isinstance(value, float | np.floating):
        return f"{quoted(node)} is {round(float(value), 6)}"
    if isinstance(value, str):
        return f"{quoted(node)} is {value[:30]!r}"
    is_simple = value is None or isinstance(value, int | np.generic)
    return f"{quoted(node)} is {str(value)[:30]}" if is_simple else ""


def _value(node: ast.expr, names: dict[str, Any]) -> Any:
    """Work it out again, on copies, if that is plain computation."""
    used = {n.id: names[n.id] for n in ast.walk(node) if isinstance(n, ast.Name) and n.id in names}
    once_only = re.search(r"\b(pop|heappop|random|next)\b", ast.unparse(node))
    if once_only or not is_plain(node) or not all(map(is_harmless, used.values())):
        return _UNKNOWN
    copies = {
        k: deepcopy(v) if isinstance(v, np.ndarray | list | dict | set | tuple) else v
        for k, v in used.items()
    }
    try:
        with np.errstate(all="ignore"):
            return eval(ast.unparse(node), copies)
    except Exception:
        return _UNKNOWN


def _meaning(error: BaseException, names: dict[str, Any]) -> str:
    if isinstance(error, UnboundLocalError):
        return "On this path through the function, that name has not been given a value yet."
    if isinstance(error, NameError):
        near = _nearest(error.name, names) or " Check its spelling, and run the cells above."
        return f"Nothing is called `{error.name}` here.{near}"
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        kind = getattr(error.obj, "__name__", type(error.obj).__name__)
        return f"`{kind}` has no `{error.name}`.{_nearest(error.name, dir(error.obj))}"
    if isinstance(error, KeyError):
        return "The dictionary has no such key at that moment."
    meanings = (words for said, words in _MEANINGS.items() if re.search(said, str(error)))
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    is_ours = frame.f_globals.get("__name__", "").startswith("course_lib.")
    is_worded = is_ours and "raise ValueError" in linecache.getline(frame.f_code.co_filename, line)
    return str(error) if is_worded else next(meanings, "")


def _nearest(name: str | None, names: Any) -> str:
    near = get_close_matches(name or "", [each for each in names if each[:1] != "_"], 1, 0.75)
    return f" Did you mean `{near[0]}`?" if near else ""
