"""The family that combines shapes."""

from itertools import combinations
from math import dist

from harness.errors import UsageError
from harness.inputs.spec import parse_spec
from harness.rng import Rng

TWO_COLUMNS = "n; repeat n: x y; 1 <= n <= 500; 1 <= x, y <= 1e9"


def rows(data):
    return [tuple(map(int, line.split())) for line in data.splitlines()]


def test_seeds_and_their_neighbours_give_valid_inputs(written_specs, random_spec, family):
    for seed, text in enumerate([*written_specs, *map(random_spec, range(30))]):
        try:
            spec = parse_spec(text, "spec")
        except UsageError:
            continue
        mixed = family(spec, "mixed")
        for each in (seed, mixed.neighbour(seed, Rng(seed))):
            assert spec.measure(mixed.generate(each, 12)) is not None, text


def test_each_column_gets_a_range_of_its_own(family):
    mixed, apart = family(parse_spec(TWO_COLUMNS, "spec"), "mixed"), 0
    for seed in range(300):
        xs, ys = zip(*rows(mixed.generate(seed, 30))[1:], strict=True)
        apart += min(xs) > 0.99e9 and max(ys) < 1e7 and len(set(xs)) > 9 and len(set(ys)) > 9
    assert apart > 0


def test_a_neighbour_is_a_seed_for_the_command_line_and_mostly_keeps_a_column(family):
    mixed, rng = family(parse_spec(TWO_COLUMNS, "spec"), "mixed"), Rng(1)

    def columns(seed):
        return set(zip(*rows(mixed.generate(seed, 30))[1:], strict=True))

    seed, kept, changed = 5, 0, 0
    for _ in range(200):
        before, seed = columns(seed), mixed.neighbour(seed, rng)
        assert 0 <= seed < 2**64
        kept += bool(before & columns(seed))
        changed += before != columns(seed)
    assert kept > 140
    assert changed > 40


def test_many_points_may_lie_in_many_circles_that_do_not_meet(family):
    text = (
        "n m; repeat n: x y r; repeat m: a b; 1 <= n, m <= 60; |x|, |y|, |a|, |b| <= 1e6; "
        "100 <= r <= 1e6"
    )
    mixed, found = family(parse_spec(text, "spec"), "mixed"), 0
    for seed in range(300):
        (n, m), *rest = rows(mixed.generate(seed))
        circles, points = [(row[:2], row[2]) for row in rest[:n]], rest[n:]
        apart = all(dist(a, b) > r + s for (a, r), (b, s) in combinations(circles, 2))
        inside = apart and all(any(dist(p, c) < r for c, r in circles) for p in points)
        found += inside and n == m == 60
    assert found > 0
