"""Lists the name and the docstring of each function in the files named on standard input, far quicker than find.py."""
from __future__ import annotations

import ast
import gc
import json
import sys
import warnings
from typing import Iterator


def headings(node: ast.AST, owner: str = "") -> Iterator[dict[str, str]]:
    """Yields one for everything that find.py may take for a function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield {"name": owner + child.name, "doc": (ast.get_docstring(child) or "")[:1000]}
        elif isinstance(child, ast.ClassDef):
            yield from headings(child, child.name + ".")
        elif isinstance(child, (ast.Assign, ast.AnnAssign)) and isinstance(child.value, (ast.Lambda, ast.Tuple)):
            stored = (part for part in ast.walk(child) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store))
            yield from ({"name": owner + name.id} for name in stored)
        elif isinstance(child, (ast.If, ast.Try, ast.ExceptHandler, ast.With)):
            yield from headings(child, owner)


def skim(path: str) -> dict[str, object]:
    try:
        with open(path, "rb") as file:
            return {"units": [{"function": heading} for heading in headings(ast.parse(file.read(), path))]}
    except Exception as error:  # find.py words it
        return {"error": repr(error)}


gc.disable()  # a tree has no cycles
warnings.simplefilter("ignore")
print(json.dumps({"files": [skim(file["path"]) for file in json.loads(sys.stdin.buffer.read())]}))
