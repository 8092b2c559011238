"""Every way to change one token of a function: the slips that its cases must expose."""

import ast
from copy import copy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
}
PAIRS = ["min max", "minimum maximum", "argmin argmax", "sum mean", "any all", "zeros ones"]
OPPOSITES = {a: b for pair in PAIRS for a, b in (pair.split(), pair.split()[::-1])}
# A call to one of these may be forgotten, which leaves one of its arguments.
FORGOTTEN = {"abs", "sqrt", "sign", "exp", "log", "sort", "sorted", "unique", "clip"}
FORGOTTEN |= {"min", "max", "minimum", "maximum"}


def mutants(source):
    """(the changed line, the whole source) for each mutant of one function."""
    function = ast.parse(source).body[0]
    if ast.get_docstring(function):
        del function.body[0]
    original = ast.unparse(function)
    indices = {
        index.id
        for node in ast.walk(function)
        if isinstance(node, ast.Subscript)
        for index in _indices(node)
        if isinstance(index, ast.Name)
    }
    texts = (ast.unparse(ast.fix_missing_locations(f)) for f in _changed(function, sorted(indices)))
    for text in dict.fromkeys(texts):
        if text != original:
            lines = zip(original.splitlines(), text.splitlines(), strict=False)
            yield next(new.strip() for old, new in lines if new != old), text


def _changed(node, indices):
    """Copies of the node, with one change in it or anywhere below it."""
    if isinstance(node, ast.keyword) and node.arg == "strict":
        return
    yield from _replacements(node, indices)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (_with(node, **{field: new}) for new in _changed(value, indices))
        elif isinstance(value, list):
            for k, child in enumerate(value):
                for new in _changed(child, indices) if isinstance(child, ast.AST) else ():
                    yield _with(node, **{field: [*value[:k], new, *value[k + 1 :]]})


def _replacements(node, indices):
    yield from (kind() for kind in OPERATORS.get(type(node), []))
    match node:
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, values):
            yield from values
        case ast.UnaryOp(_, operand) | ast.Attribute(operand, "T"):
            yield operand
        case ast.AugAssign(target, _, value):
            yield ast.Assign([target], value)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (_number(other) for other in (0, value + 1, value - 1))
        case ast.Name(name) if name in OPPOSITES and isinstance(node.ctx, ast.Load):
            yield ast.Name(OPPOSITES[name])
        case ast.Attribute(_, name) if name in OPPOSITES:
            yield _with(node, attr=OPPOSITES[name])
        case ast.Call(ast.Name("range"), [stop]):
            yield _with(node, args=[_number(1), stop])
            yield _with(node, args=[ast.BinOp(stop, ast.Sub(), _number(1))])
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), given) if name in FORGOTTEN:
            yield from given[:1] if name == "clip" else given
        case ast.Subscript():
            old = _indices(node)
            for k in (k for k, index in enumerate(old) if isinstance(index, ast.Name)):
                for other in (_number(0), _number(-1), *map(ast.Name, indices)):
                    new = [*old[:k], other, *old[k + 1 :]]
                    yield _with(node, slice=ast.Tuple(new) if len(new) > 1 else other)


def _indices(subscript):
    return subscript.slice.elts if isinstance(subscript.slice, ast.Tuple) else [subscript.slice]


def _number(value):
    return ast.UnaryOp(ast.USub(), ast.Constant(-value)) if value < 0 else ast.Constant(value)


def _with(node, **fields):
    changed = copy(node)
    vars(changed).update(fields)
    return changed
