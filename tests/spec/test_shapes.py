from collections import Counter
from itertools import product

import pytest

from harness.inputs.dice import Dice
from harness.inputs.shapes import GRAPHS, GRIDS, NUMBERS, RANGES, STRINGS, WEIGHTED_GRAPHS
from harness.inputs.shapes.catalogue import Trait

COUNTS = (1, 2, 3, 8, 13)
BOUNDS = ((0, 0), (-1, -1), (-9, -1), (-3, 0), (-5, 7), (1, 2), (50, 51), (-(10**400), 10**400))


def test_every_shape_of_numbers_fills_any_list():
    for shape, count, bounds in product(NUMBERS.shapes.values(), COUNTS, BOUNDS):
        assert len(shape.make(Dice(count), count, *bounds)) == count, (shape.name, bounds)


def test_every_shape_of_letters_keeps_to_its_alphabet():
    for length, kinds in product(COUNTS, (1, 2, 3, 26)):
        made = [shape.make(Dice(0), length, kinds) for shape in STRINGS.shapes.values()]
        made += [shape.make(Dice(0), 1, length, kinds) for shape in GRIDS.shapes.values()]
        made += [shape.make(Dice(0), length, 1, kinds) for shape in GRIDS.shapes.values()]
        for letters in made:
            assert len(letters) == length
            assert set(letters) <= set(range(kinds))


def test_every_shape_of_edges_keeps_to_its_vertices():
    for n, m in product(COUNTS, COUNTS):
        for shape in (*GRAPHS.shapes.values(), *RANGES.shapes.values()):
            edges = shape.make(Dice(0), n, m)
            assert {end for edge in edges for end in edge} <= set(range(1, n + 1)), shape.name
            if Trait.TREE in shape.traits:
                assert [child for parent, child in edges if parent < child] == [*range(2, n + 1)]
        for shape in WEIGHTED_GRAPHS.shapes.values():
            assert all(max(a, b) <= n for a, b, _ in shape.make(Dice(0), n, m, 100)), shape.name


@pytest.mark.parametrize(
    "bounds",
    [(0, 255), (97, 122), (-3, 3), (1, 300), (-(2**31), 2**31 - 1), (2**31 - 5, 2**31), (0, 2**70)],
)
def test_many_values_at_once_are_spread_evenly_over_their_range(bounds):
    low, high = bounds
    values = Dice(1).many(20_001, low, high)
    assert len(values) == 20_001
    parts = min(high - low + 1, 50)
    counts = Counter((value - low) * parts // (high - low + 1) for value in values)
    assert sorted(counts) == list(range(parts))
    assert max(counts.values()) < 1.6 * min(counts.values())


@pytest.mark.parametrize("count", [0, 5, 5000])
def test_numbers_are_permuted_however_many_they_are(count):
    numbers = range(2, 2 + 2 * count, 2)
    permuted = list(Dice(0).permuted(numbers))
    assert sorted(permuted) == list(numbers)
    assert not count or permuted != list(numbers)
