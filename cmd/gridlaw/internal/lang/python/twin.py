"""Loads the audited file with probes in it, and reports what they see. script/twin.go is the other side."""
from __future__ import annotations

import ast
import builtins
import contextlib
import importlib.util
import json
import os
import re
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any, Dict, Iterator

from instrument import Instrumenter
from load import PROJECT_FILES, Importer, describe, find, load
from probes import OutOfSteps, Probe, Record, learn_numpy

Message = Dict[str, Any]

RUNNER = os.path.dirname(__file__)
LIBRARY = Path(os.__file__).parent
INSTALLED = {"site-packages", "dist-packages"}
# A large package would take seconds. Modules that the file names do not count towards this.
MOST_BYTES = 128 << 10
MOST_FRAMES = 32


def compiles_bytecode(source: str) -> bool:
    """Reports whether a module uses numba, which would not know what to make of a probe."""
    return bool(re.search(r"^\s*(from|import)\s+numba\b", source, re.MULTILINE) and importlib.util.find_spec("numba"))


class Twin:
    def __init__(self, target: Message):
        self.target, self.record = target, Record()
        self.texts: dict[str, list[Message]] = {}  # the sites of each file
        self.trees: dict[str, ast.Module] = {}
        file = Path(target["file"])
        self.roots = [folder for folder in file.parents if any((folder / name).exists() for name in (".git", *PROJECT_FILES))][:1]
        self.words, self.room = set(re.findall(r"\w+", file.read_text("utf-8", "replace"))), MOST_BYTES
        self.tracing: Message | None = None  # while a call is traced
        self.trace: Message | None = None

    def instrument(self, path: str) -> ast.Module:
        if path not in self.trees:
            source = importlib.util.decode_source(Path(path).read_bytes())
            if compiles_bytecode(source):
                raise NotImplementedError("numba cannot compile probes")
            name = f"__gridlaw{len(self.trees)}__"
            instrumenter = Instrumenter(path, source, name)
            self.trees[path], self.texts[path] = instrumenter.visit(ast.parse(source, path)), instrumenter.sites
            setattr(builtins, name, [Probe(self.record, path, i, site) for i, site in enumerate(instrumenter.sites)])
        return self.trees[path]

    def code(self, path: str) -> CodeType:
        code: CodeType = compile(self.instrument(path), path, "exec", dont_inherit=True)
        return code

    def is_own(self, file: Path) -> bool:
        """Reports whether a module is of the checkout."""
        is_installed = LIBRARY in file.parents or INSTALLED.intersection(file.parts)
        return not is_installed and any(root in file.parents for root in self.roots)

    def has_room(self, file: Path) -> bool:
        if (file.parent.name if file.stem == "__init__" else file.stem) in self.words:
            return True
        self.room -= file.stat().st_size
        return self.room >= 0

    @contextlib.contextmanager
    def instrumenting_imports(self) -> Iterator[None]:
        get_code = SourceFileLoader.get_code

        def probed_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
            path = os.path.abspath(loader.path)
            if path == self.target["file"]:
                return self.code(path)
            with contextlib.suppress(SyntaxError, RecursionError, NotImplementedError, OSError):  # a helper can do without
                if self.is_own(Path(path)) and self.has_room(Path(path)):
                    return self.code(path)
            return get_code(loader, fullname)

        setattr(SourceFileLoader, "get_code", probed_code)
        try:
            yield
        finally:
            delattr(SourceFileLoader, "get_code")  # it is inherited

    def load(self) -> Importer | Exception:
        def probed_tree(top: Path) -> ast.Module:
            self.roots.append(top)
            return self.instrument(self.target["file"])

        try:
            with self.instrumenting_imports():
                return load(self.target, probed_tree)
        except Exception as error:
            return error

    def find(self, loaded: Importer | Exception, target: Message) -> tuple[Any, Message, Message]:
        """Does as load.py does, and lists the sites."""
        if isinstance(loaded, Exception):
            return None, {}, {"failed": [{"error": describe(loaded)}]}
        Path(target["sites"]).write_text(json.dumps([{"name": name, "sites": sites} for name, sites in self.texts.items()]))
        return find(loaded, target)

    def begin(self, call: Message) -> None:
        self.tracing = call.get("tracing")
        if self.tracing:
            learn_numpy()
            self.record.reset(self.tracing["steps"], self.tracing["value"] if self.tracing["watch"] else None)

    def end(self, error: BaseException | None = None) -> None:
        """Keeps what the probes have seen since begin, if it has not yet been kept."""
        if not self.tracing:
            return
        record, self.tracing = self.record, None
        hits: dict[str, list[Message]] = {}
        for probe in dict.fromkeys(record.reached):  # two threads may have come first
            hits.setdefault(probe.text, []).append(probe.hit())
        self.trace = {"texts": [{"name": name, "hits": some} for name, some in hits.items()], "stopped": record.steps < 0}
        if record.writer:
            self.trace["writer"] = {key: record.writer.site[key] for key in ("file", "line")}
        if error is not None and not isinstance(error, OutOfSteps):
            self.trace["stack"] = stack_of(error)
        record.reset(sys.maxsize, None)

    def added_to(self, reply: str) -> str:
        """Returns a reply with the trace of its call."""
        trace, self.trace = self.trace, None
        return f'{reply[:-1]},"trace":{json.dumps(trace)}}}' if trace else reply


def stack_of(error: BaseException) -> list[Message]:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [{"file": file, "line": line} for file, line in reversed(frames) if os.path.isabs(file) and not file.startswith(RUNNER)]
    return places[:MOST_FRAMES]
