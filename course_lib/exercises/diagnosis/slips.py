"""Slips that show in the code itself. Each message says only what the syntax proves."""

import ast
from collections.abc import Iterator
from typing import Any

from .code import Code, quoted

_MAKE_NEW = {"permutation", "astype", "reshape", "concatenate", "clip", "sorted", "round", "vstack"}
_LOGS = ("log", "log2", "log10")
_ENDS = (ast.Return, ast.Raise)


def certain_slips(code: Code) -> Iterator[str]:
    """Those that are hardly ever meant."""
    for node in (node for function in code.functions for node in ast.walk(function)):
        match node:
            case ast.For(body=body) | ast.While(body=body) if _ends_at_once(body):
                yield (
                    f"The `return` on {code.where(body[-1])} is inside the loop, so the function "
                    "ends during the first pass. Check its indentation."
                )
            case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List())]), ast.Mult()):
                yield (
                    f"On {code.where(node)}, {quoted(node)} repeats one and the same inner list, "
                    "so a change to one row shows in them all."
                )
            case ast.BinOp(_, ast.BitXor(), ast.Constant(2)):
                yield f"On {code.where(node)}, `^` is not a power in Python. Write `**`."
            case ast.Expr(value) if _only_computes(value):
                yield (
                    f"On {code.where(node)}, {quoted(node)} works out a new value and throws it "
                    "away. It changes nothing unless you assign it to a name."
                )


def unset_entries(tree: ast.FunctionDef) -> str:
    """A slip whose results are right only by luck, unless a second `where` leaves those out."""
    for node in ast.walk(tree) if ast.unparse(tree).count("where") == 1 else ():
        match node:
            case ast.Call(ast.Attribute(attr=name), [_], [ast.keyword("where")]) if name in _LOGS:
                return (
                    f"On line {node.lineno}, {quoted(node)} leaves the other entries as whatever "
                    "was in memory, which may be `nan`. Give it `out=`, or use a mask."
                )
    return ""


def missing_return(code: Code) -> str:
    """Why a function returned `None`, if its last statement shows it."""
    answer = code.functions[0]
    last = answer.body[-1]
    returns = [node for node in ast.walk(answer) if isinstance(node, ast.Return)]
    if not returns:
        return "It has no `return`, so it gives back nothing. Printing a result is not enough."
    if not all(node.value for node in returns):
        return ""
    if isinstance(last, ast.Return):
        return f"On {code.where(last)}, {quoted(last)} gives `None`." if len(returns) == 1 else ""
    return (
        f"In this case it passes {code.where(returns[-1])} without returning, and reaches the end "
        "of the function, which has no `return`."
    )


def likely_slips(code: Code) -> Iterator[str]:
    """Those that may be meant, and so are told only when nothing better is known."""
    answer = code.functions[0]
    read = _names(answer, ast.Load)
    for argument in answer.args.args:
        if argument.arg not in read:
            yield f"It never uses its argument `{argument.arg}`."
    for node in ast.walk(answer):
        match node:
            case ast.While(test) if _is_stuck(node):
                yield f"Nothing in the loop on {code.where(node)} changes its test, {quoted(test)}."
            case ast.Assign([ast.Name(name)]) if name not in read and name != "_":
                yield f"On {code.where(node)}, `{name}` is worked out, and then never used."


def _ends_at_once(body: list[ast.stmt]) -> bool:
    goes_on = any(isinstance(n, ast.Continue) for statement in body for n in ast.walk(statement))
    return isinstance(body[-1], ast.Return) and not goes_on


def _only_computes(value: ast.expr) -> bool:
    match value:
        case ast.Call(ast.Attribute(ast.Name("np"), "append" | "insert" | "delete" | "sort")):
            return True
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name), keywords=keywords):
            return name in _MAKE_NEW and not any(keyword.arg == "out" for keyword in keywords)
    return isinstance(value, ast.BinOp | ast.Compare)


def _is_stuck(loop: ast.While) -> bool:
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    may_change = (ast.Break, *_ENDS, ast.Call, ast.AugAssign, ast.Subscript)
    assigned = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return not (
        any(isinstance(n, may_change) for n in inside) or assigned & _names(loop.test, ast.Load)
    )


def _names(tree: ast.AST, use: Any) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
