"""Lets a runner serve as a template, from which others are forked. worker/template.go is the other side."""
from __future__ import annotations

import contextlib
import gc
import importlib
import importlib.abc
import json
import os
import signal
import sys
from importlib.machinery import ModuleSpec, PathFinder
from os import _exit
from types import ModuleType
from typing import IO, Any, Dict, Iterator

Message = Dict[str, Any]

# The modules that keep random numbers of their own. Each fork seeds them anew, as a new interpreter would.
GENERATORS = ("random", "numpy.random")
generators: list[Any] = []  # those that could be imported


class Shelf(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Holds modules that were imported ahead of need. It gives one out only where an import would have found that very file."""

    def __init__(self, *names: str):
        before = set(sys.modules)
        for name in names + GENERATORS:
            with contextlib.suppress(Exception):  # whoever needs it meets the error again
                importlib.import_module(name)
        generators.extend(sys.modules[name] for name in GENERATORS if name in sys.modules)
        fresh = [name for name in set(sys.modules) - before if name.partition(".")[0] not in before]
        self.modules = {name: sys.modules.pop(name) for name in fresh if name not in sys.builtin_module_names}
        self.specs = {name: getattr(module, "__spec__", None) for name, module in self.modules.items()}
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        gc.freeze()  # what they hold is no part of any set-up

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        shelved = self.specs.get(name) if name in self.modules else None
        found = shelved and PathFinder.find_spec(name, path)
        return ModuleSpec(name, self) if shelved and found and found.origin == shelved.origin else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self.modules.pop(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        name = module.__spec__.name if module.__spec__ else module.__name__
        module.__spec__ = self.specs[name]
        for inner in [inner for inner in self.modules if inner.startswith(name + ".")]:
            sys.modules.setdefault(inner, self.modules.pop(inner))


def belongings() -> object:
    """Describes what a fork would lose, or would share with the other forks."""
    with open("/proc/self/maps", "rb") as maps:
        shared = [line for line in maps if line.split()[1][1::2] == b"ws"]
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        has_children = True
    except ChildProcessError:
        has_children = False
    timers = [signal.getitimer(timer) for timer in (signal.ITIMER_REAL, signal.ITIMER_PROF, signal.ITIMER_VIRTUAL)]
    threads, files = len(os.listdir("/proc/self/task")), len(os.listdir("/proc/self/fd"))
    return threads, files, shared, has_children, timers, signal.getsignal(signal.SIGCHLD), os.getcwd(), os.listdir()


def values_in(objects: list[Any]) -> Iterator[Any]:
    """Yields what the objects hold, and what is in the tuples and dictionaries that the collector does not track."""
    while objects:
        for value in gc.get_referents(objects.pop()):
            if type(value) in (dict, tuple) and not gc.is_tracked(value):
                objects.append(value)
            elif type(value) not in (int, float, bool):
                yield value


def keeps_folder_or_generator(objects: list[Any], folder: str) -> bool:
    """Reports whether the objects would have all forks write to one folder, or draw the same random numbers."""
    kinds = set()
    for value in values_in(objects):
        if type(value) is str and folder in value:
            return True
        kinds.add(type(value))
    return any(base.__name__ in ("Random", "BitGenerator") for kind in kinds for base in kind.__mro__)


class Template:
    """Is made before the set-up that the forks are to share."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]):
        self.requests, self.replies, self.home = requests, replies, os.environ["HOME"]
        self.before: object = None
        with contextlib.suppress(OSError):
            self.before = belongings()
        self.generators = generators.copy()
        for generator in self.generators:
            generator.seed(os.getpid())
        gc.freeze()  # so that get_objects gives only what the set-up makes

    def has_used(self, generator: Any) -> bool:
        """Reports whether the set-up has seeded a generator, or drawn from it."""
        drawn = generator.random()
        generator.seed(os.getpid())
        return bool(drawn != generator.random())

    def is_safe(self) -> bool:
        if keeps_folder_or_generator(gc.get_objects(), os.path.basename(self.home)) or any(map(self.has_used, self.generators)):
            return False
        try:
            return belongings() == self.before
        except OSError:
            return False

    def serve(self) -> Message:
        """Returns only in a fork, with its target."""
        os.write(self.replies.fileno(), b"ready\n" if self.is_safe() else b"unsafe\n")
        gc.freeze()  # or each fork would copy all the pages
        for line in self.requests:
            with contextlib.suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            if os.fork() == 0:
                return self.become(json.loads(line))
        with contextlib.suppress(ChildProcessError):
            while os.wait():
                pass
        _exit(0)

    def become(self, request: Message) -> Message:
        """Forks again and returns in the child. The parent stays to report how that ends."""
        answer = os.dup(self.replies.fileno())
        try:
            status = os.open(request["Status"], os.O_WRONLY)
            child = os.fork()
            if child:
                for number in (answer, self.requests.fileno(), self.replies.fileno(), 1, 2):
                    os.closerange(number, number + 1)
                os.write(status, b"%d\n" % os.waitpid(child, 0)[1])
                _exit(0)
            os.close(status)
            os.setsid()
            for name, number in (("In", self.requests.fileno()), ("Out", self.replies.fileno()), ("Printed", 1), ("Printed", 2)):
                opened = os.open(request[name], os.O_RDONLY if name == "In" else os.O_WRONLY)
                os.dup2(opened, number)
                os.close(opened)
            self.move_to(request["Dir"])
        except OSError:
            with contextlib.suppress(OSError):
                os.write(answer, b"\nfailed\n")
            _exit(1)
        for generator in generators:
            generator.seed()
        os.write(answer, b"\n%d\n" % os.getpid())  # on a line of its own, whatever the file has written there
        os.close(answer)
        if not os.read(self.requests.fileno(), 1):  # it must live until the auditor has looked it up
            _exit(1)
        target: Message = json.loads(request["Argument"])
        return target

    def move_to(self, folder: str) -> None:
        os.chdir(folder)
        os.environ.update({name: folder for name, value in os.environ.items() if value == self.home})
        if getattr(sys.modules.get("tempfile"), "tempdir", None) == self.home:
            setattr(sys.modules["tempfile"], "tempdir", folder)
