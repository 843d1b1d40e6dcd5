"""Compares a spec's families with hand-written Python, and prints a Markdown table.

Each figure is a ratio of CPU times within this run, the least of a few tries on each side.
"""

import random
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.speed.table import table, times
from generators.families import FAMILIES
from harness.inputs.spec import Spec, parse_spec
from harness.rng import Rng
from snakes_and_ladders.validator import validate

_SPECS = Path(__file__).parent.parent / "examples/specs"
_BOARD, _GRAPH = _SPECS / "baekjoon-16928.spec", _SPECS / "weighted-graph.spec"
_ARRAY = "n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9"
_TREE = "n; repeat n - 1: u v w; 2 <= n <= 200000; tree(n, u, v); 1 <= w <= 1e9"
_CASES, _VERTICES, _EDGES, _TRIES = 1000, 200_000, 200_000, 3
_GROWTH = 40_000, 10_000


def _cpu_seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(_TRIES))


def _by_spec(spec: Spec, name: str, cases: int, size: int | None = None) -> Callable[[], None]:
    family = next(family for family in spec.families() if family.name == name)

    def work() -> None:
        for seed in range(cases):
            family.measured(seed, size)

    return work


def _boards_by_hooks() -> None:
    """The built-in problem's families in turn, and its validator."""
    for seed in range(_CASES):
        validate(FAMILIES[seed % len(FAMILIES)].generate(Rng(seed)))


def _arrays_by_hooks() -> None:
    """The shortest generator and validator that a user would write: one shape, no messages."""
    for seed in range(_CASES):
        rng = Rng(seed)
        values = [rng.randint(-10, 10) for _ in range(rng.randint(1, 8))]
        first, second = f"{len(values)}\n{' '.join(map(str, values))}\n".splitlines()
        read = list(map(int, second.split()))
        assert 1 <= int(first) == len(read) <= 200_000 and all(abs(x) <= 10**9 for x in read)


def _tree_by_script(n: int = _VERTICES) -> str:
    """It does not validate what it makes."""
    labels = list(range(1, n + 1))
    random.shuffle(labels)
    edges = [(labels[random.randrange(v)], labels[v]) for v in range(1, n)]
    random.shuffle(edges)
    return f"{n}\n" + "".join(f"{u} {v} {random.randint(1, 10**9)}\n" for u, v in edges)


def _graph_by_script() -> str:
    """A random tree, and random edges beside it. It does not validate what it makes."""
    n = _EDGES // 2
    labels = list(range(1, n + 1))
    random.shuffle(labels)
    edges = [(labels[random.randrange(v)], labels[v]) for v in range(1, n)]
    while len(edges) < _EDGES:
        u, v = random.randint(1, n), random.randint(1, n)
        if u != v:
            edges.append((u, v))
    random.shuffle(edges)
    return f"{n} {_EDGES}\n" + "".join(f"{u} {v} {random.randint(1, 10**9)}\n" for u, v in edges)


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    board, array, tree = (parse_spec(text, "spec") for text in (_BOARD.read_text(), _ARRAY, _TREE))
    graph = parse_spec(_GRAPH.read_text(), "spec")
    rows = []
    for title, ours, theirs, target in (
        ("a small board", _by_spec(board, "small", _CASES), _boards_by_hooks, 1),
        ("a small array", _by_spec(array, "small", _CASES), _arrays_by_hooks, 1),
        ("a weighted tree of 200,000 vertices", _by_spec(tree, "largest", 1), _tree_by_script, 2),
        ("a weighted graph of 200,000 edges", _by_spec(graph, "largest", 1), _graph_by_script, 1),
    ):
        ratio = times(_cpu_seconds(ours), _cpu_seconds(theirs))
        rows.append([f"{title}, against hand-written Python", ratio, f"≤ {target}×"])
    # A larger case misses the processor's cache more often, so the script's growth is the target.
    for title, cost in (("time", _cpu_seconds), ("memory", _peak_bytes)):
        growth = times(*(cost(_by_spec(tree, "largest", 1, n)) for n in _GROWTH))
        usual = times(*(cost(partial(_tree_by_script, n)) for n in _GROWTH))
        rows.append([f"{title} for a tree four times as large", growth, f"the script's {usual}"])
    print(table("Making a valid case and its ranges from a spec", ["case", "cost", "target"], rows))


if __name__ == "__main__":
    main()
