"""Outlines the Python files named on standard input. It runs none of their code."""
import sys

if sys.version_info < (3, 8):
    sys.exit("gridlaw needs Python 3.8 or later, and this is " + sys.version.split()[0])

import ast
import gc
import json
import operator
import pathlib
import re
import site
import threading
import warnings

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
OPERATORS = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.Pow: operator.pow,
    ast.LShift: operator.lshift, ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_, ast.BitOr: operator.or_, ast.BitXor: operator.xor,
    ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Invert: operator.invert,
}


def fold(node, known):
    """Returns the integer that an expression stands for, or None."""
    if not hasattr(node, "folded"):  # or a long sum would take quadratic time
        node.folded = evaluate(node, known)
    return node.folded


def evaluate(node, known):
    value = None
    if isinstance(node, ast.Constant):
        value = node.value
    elif isinstance(node, ast.Name):
        value = known.get(node.id)
    elif isinstance(node, ast.Attribute):
        value = sys.maxsize if node.attr == "maxsize" else known.get(node.attr)
    elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "int" and len(node.args) == 1:
        value = fold(node.args[0], known)
    elif isinstance(node, (ast.UnaryOp, ast.BinOp)) and type(node.op) in OPERATORS:
        parts = [fold(part, known) for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        if None in parts or isinstance(node.op, (ast.Pow, ast.LShift)) and parts[1] > 64:
            return None
        try:
            value = OPERATORS[type(node.op)](*parts)
        except (ArithmeticError, ValueError):
            return None
    if type(value) in (int, float) and abs(value) <= 1 << 64 and value == int(value):
        return int(value)
    return None


def constants(node, known):
    """Yields the folded constants under node, and notes in known those that get a name."""
    value = fold(node, known)
    if value is not None and -1 << 63 <= value < 1 << 63:
        yield value
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and re.fullmatch("[0-9A-Za-z#*]", node.value):
        yield ord(node.value)  # it may spell a cell
    if value is None or isinstance(node, ast.BinOp):
        for child in ast.iter_child_nodes(node):
            yield from constants(child, known)
    for target, source in assignments(node):
        known[getattr(target, "id", None) or getattr(target, "attr", "")] = fold(source, known)


def assignments(node):
    """Yields each target of an assignment with its own part of the value."""
    if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
        for target in getattr(node, "targets", None) or [node.target]:
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(target.elts, node.value.elts)
            else:
                yield target, node.value


def names(node):
    """Returns the outer names that node sets, and those that it uses. An attribute is ".name"."""
    sets, uses, shared = set(), set(), set()
    if isinstance(node, ast.Name):
        (uses if isinstance(node.ctx, ast.Load) else sets).add(node.id)
    elif isinstance(node, ast.Attribute):
        uses.add("." + node.attr)
    elif isinstance(node, ast.arg):
        return {node.arg}, uses
    elif isinstance(node, ast.alias):
        sets.add(node.asname or node.name.split(".")[0])
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.Global):
                shared.update(child.names)
            elif isinstance(child, ast.AST) and field not in ("returns", "annotation"):
                more_sets, more_uses = names(child)
                sets |= more_sets
                uses |= more_uses
    if isinstance(node, FUNCTIONS + (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)):
        sets, uses = set(), uses - (sets - shared)
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        sets = {node.name}
    return sets, uses


def root(node):
    """Returns the name that an expression such as a.b[c] starts from. A member of cls is ".name"."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "cls":
            return "." + node.attr
        node = node.value
    return getattr(node, "id", None)


def effects(node, outer):
    """Returns the outer names that node assigns or stores into, and those whose values its calls may change."""
    writes, touches = set(), set()
    for part in ast.walk(node):
        if isinstance(part, ast.Global):
            writes.update(part.names)
        elif isinstance(part, (ast.Attribute, ast.Subscript)) and not isinstance(part.ctx, ast.Load):
            writes.update({root(part)} & outer)
        elif isinstance(part, ast.Call):
            touches.update(map(root, [part.func, *part.args, *(keyword.value for keyword in part.keywords)]))
    return sorted(writes), sorted(touches & outer)


def modules(node, path):
    """Maps each name that a statement imports to its module, or to "" if that is not in the checkout."""
    found = {}
    for part in ast.walk(node):
        for alias in part.names if isinstance(part, (ast.Import, ast.ImportFrom)) else []:
            top = (getattr(part, "module", None) or alias.name).split(".")[0]
            near = any((folder / top).is_dir() or (folder / (top + ".py")).is_file() for folder in pathlib.Path(path).parents)
            found[alias.asname or alias.name.split(".")[0]] = top if near or getattr(part, "level", 0) else ""
    return found


def signature(function, bound):
    """Describes the parameters of a function, without self or cls if it is bound."""
    arguments = function.args
    params = (arguments.posonlyargs + arguments.args)[bound:]
    hints = [node for param in params + arguments.kwonlyargs if param.annotation for node in ast.walk(param.annotation)]
    words = [getattr(node, field, None) for node in hints for field in ("id", "attr", "value")]
    required = max(len(params) - len(arguments.defaults), 0)
    needed = [param for param, default in zip(arguments.kwonlyargs, arguments.kw_defaults) if default is None]
    return {
        "params": [param.arg for param in params[:required] + needed + params[required:]],
        "named": [param.arg for param in arguments.kwonlyargs],
        "required": required + len(needed),
        "types": " ".join(word for word in words if isinstance(word, str)),
    }


def function_of(node):
    """Returns the name and the function that a statement defines, if it does."""
    if isinstance(node, ast.FunctionDef):
        return node.name, node
    for target, value in assignments(node):
        if isinstance(target, ast.Name) and isinstance(value, ast.Lambda):
            return target.id, value
    return None, None


def defined(node):
    """Returns the name of the function or the class that a statement defines, if it does."""
    return node.name if isinstance(node, ast.ClassDef) else function_of(node)[0]


def last_lines(body):
    return {defined(node): node.lineno for node in body}


def rival(node, last):
    """Returns the line of the last statement after node that defines its name again, or 0."""
    line = last.get(defined(node), 0)
    return line if line > node.lineno else 0


def conditional(node):
    """Yields the definitions within an if, a try or a with, unless they are for a script's own run."""
    if isinstance(node, ast.If) and "__name__" in names(node.test)[1]:
        return
    if isinstance(node, (ast.If, ast.Try, ast.ExceptHandler, ast.With)):
        for child in ast.iter_child_nodes(node):
            yield from [child] if defined(child) else conditional(child)


def units_of(node, known, statement, last):
    """Yields the units of a class's members, and then that of the statement itself."""
    members = node.body if isinstance(node, ast.ClassDef) else []
    last_members = last_lines(members)
    for member in members:
        found = unit(member, known, statement, node)
        if "function" in found:
            found["function"]["superseded"] = rival(member, last_members) or rival(node, last)
        yield found
    found = unit(node, known, statement)
    if "function" in found:
        found["function"]["superseded"] = rival(node, last)
    yield found


def unit(node, known, statement, owner=None):
    sets, uses = names(node)
    found = {"statement": statement, "constants": list(constants(node, dict(known) if isinstance(node, FUNCTIONS) else known))}
    found["values"] = {name: known[name] for name in sets if 0 < (known.get(name) or 0) < 1 << 31}
    found["writes"], found["touches"] = effects(node, sets | uses)
    found["callable"] = bool(defined(node))
    if owner:
        sets, uses = {"." + name for name in sets}, uses | {".__init__"}
    name, function = function_of(node)
    decorators = {getattr(d, "id", None) or getattr(d, "attr", None) for d in getattr(node, "decorator_list", [])}
    if function and not name.startswith("__") and not decorators & {"property", "setter", "overload", "abstractmethod"}:
        found["function"] = dict(
            signature(function, bound=bool(owner) and "staticmethod" not in decorators),
            name=owner.name + "." + name if owner else name,
            line=node.lineno,
            doc=function is node and ast.get_docstring(node) or "",
        )
        if owner and not decorators & {"staticmethod", "classmethod"}:
            makers = [signature(f, True) for f in owner.body if getattr(f, "name", "") == "__init__"]
            found["function"]["new"] = makers[-1] if makers else {}
    return dict(found, sets=sorted(sets), uses=sorted(uses))


def outline(path):
    try:
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)
        units, known, listed = [], {}, set(map(defined, tree.body))
        last = last_lines(tree.body)
        for statement, node in enumerate(tree.body):
            for inner in conditional(node):
                if defined(inner) not in listed:
                    listed.add(defined(inner))
                    units += units_of(inner, known, statement, {})
            units += units_of(node, known, statement, last)
            units[-1]["modules"] = {} if defined(node) else modules(node, path)
        return {"units": units}
    except SyntaxError as error:
        return {"error": "line %s: %s, for Python %d.%d" % (error.lineno or 1, error.msg, *sys.version_info[:2])}
    except (OSError, ValueError, RecursionError, MemoryError) as error:
        return {"error": str(error) or type(error).__name__}


def main():
    print(json.dumps({
        "executable": sys.executable,
        "env": ["PYTHONUSERBASE=" + site.getuserbase()],  # the runner's home is elsewhere
        "files": [outline(file["path"]) for file in json.loads(sys.stdin.buffer.read())],
    }))


gc.disable()
warnings.simplefilter("ignore")
# A sum of n terms is a tree of depth n.
sys.setrecursionlimit(30000)
threading.stack_size(255 << 20)
reader = threading.Thread(target=main)
reader.start()
reader.join()
