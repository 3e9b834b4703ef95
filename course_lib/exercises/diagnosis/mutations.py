"""Small changes to a function, each with words that name its kind and do not give it away."""

import ast
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from functools import cache
from typing import Any, NamedTuple

from .code import is_a_value, local_names

# How likely each kind is to be the learner's own slip, and not merely something that undoes it.
# Those up to FORM alter no value for its own sake, and so may also be the cure for an error.
SIMPLER, LIKELY, FORM, POSSIBLE, REMOTE = range(5)

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.MatMult, ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
_FAMILIES = [
    "sum mean max min prod median cumsum std var norm",
    "argmin argmax argsort min max",
    "maximum minimum max min",
    "log log2 log10 log1p exp",
    "ceil floor round int",
    "zeros ones eye empty",
    "zeros_like ones_like",
    "any all",
    "dot outer multiply solve",
    "hstack vstack column_stack concatenate array",
    "append extend",
    "sqrt square abs",
    "cos sin",
    "eigvalsh diag",
    "sort argsort",
]
# In these, E is the expression, and N is each of the function's own names in turn.
# The first kinds put an input right, and so are also tried at all its uses at once.
_PREPARINGS = [
    (LIKELY, "Making a new array, as a copy of {},", ["_np.array(E, dtype=float)"]),
    (FORM, "Allowing for the bias in {}", ["_with_ones(E)"]),
    (POSSIBLE, "Centring {}", ["E - _np.mean(E)"]),
    (POSSIBLE, "A constant factor on {}", ["E * 2", "E / 2"]),
    (REMOTE, "Changing the values that {} takes", ["1 - E", "1 / E", "2 * E - 1"]),
]
_WRAPPINGS = [
    (FORM, "Mending an off-by-one error in {}", ["E + 1", "E - 1"]),
    (FORM, "Changing the shape or orientation of {}", ["E.T", "E[:, None]", "E.ravel()", "[E]"]),
    (FORM, "Taking only part of {}", ["E[1:]", "E[:-1]", "E[0]", "E[-1]"]),
    (POSSIBLE, "Changing the sign of {}", ["-E"]),
    (POSSIBLE, "Another order for the entries of {}", ["E[::-1]"]),
    (POSSIBLE, "Leaving out the first entry of {}", ["_np.r_[0, E[1:]]"]),
    (POSSIBLE, "Applying one more function to {}", ["abs(E)", "E ** 2", "_np.sqrt(E)"]),
    (POSSIBLE, "Reducing {} to fewer numbers", ["E.sum()", "E.mean()"]),
    (POSSIBLE, "Scaling {} by a count", ["E / len(N)", "1.0 * E * len(N)"]),
    (POSSIBLE, "Scaling {} by its total", ["E / _np.sum(E)"]),
    (REMOTE, "Applying one more function to {}", ["_np.log(E)", "_np.exp(E)", "_sigmoid(E)"]),
    (REMOTE, "Applying one more function to {}", ["_np.ceil(E)", "_np.maximum(E, 0)"]),
    (REMOTE, "Dealing with the zeros of {}", ["E[E > 0]", "_np.where(E == 0, 1, E)"]),
    (REMOTE, "One more factor on {}", ["1.0 * E * N", "E / N", "E / _np.linalg.norm(N)"]),
    (REMOTE, "One more term beside {}", ["E + N", "E - N"]),
    (REMOTE, "An index or a call at {}", ["E[N]", "E(N)", "N[E]"]),
]


class Mutation(NamedTuple):
    """`words` say what is done, with {} for the `subject`. Each edit sets a field of a node."""

    rank: int
    words: str
    subject: Any
    edits: list[tuple[ast.AST, str, Any]]

    def made(self) -> AbstractContextManager[None]:
        return edited(self.edits)


@contextmanager
def edited(edits: list[tuple[ast.AST, str, Any]]) -> Iterator[None]:
    before = [(node, field, getattr(node, field)) for node, field, _ in edits]
    try:
        for node, field, value in edits:
            setattr(node, field, value)
        yield
    finally:
        for node, field, value in reversed(before):
            setattr(node, field, value)


def mutations(function: ast.FunctionDef) -> Iterator[Mutation]:
    names = local_names(function)
    places: dict[str, list[tuple[ast.AST, str, ast.expr]]] = {}
    for parent in ast.walk(function):
        for field, value in ast.iter_fields(parent):
            if field in ("body", "orelse") and isinstance(value, list) and value:
                yield from _of_block(parent, field, value, names)
            for child in value if isinstance(value, list) else [value]:
                if is_a_value(child, parent, field):
                    places.setdefault(ast.unparse(child), []).append((parent, field, child))
    sizes = [c.args for c in ast.walk(function) if isinstance(c, ast.Call) and _reshapes(c)]
    for alike in places.values():
        is_size = any(place[2] in ast.walk(ast.Tuple(args)) for place in alike for args in sizes)
        for rank, words, new in _of_expression(alike[0][2], names):
            if is_size and isinstance(new, ast.UnaryOp):  # NumPy takes any negative size for -1
                continue
            for place in alike:
                subject = place[0] if isinstance(place[2], ast.Constant) else place[2]
                shown = subject if hasattr(subject, "lineno") else place[2]
                yield Mutation(rank, words, shown, [_edit(*place, new)])
            is_shared = rank == LIKELY or any(words == kind for _, kind, _ in _PREPARINGS)
            if is_shared and len({id(parent) for parent, *_ in alike}) == len(alike) > 1:
                edits = [_edit(*place, new) for place in alike]
                yield Mutation(rank, f"{words}, wherever it stands,", alike[0][2], edits)


def _reshapes(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and call.func.attr == "reshape"


def _edit(parent: ast.AST, field: str, old: ast.AST, new: Any) -> tuple[ast.AST, str, Any]:
    value = getattr(parent, field)
    is_list = isinstance(value, list)
    return parent, field, [new if each is old else each for each in value] if is_list else new


def _with(node: Any, **fields: Any) -> Any:
    vars(changed := copy(node)).update(fields)
    return changed


@cache
def _parsed(text: str) -> Any:
    return ast.parse(text, mode="eval").body


def _filled(template: Any, node: ast.expr, name: str = "") -> Any:
    """The template with `node` for E, and `name` for N."""
    if isinstance(template, list):
        return [_filled(each, node, name) for each in template]
    if isinstance(template, ast.Name) and template.id in "EN":
        return node if template.id == "E" else _parsed(name)
    if not isinstance(template, ast.AST):
        return template
    return _with(template, **{f: _filled(v, node, name) for f, v in ast.iter_fields(template)})


def _of_expression(node: ast.expr, names: list[str]) -> Iterator[tuple[int, str, Any]]:
    for words, new in _slips_in(node, names):
        yield LIKELY, words, new
    is_number = isinstance(getattr(node, "operand", node), ast.Constant)
    if is_number or isinstance(node, ast.Slice | ast.Tuple | ast.Starred):
        return
    for part in (part for part in _parts(node) if is_a_value(part, node, "")):
        yield SIMPLER, "Taking something out of {}", part
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        for new in (_parsed(f"{f}({name})") for f in ("len", "_np.sum") for name in names):
            yield FORM, "Dividing by something else in {}", _with(node, right=new)
    for rank, words, templates in [] if isinstance(node, ast.Compare) else _PREPARINGS + _WRAPPINGS:
        for template in templates:
            for name in names if "N" in template.replace("None", "") else [""]:
                yield rank, words, _filled(_parsed(template), node, name)


def _parts(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.Call):
        return [
            *node.args[:1],
            *([node.func.value] if isinstance(node.func, ast.Attribute) else []),
        ]
    children = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    return children[:1] if isinstance(node, ast.Subscript) else children


def _slips_in(node: ast.expr, names: list[str]) -> Iterator[tuple[str, Any]]:
    match node:
        case ast.Name(own):
            yield from (("Another name in place of {}", _parsed(n)) for n in names if n != own)
        case ast.Constant(bool(value)):
            yield "The opposite truth value in {}", _with(node, value=not value)
        case ast.Constant(int(value) | float(value)):
            others = [value + 1, value - 1, -value, 2 * value, value / 2, 0, 1, 2, 1e400, -1e400]
            for other in dict.fromkeys(other for other in others if other != value):
                yield "A different number in {}", _with(node, value=other)
            yield from (("A variable in place of the number in {}", _parsed(n)) for n in names)
        case ast.Compare(_, [old]):
            for kind in (kind for kind in _COMPARISONS if not isinstance(old, kind)):
                yield "A different comparison in {}", _with(node, ops=[kind()])
        case ast.Slice(lower, upper):
            ends = [None, _parsed("1"), _parsed("-1")]
            yield "Other ends for the slice {}", _with(node, lower=upper, upper=lower)
            yield from (
                ("Other ends for the slice {}", _with(node, lower=a, upper=b))
                for a in ends
                for b in ends
            )
        case ast.Tuple(parts) | ast.List(parts):
            yield from (("Another order in {}", _with(node, elts=p)) for p in _swaps(parts))
        case ast.Call():
            yield from _slips_in_a_call(node)
    if isinstance(node, ast.BinOp):
        left, right = node.left, node.right
        if isinstance(node.op, ast.Mult) and isinstance(right, ast.Constant):
            yield "A different operator in {}", _with(node, op=ast.Pow())
        if isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
            yield "Another order in {}", _with(node, left=right, right=left)
        if isinstance(left, ast.BinOp) and not isinstance(left.op, ast.Pow):
            yield (
                "Grouping the operations of {} differently",
                _with(left, right=_with(node, left=left.right)),
            )
        if isinstance(right, ast.BinOp):
            yield (
                "Grouping the operations of {} differently",
                _with(right, left=_with(node, right=right.left)),
            )
        if isinstance(left, ast.Call) and left.args:
            inner = [_with(node, left=left.args[0]), *left.args[1:]]
            yield "Another order of operations in {}", _with(left, args=inner)
    if isinstance(node, ast.BinOp | ast.BoolOp):
        for new in _OPERATORS.get(type(node.op), []):
            if not (new is ast.Mult and ast.unparse(node).endswith(" 1")):
                yield "A different operator in {}", _with(node, op=new())


def _slips_in_a_call(node: ast.Call) -> Iterator[tuple[str, Any]]:
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    owner = ast.unparse(node.func).partition(".")[0]
    for other in dict.fromkeys(
        n for f in _FAMILIES if name in f.split() for n in f.split() if n != name
    ):
        module = "_np.linalg" if other in ("norm", "solve", "eigvalsh") else "_np"
        is_method = isinstance(node.func, ast.Attribute) and owner not in ("np", "math")
        function = _with(node.func, attr=other) if is_method else _parsed(f"{module}.{other}")
        yield f"Another function than `{name}` in {{}}", _with(node, func=function)
    yield from (
        ("Another order of arguments in {}", _with(node, args=a)) for a in _swaps(node.args)
    )
    if len(node.args) > 1:
        yield "Leaving out the last argument of {}", _with(node, args=node.args[:-1])
    for old in node.keywords:
        rest = [keyword for keyword in node.keywords if keyword is not old]
        yield f"Leaving out `{old.arg}` in {{}}", _with(node, keywords=rest)
    rest = [keyword for keyword in node.keywords if keyword.arg not in ("axis", "keepdims")]
    if any(name in family.split() for family in _FAMILIES[:2]) or name in ("any", "all", "roll"):
        for options in (f"axis={a}, keepdims={k}" for k in (False, True) for a in (0, 1)):
            keywords = _parsed(f"f({options})").keywords[: 1 + options.endswith("True")]
            yield (
                "Choosing the axis of {}, and whether to keep it,",
                _with(node, keywords=rest + keywords),
            )
    if name == "range" and len(node.args) < 3:
        stop = node.args[-1]
        for start, end in (("0", "E"), ("1", "E"), ("1", "E + 1"), ("0", "E - 1")):
            yield (
                "Other ends for {}",
                _with(node, args=[_parsed(start), _filled(_parsed(end), stop)]),
            )
    if node.args and isinstance(inner := node.args[0], ast.BinOp):
        yield (
            "Another order of operations in {}",
            _with(inner, left=_with(node, args=[inner.left, *node.args[1:]])),
        )


def _swaps(items: list[Any]) -> Iterator[list[Any]]:
    for i in range(len(items) - 1):
        yield [*items[:i], items[i + 1], items[i], *items[i + 2 :]]


def _of_block(parent: Any, field: str, block: list[Any], names: list[str]) -> Iterator[Mutation]:
    for i, statement in enumerate(block):
        before, after = block[:i], block[i + 1 :]
        for rank, words, subject, new in _of_statement(statement, after, names):
            yield Mutation(rank, words, subject, [(parent, field, [*before, *new])])
    if isinstance(parent, ast.For | ast.While | ast.If):
        test = getattr(parent, "test", None)
        compared = [test.left, *test.comparators] if isinstance(test, ast.Compare) else []
        for target in names:
            for value in ("0", f"{target} + 1", *names, *map(ast.unparse, compared)):
                added = ast.parse(f"{target} = {value}").body
                words = f"Giving `{target}` a new value inside {{}}"
                for new in (block + added, added + block):
                    yield Mutation(POSSIBLE, words, parent, [(parent, field, new)])


def _of_statement(
    this: Any, after: list[Any], names: list[str]
) -> Iterator[tuple[int, str, Any, Any]]:
    """Each change as the statements that replace `this` and those `after` it."""
    if isinstance(this, ast.For | ast.While | ast.If):
        body, words = this.body, "Moving {} out of its block, or into the one beside it,"
        for n in range(1, min(len(body), 3)):
            yield LIKELY, words, body[-n], [_with(this, body=body[:-n]), *body[-n:], *after]
        for moved in body if len(body) > 1 else []:
            yield (
                LIKELY,
                words,
                moved,
                [moved, _with(this, body=[s for s in body if s is not moved]), *after],
            )
        if after:
            yield LIKELY, words, after[0], [_with(this, body=[*body, after[0]]), *after[1:]]
    for n, later in enumerate(after[:3]):
        rest = after[n + 1 :]
        yield LIKELY, "Moving {} further down", this, [*after[: n + 1], this, *rest]
        if isinstance(later, ast.For | ast.While):
            inside = _with(later, body=[this, *later.body])
            yield (
                LIKELY,
                "Doing {} afresh in each pass of the loop",
                this,
                [*after[:n], inside, *rest],
            )
    yield FORM, "Doing without {}", this, after or [ast.copy_location(ast.Pass(), this)]
    for words, new in _slips_in_a_statement(this, names):
        yield LIKELY, words, this, [ast.fix_missing_locations(ast.copy_location(new, this)), *after]


def _slips_in_a_statement(this: Any, names: list[str]) -> Iterator[tuple[str, Any]]:
    match this:
        case ast.AugAssign(target, operator, value):
            whole = ast.BinOp(_parsed(ast.unparse(target)), operator, value)
            words = "Making a new array in {}, which now changes the old one in place,"
            yield words, ast.Assign([target], whole)
            yield "A different operator in {}", ast.Assign([target], value)
            for new in _OPERATORS.get(type(operator), []):
                yield "A different operator in {}", _with(this, op=new())
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            yield (
                "Keeping the earlier value, which {} overwrites,",
                ast.AugAssign(target, ast.Add(), value),
            )
            for name in names if isinstance(target, ast.Name) else []:
                yield (
                    "Assigning to another name in {}",
                    _with(this, targets=[_with(target, id=name)]),
                )
        case ast.Break():
            yield "Another way of leaving than {}", ast.Continue()
        case ast.Continue():
            yield "Another way of leaving than {}", ast.Break()
