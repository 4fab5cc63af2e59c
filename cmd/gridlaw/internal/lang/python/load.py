"""Loads the audited file: as an import would, or one statement at a time. script/load.go chooses."""
from __future__ import annotations

import __future__
import ast
import builtins
import contextlib
import importlib
import importlib.abc
import importlib.util
import signal
import sys
import time
import traceback
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, Callable, Dict, Iterator

Message = Dict[str, Any]

# What online judges import for their users. A later module wins a name.
PRELUDE = ("typing", "operator", "math", "copy", "bisect", "heapq", "functools", "itertools", "collections")
MODULES = {name: name for name in PRELUDE + ("sys", "re", "string", "random", "numpy")}
MODULES["np"] = "numpy"
PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
STATEMENT_SECONDS = 2
SLEEP_SECONDS = 1


class Interrupted(BaseException):
    """Ends top-level code that waits, or runs for too long."""


def describe(error: BaseException, place: str = "") -> str:
    """Returns the first lines of an error, with its place at the end of the first."""
    lines = (type(error).__name__ + ": " + str(error)).rstrip(": \n").split("\n")
    shown = [line[:300] + "\u2026" * (len(line) > 300) for line in lines[:9]]
    shown[0] += place
    return "\n".join(shown + ["\u2026"] * (len(lines) > 9))


def prelude(tree: ast.Module) -> Message:
    """Returns the well-known names that the file may use without importing them."""
    nodes = list(ast.walk(tree))
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    wanted = {node.id for node in nodes if isinstance(node, ast.Name) and node.id[0] != "_"} - set(vars(builtins))
    dotted = {getattr(node.value, "id", None) for node in nodes if isinstance(node, ast.Attribute)}
    names: Message = {}
    for module in map(importlib.import_module, PRELUDE):
        names.update((name, getattr(module, name)) for name in wanted - imported if hasattr(module, name))
    for name in wanted & dotted & set(MODULES) - imported:
        with contextlib.suppress(ImportError):  # the name stays undefined, and the first call says so
            names[name] = importlib.import_module(MODULES[name])
    return names


def has_module(folder: Path, name: str) -> bool:
    return (folder / name).is_dir() or (folder / (name + ".py")).is_file()


def depth(file: Path, tree: ast.Module) -> int:
    """Counts the packages that the file lies in. Its imports show those that have no __init__.py."""
    folders, count = list(file.parents)[:-1], 0
    paths: list[list[str]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            paths += [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level:
            count = max(count, min(node.level, len(folders)))
        elif isinstance(node, ast.ImportFrom):
            paths += [f"{node.module}.{alias.name}".split(".") for alias in node.names]
    for top, *rest in paths:
        for i, folder in enumerate(folders):
            if folder.name == top and rest and has_module(folder, rest[0]):
                count = max(count, i + 1)
                break
    while count < len(folders) and "." not in folders[count].name and (folders[count] / "__init__.py").is_file():
        count += 1
    return count


def search_path(file: Path, root: Path) -> list[str]:
    """Puts the checkout before whatever is installed. Within a package, a sibling is the last resort."""
    projects = [folder for folder in file.parents if any((folder / name).is_file() for name in PROJECT_FILES)]
    first = [root, *projects[:1], *(project / "src" for project in projects[:1])]
    return [*map(str, first), *sys.path, str(file.parent)]


@contextlib.contextmanager
def short_sleeps() -> Iterator[None]:
    """Lets set-up pause, and ends an animation."""
    sleep, left = time.sleep, float(SLEEP_SECONDS)

    def limited(secs: Any) -> None:
        nonlocal left
        left -= secs
        if left < 0:
            raise Interrupted(f"it sleeps for over {SLEEP_SECONDS} s")
        sleep(secs)

    time.sleep = limited
    try:
        yield
    finally:
        time.sleep, left = sleep, float("inf")  # the file may have kept the name


@contextlib.contextmanager
def time_limit(statement: ast.stmt) -> Iterator[None]:
    """Interrupts a statement that runs long, unless it imports. Windows has no such timers."""
    def interrupt(*_: object) -> None:
        raise Interrupted(f"it waits, or takes over {STATEMENT_SECONDS} s")

    if sys.platform == "win32" or any(isinstance(node, (ast.Import, ast.ImportFrom)) for node in ast.walk(statement)):
        yield
        return
    for number in (signal.SIGPROF, signal.SIGALRM):
        if not callable(signal.getsignal(number)):
            signal.signal(number, interrupt)
    signal.setitimer(signal.ITIMER_PROF, STATEMENT_SECONDS, 0.05)
    signal.setitimer(signal.ITIMER_REAL, 5 * STATEMENT_SECONDS, 0.05)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)


class Importer(importlib.abc.MetaPathFinder, SourceFileLoader):
    """Finds the file and its packages in the checkout, whoever imports them, and runs the file."""

    def __init__(self, target: Message):
        file = Path(target["file"])
        self.tree = ast.parse(file.read_bytes(), str(file))
        self.prelude = prelude(self.tree)
        self.module: ModuleType | None = None
        self.failed: list[Message] = []
        self.defined: Any = None  # the binding as the function's own statement left it
        self.aim(target)

        top = file.parents[depth(file, self.tree)]
        parts = file.relative_to(top).with_suffix("").parts
        if parts[0] in sys.modules or parts[0] in sys.builtin_module_names:
            top, parts = file.parent, ("audited",)
        names = [part.replace(".", "_") for part in parts]
        self.packages = {".".join(names[:i]): top.joinpath(*parts[:i]) for i in range(1, len(parts))}
        SourceFileLoader.__init__(self, ".".join(names[:-1] if names[1:][-1:] == ["__init__"] else names), str(file))
        self.top, sys.path[:] = top, search_path(file, top)
        sys.meta_path.insert(0, self)

    def aim(self, target: Message) -> None:
        self.target = target
        self.root, _, self.member = target["name"].partition(".")

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name == self.name:
            return importlib.util.spec_from_file_location(name, self.path, loader=self)
        folder = self.packages.get(name)
        if folder is None:
            return None
        if (folder / "__init__.py").is_file():
            return importlib.util.spec_from_file_location(name, folder / "__init__.py")
        spec, others = ModuleSpec(name, None, is_package=True), PathFinder.find_spec(name, path)
        spec.submodule_search_locations = [str(folder), *(others and others.submodule_search_locations or [])]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        self.module = module
        vars(module).update(self.prelude)
        if self.target["way"] == "stepwise":
            self.step_through(vars(module))
        else:
            SourceFileLoader.exec_module(self, module)

    def statements(self) -> Iterator[tuple[int, ast.stmt]]:
        """Yields those to run. A superseded definition does without the later ones of any name in use, but for its own helpers."""
        own, defined = self.target["statement"], set()
        names = [getattr(node, "name", None) for node in self.tree.body]
        rival = next((index for index in range(own + 1, len(names)) if names[index] == names[own]), own)
        for index, node in enumerate(self.tree.body):
            name = names[index]
            # Where the first solution comes before its helpers, so do the others.
            is_helper = index < rival and names.index(name) > names.index(names[own])
            if self.target["superseded"] and index > own and name in defined and not is_helper:
                continue
            if self.target["superseded"] and index == own and isinstance(node, ast.ClassDef):
                node.body = [m for m in node.body if getattr(m, "name", None) != self.member or m.lineno <= self.target["line"]]
            defined.update([name] if name else [])
            if index not in self.target["skip"]:
                yield index, node

    def step_through(self, scope: Message) -> None:
        for index, node in self.statements():
            try:
                code = compile(ast.Module([node], []), self.path, "exec", __future__.annotations.compiler_flag)
                with time_limit(node):
                    exec(code, scope)
            except BaseException as error:
                self.failed.append({"statement": index, "line": node.lineno, "error": describe(error)})
            if index == self.target["statement"]:
                self.defined = scope.get(self.root)

    def run(self) -> None:
        try:
            with short_sleeps():
                importlib.import_module(self.name)
        except BaseException as error:
            if self.target["way"] != "stepwise":
                lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == self.path]
                self.failed.append({"line": lines[0] if lines else 0, "error": describe(error)})
            elif self.module is None:  # its package is broken, which matters only to a statement that imports from it
                sys.modules[self.name] = importlib.util.module_from_spec(self.find_spec(self.name))  # type: ignore[arg-type]
                with short_sleeps():
                    self.exec_module(sys.modules[self.name])

    def function(self, binding: Any) -> Any:
        """Returns what would be called, or None."""
        if self.member:
            binding = getattr(binding, self.member, None) if callable(binding) else None
        return binding if callable(binding) else None

    def is_own(self, function: Any) -> bool:
        """Reports whether a function is the one that was outlined, or says that it wraps that one."""
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        statement = self.tree.body[self.target["statement"]]
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        return code is not None and code.co_filename == self.path and first <= code.co_firstlineno <= self.target["line"]


def load(target: Message, probed_tree: Callable[[Path], ast.Module] | None = None) -> Importer:
    importer = Importer(target)
    if probed_tree:
        importer.tree = probed_tree(importer.top)
    importer.run()
    return importer


def find(importer: Importer, target: Message) -> tuple[Any, Message, Message]:
    """Returns a function of the loaded file or its class, the module's names, and what the hello says of loading."""
    importer.aim(target)
    scope = vars(importer.module) if importer.module else {}
    found = scope.get(importer.root)
    if target["superseded"] or importer.function(found) is None:
        found = importer.defined
    function = importer.function(found)
    return found, scope, {"failed": importer.failed, "unbound": function is None, "replaced": not importer.is_own(function)}
