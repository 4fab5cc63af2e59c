"""Serves one function of a Python file over the gridlaw protocol."""
import io
import itertools
import json
import math
import os
import sys
import threading
import time
import tracemalloc

from forks import Shelf, Template
from held import HeldCall
from load import PRELUDE, describe, find, load
from passing import apply

STACK_BYTES = 255 << 20
# The default limit of 1000 frames can run out on a small grid, which is no fault of the algorithm.
SMALL_GRID, SMALL_GRID_FRAMES = 500, 5000
ATOMS = {int, str, bool, type(None)}


class Output(io.RawIOBase):
    """Stands for standard output, and keeps as much as there is room for."""

    kept, room = bytearray(), 0

    def writable(self):
        return True

    def write(self, data):
        if len(self.kept) < self.room:
            self.kept.extend(data)
        return len(data)


def is_array(value):
    return hasattr(value, "dtype") and hasattr(value, "tolist")


def plain(value, most, depth=0):
    """Returns value as JSON can hold it, reading at most so many items of a lazy iterable."""
    if type(value) in ATOMS:
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else json.dumps(float(value))
    if isinstance(value, int):
        return int(value)
    if is_array(value) and value.dtype.kind in "biu":
        return value.tolist()
    if hasattr(value, "tolist"):
        return plain(value.tolist(), most, depth)
    if depth > 2 or isinstance(value, dict):
        return {"type": type(value).__name__}
    if not isinstance(value, (list, tuple)):
        if hasattr(value, "__iter__"):
            value = list(itertools.islice(value, most))
        else:
            return unwrap(value, most, depth)
    kinds = set(map(type, value))
    if kinds <= {list, tuple}:
        kinds = set(map(type, itertools.chain.from_iterable(value)))
    if kinds <= ATOMS:
        return value
    return [plain(item, most, depth + 1) for item in value]


def unwrap(value, most, depth):
    """Returns the point that an object is, or the one grid that it holds."""
    fields = list(getattr(value, "__dict__", {}).values())
    grids = [field for field in fields if isinstance(field, list) or is_array(field)]
    if len(grids) == 1:
        return plain(grids[0], most, depth)
    if len(fields) == 2 and all(type(field) is int for field in fields):
        return fields
    return {"type": type(value).__name__}


def array(cells, request):
    """Returns cells as a NumPy array, laid out as the request says."""
    import numpy

    call, dense = request["call"], numpy.array(cells, request["type"])
    if dense.size == 0 and not call.get("flat"):
        return dense.reshape(request["rows"], request["cols"])
    if call.get("colMajor"):
        dense = dense.T
    step = call.get("skip", 0) + 1
    width = dense.shape[-1] * step
    if step > 1 or call.get("pad"):
        view = numpy.full(dense.shape[:-1] + (width + call.get("pad", 0),), 113, dense.dtype)[..., :width:step]
        view[...] = dense
        dense = view
    else:
        dense = numpy.ascontiguousarray(dense)
    return dense.T if call.get("colMajor") else dense


def snapshot(grid):
    if is_array(grid):
        return grid.shape, grid.tobytes()
    return [row[:] for row in grid] if grid and type(grid[0]) is list else grid[:]


def differs(grid, before):
    try:
        return (snapshot(grid) if is_array(grid) else grid) != before
    except ValueError:  # a row has been replaced by an array
        return True


def shares_rows(grid):
    rows = [id(row) for row in grid if type(row) is list and row] if isinstance(grid, (list, tuple)) else []
    return len(set(rows)) < len(rows)


class NoTwin:
    """Stands for twin.Twin in the runner that has no probes."""

    def begin(self, call):
        pass

    def end(self, error=None):
        pass

    def added_to(self, reply):
        return reply


class Server:
    def __init__(self, target, found, scope, twin):
        self.scope, self.twin = scope, twin
        self.found, self.member = found, target["name"].partition(".")[2]
        self.file, self.frames = target["file"], sys.getrecursionlimit()
        self.kept = []  # earlier results, each with its text at the time

    def invoke(self, call, grids):
        """Returns the object that was built, if any, and the result."""
        owner = apply(self.found, call["new"], grids, self.scope) if "new" in call else self.found
        function = getattr(owner, self.member) if self.member else owner
        if "each" in call:
            return owner, [apply(function, position, grids, self.scope) for position in call["each"]]
        return owner, apply(function, call["pass"], grids, self.scope)

    def answer(self, request):
        call, reply = request["call"], {}
        most = call["most"]
        if "held" in call:
            Output.kept, Output.room = bytearray(), 0
            sys.setrecursionlimit(max(self.frames, SMALL_GRID_FRAMES))
            return HeldCall(call, self.scope, plain, self.failure, self.twin).answer(self.found, self.member)
        grids = {"grid": request.get("grid", []), "dst": call.get("dst", [])}
        if call.get("array"):
            grids = {name: array(cells, request) for name, cells in grids.items() if name == "grid" or name in call}
        if call.get("tuples"):
            grids["grid"] = tuple(grids["grid"] if call.get("flat") else map(tuple, grids["grid"]))
        if call["read"] == "printed" and "numpy" in sys.modules:
            sys.modules["numpy"].set_printoptions(threshold=sys.maxsize, floatmode="unique")
        before = snapshot(grids["grid"])
        Output.kept, Output.room = bytearray(), 32 * most if call["read"] == "printed" else 1
        frames = max(self.frames, SMALL_GRID_FRAMES) if request["rows"] * request["cols"] <= SMALL_GRID else self.frames
        sys.setrecursionlimit(frames)
        try:
            if call.get("measure"):
                tracemalloc.start()
            self.twin.begin(call)
            owner, result = self.invoke(call, grids)
        finally:
            if sys.getrecursionlimit() != frames:
                self.frames = sys.getrecursionlimit()
            if call.get("measure"):
                reply["extra"] = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
        value = {"returned": result, "object": owner, **grids}.get(call["read"])
        reply["result"] = plain(value, most)
        self.twin.end()
        if call["read"] == "printed":
            reply["result"] = Output.kept.decode("utf-8", "replace")
        notes = {
            "printed": bool(Output.kept),
            "changed": differs(grids["grid"], before),
            "shared": shares_rows(value),
            "reused": any(json.dumps(plain(old, most)) != text for old, text in self.kept),
        }
        if not call.get("keep"):
            self.kept = []
        elif isinstance(value, list) or is_array(value):
            self.kept.append((value, json.dumps(reply["result"])))
        reply.update(note for note in notes.items() if note[1])
        return reply

    def failure(self, error):
        self.twin.end(error)
        if isinstance(error, SystemExit):
            return {"error": "exit(%r)" % (error.code or 0), "kind": "exit"}
        kinds = (
            (RecursionError, "stack"), (MemoryError, "memory"), (UnboundLocalError, ""), (NameError, "name"),
            (ImportError, "import"), ((TypeError, AttributeError), "type"),
        )
        place, line, step = "", 0, error.__traceback__
        while step:
            if step.tb_frame.f_code.co_filename == self.file:
                place, line = " (line %d)" % step.tb_lineno, step.tb_lineno
            step = step.tb_next
        return {"error": describe(error, place), "line": line, "kind": next((k for t, k in kinds if isinstance(error, t)), "")}

    def serve(self, requests, replies):
        encode = json.JSONEncoder(separators=(",", ":")).encode
        now = time.process_time_ns()
        for line in requests:
            request = json.loads(line.decode())
            try:
                text = encode(self.answer(request))
                if len(text) > 32 * request["call"]["most"]:
                    text = encode({"error": "%d bytes as JSON" % len(text), "kind": "size"})
            except BaseException as error:
                self.kept, text = [], encode(self.failure(error))
            start, now = now, time.process_time_ns()
            replies.write(('{"id":%d,"ns":%d,%s\n' % (request["id"], now - start, self.twin.added_to(text)[1:])).encode())
            replies.flush()


def pipe(variable, mode):
    number = int(os.environ.pop(variable))
    if os.name == "nt":
        import msvcrt
        number = msvcrt.open_osfhandle(number, os.O_RDONLY if mode == "rb" else os.O_WRONLY)
    return open(number, mode)


def confine(runners):
    """Hides the runner from the file and from its child processes, and keeps the file from ending this one."""
    del sys.path[0], sys.modules["__main__"].__file__
    for name in ("forks", "held", "instrument", "load", "passing", "probes", "twin"):
        sys.modules.pop(name, None)
    sys.stdout = sys.__stdout__ = io.TextIOWrapper(Output(), "utf-8", "replace", write_through=True)
    leave = os._exit
    os._exit = lambda status: (sys.exit if os.getpid() in runners else leave)(status)


def with_deep_stack(serve, file):
    """Serves on the main thread, unless that cannot have the stack that a raised recursion limit expects."""
    if sys.platform == "linux":
        import resource
        most = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES if most < 0 else min(most, STACK_BYTES), most))
        return serve()
    with open(file, "rb") as source:
        if b"setrecursionlimit" not in source.read():
            return serve()
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=serve)
    thread.start()
    thread.join()


def main():
    requests, replies = pipe("GRIDLAW_IN", "rb"), pipe("GRIDLAW_OUT", "wb")
    target = json.loads(sys.argv.pop())
    if target.get("until") == "started":
        template = Template(requests, replies)
        Shelf("twin", "numpy", *PRELUDE)
        target = template.serve()
    template = Template(requests, replies) if target.get("until") == "loaded" else None
    sys.argv[0] = target["file"]
    twin = NoTwin()
    if target["sites"]:
        from twin import Twin
        twin = Twin(target)
    runners = [os.getpid()]
    confine(runners)
    loaded = twin.load() if target["sites"] else load(target)
    if template:
        target = template.serve()
        runners[0] = os.getpid()
    found, scope, loading = (twin.find if target["sites"] else find)(loaded, target)
    replies.write(json.dumps({"gridlaw": 1, **loading}).encode() + b"\n")
    replies.flush()
    with_deep_stack(lambda: Server(target, found, scope, twin).serve(requests, replies), target["file"])


main()
