"""An adapter for: gridlaw audit --exec 'python3 adapter.py'"""
import json
import sys


def transpose(grid):
    return [list(column) for column in zip(*grid)]


def search_sorted(grid, target):
    return any(target in row for row in grid)


OPERATIONS = {"transpose": transpose, "search-sorted": search_sorted}


def send(message):
    print(json.dumps(message), flush=True)


send({"gridlaw": 1, "operations": list(OPERATIONS)})
for line in sys.stdin:
    request = json.loads(line)
    try:
        result = OPERATIONS[request["op"]](request["grid"], *request["args"])
        send({"id": request["id"], "result": result})
    except Exception as error:
        send({"id": request["id"], "error": repr(error)})
