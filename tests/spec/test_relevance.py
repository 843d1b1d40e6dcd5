"""Which large families a spec is offered, and in what order."""

from pathlib import Path

import pytest

from harness.inputs.spec import Tier, parse_spec
from harness.judging.cases.stream import selected
from harness.problem.model import Problem
from harness.problem.with_spec import with_spec

SPECS = Path(__file__).parents[2] / "examples/specs"
QUERIES = (SPECS / "queries.spec").read_text()
GRAPH = (SPECS / "weighted-graph.spec").read_text()
MAZE = (SPECS / "maze.spec").read_text()
TESTS = (SPECS / "many-tests.spec").read_text()
ARRAY = "n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9"
POINTS = "n; repeat n: x y; 1 <= n <= 1e5; -1e6 <= x, y <= 1e6"
JOINS = "n q; repeat q: { one of: { 1 u v; 2 u v } }; 1 <= n, q <= 2e5; 1 <= u, v <= n"
EDGES = "n m; a[n]; repeat m: u v; 2 <= n, m, a <= 1e5; 1 <= u < v <= n"


def offered(text):
    families = parse_spec(text, "spec").families()
    return [each.name for each in families if each.tier is Tier.LARGE and each.is_offered]


@pytest.mark.parametrize(
    ("text", "kept", "left_out"),
    [
        (QUERIES, "ranges-nested values-colliding-keys", "graph-path values-convex values-primes"),
        (JOINS, "graph-path graph-fan-in-reversed ranges-widest", "ranges-nested"),
        (EDGES, "graph-path graph-chain-up ranges-nested", "graph-chain-down"),
        (GRAPH, "graph-parallel values-equal", "graph-small-parts values-colliding-keys"),
        (GRAPH + "simple(n, u, v)", "graph-complete", "graph-parallel"),
        (ARRAY, "values-primes values-against-middle-pivot", "values-convex"),
        (ARRAY + "; distinct(a)", "values-peak", "values-equal values-each-twice"),
        (ARRAY + "; a[i] <= a[i+1]", "values-equal", "values-falling values-peak"),
        (ARRAY + "; n <= 100", "values-primes", "values-colliding-keys"),
        (ARRAY + "; a <= 6", "values-rising", "values-magnitudes values-colliding-in-dict"),
        (POINTS, "columns-convex least-x", "greatest-y"),
        (MAZE, "grid-spiral least-w", "least-len-row root-h"),
        (TESTS, "root-t one-huge", "least-t least-n"),
    ],
)
def test_only_the_families_that_mean_something_are_offered(family, text, kept, left_out):
    names, spec = set(offered(text)), parse_spec(text, "spec")
    assert names >= set(kept.split())
    for name in left_out.split():
        assert name not in names
        spec.validate(family(spec, name).generate(0, 20))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (ARRAY, "values-rising values-falling values-colliding-keys"),
        (QUERIES, "ranges-widest queries-in-order"),
        (GRAPH, "graph-path graph-star graph-against-spfa-grid graph-against-dijkstra"),
        (JOINS, "graph-chain-up graph-chain-down graph-fan-out"),
        (TESTS, "most-tests"),
        (MAZE, "grid-serpentine"),
    ],
)
def test_the_first_eight_have_the_extremes_and_the_usual_worst_cases(text, wanted):
    first = offered(text)[:8]
    assert first[:3] == ["largest", "values-greatest", "values-least"]
    assert set(first) >= set(wanted.split())


def test_mixed_draws_on_no_family_that_is_left_out(family):
    """Only a graph's shape would make most of the ranges run between neighbours."""
    spec = parse_spec("n q; a[n]; repeat q: l r; 1 <= n, q, a <= 200; 1 <= l <= r <= n", "spec")

    def is_a_path(data):
        rows = [line.split() for line in data.splitlines()[2:]]
        return sum(int(r) - int(l) == 1 for l, r in rows) > 90  # noqa: E741

    assert is_a_path(family(spec, "graph-chain-up").generate(0))
    assert not any(is_a_path(family(spec, "mixed").generate(seed)) for seed in range(200))


def test_a_family_that_is_left_out_is_selected_only_when_nothing_else_is_meant():
    generators = with_spec(Problem("queries", "queries"), QUERIES).generators

    def names(only=(), skip=()):
        return {each.name for each in selected(generators, only, skip)}

    assert "graph-path" not in names() == names(["*"]) == names(skip=["graph-*"])
    assert names(["graph-path,largest"]) == {"graph-path", "largest"}
    assert "values-convex" not in names(["values-*"])
    assert names(["graph-fan-*"], ["*-reversed"]) == {"graph-fan-in", "graph-fan-out"}
