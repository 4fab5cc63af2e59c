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
from typing import IO, Any, Dict

Message = Dict[str, Any]


class Shelf(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Holds modules that were imported ahead of need. It gives one out only where an import would have found that very file."""

    def __init__(self, *names: str):
        before = set(sys.modules)
        for name in names:
            with contextlib.suppress(Exception):  # whoever needs it meets the error again
                importlib.import_module(name)
        fresh = [name for name in set(sys.modules) - before if name.partition(".")[0] not in before]
        self.modules = {name: sys.modules.pop(name) for name in fresh if name not in sys.builtin_module_names}
        self.specs = {name: getattr(module, "__spec__", None) for name, module in self.modules.items()}
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        gc.freeze()  # or each fork would copy all their pages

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


class Template:
    """Is made before the set-up that the forks are to share."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]):
        self.requests, self.replies, self.home = requests, replies, os.environ["HOME"]
        self.before: object = None
        with contextlib.suppress(OSError):
            self.before = belongings()

    def is_safe(self) -> bool:
        try:
            return belongings() == self.before
        except OSError:
            return False

    def serve(self) -> Message:
        """Returns only in a fork, with its target."""
        os.write(self.replies.fileno(), b"ready\n" if self.is_safe() else b"unsafe\n")
        random = sys.modules.get("random")
        seeded = random.getstate() if random and hasattr(random, "getstate") else None
        for line in self.requests:
            with contextlib.suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            if os.fork() == 0:
                target = self.become(json.loads(line))
                if random and seeded:  # a fork gets a new seed, but the file may have set one
                    random.setstate(seeded)
                return target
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
                os.write(answer, b"0\n")
            _exit(1)
        os.write(answer, b"%d\n" % os.getpid())
        os.close(answer)
        target: Message = json.loads(request["Argument"])
        return target

    def move_to(self, folder: str) -> None:
        os.chdir(folder)
        os.environ.update({name: folder for name, value in os.environ.items() if value == self.home})
        if getattr(sys.modules.get("tempfile"), "tempdir", None) == self.home:
            setattr(sys.modules["tempfile"], "tempdir", folder)
