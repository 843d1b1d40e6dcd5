"""Edits that keep a promise, under a spec and on bare text."""

from itertools import accumulate, pairwise

import pytest

from harness.hooks import InvalidInput
from harness.inputs.dice import Dice
from harness.inputs.mutation.joining import enlarged
from harness.inputs.mutation.structural import structural_mutant
from harness.inputs.spec import parse_spec
from harness.inputs.text.structure import TextStructure

ARRAY = "n; a[n]; 1 <= n <= 500; -10^9 <= a <= 10^9"
BRACKETS = "n; s; 1 <= n <= 500; s matches [()]{n}"
EDGES = "n m; repeat m: u v; 1 <= n, m <= 500; 1 <= u, v <= n"
NAMES = "n m; repeat n: name; repeat m: p q; 1 <= n, m <= 500; 1 <= name, p, q <= 10^9"
WORDS = "n; repeat n: p q; 1 <= n <= 500; p matches [a-z]{1,9}; q matches [a-z][a-z0-9]{0,8}"


def values(data, skip=1):
    return [*map(int, data.split()[skip:])]


def obeys(spec, data):
    try:
        spec.validate(data)
    except InvalidInput:
        return False
    return True


def is_symmetric(data):
    a = values(data)
    return len({x + y for x, y in zip(a, reversed(a), strict=True)}) == 1


def depths(data):
    return [*accumulate(1 if letter == ord("(") else -1 for letter in data.split()[-1])]


def is_balanced(data):
    return min(depths(data)) == 0 == depths(data)[-1]


def pairs_two_names(data):
    tokens = values(data, 2)
    return len({*tokens[:2]}) == len({*tokens}) == 2 and len(tokens) == 12


def is_cycles(data):
    n, _, *ends = values(data, 0)
    return sorted(ends[::2]) == sorted(ends[1::2]) == [*range(1, n + 1)]


def is_geometric(data):
    a = values(data)
    return len(a) > 2 and all(3 * x == 2 * y != 0 for x, y in pairwise(reversed(a)))


WALKS = {
    "mirrored places": (ARRAY, "5\n3 9 5 1 7\n", is_symmetric, lambda d: len({*values(d)}) > 10),
    "a total": (ARRAY, "3\n4 -9 5\n", lambda d: not sum(values(d)), lambda d: max(values(d)) > 99),
    "two new rows": (BRACKETS, "4\n()()\n", is_balanced, lambda d: max(depths(d)) > 3),
    "equal values": (
        NAMES,
        "2 5\n50\n70\n" + "50 70\n" * 5,
        pairs_two_names,
        lambda d: not {50, 70} & {*values(d, 2)},
    ),
    "joining": (EDGES, "3 3\n1 2\n2 3\n3 1\n", is_cycles, lambda d: values(d, 0)[0] > 8),
    "scaling": (ARRAY, "3\n9 6 4\n", is_geometric, lambda d: values(d)[0] > 10**8),
}


@pytest.mark.parametrize("way", ["spec", "text"])
@pytest.mark.parametrize("name", WALKS)
def test_a_walk_that_keeps_a_promise_gets_far_from_its_start(name, way):
    text, start, keeps_promise, is_far = WALKS[name]
    spec, data, dice = parse_spec(text, "spec"), start.encode(), Dice(1)
    for _ in range(400):
        if way == "spec":
            mutant = spec.structural_mutant(data, data, dice)
        else:
            mutant = structural_mutant(TextStructure(data), TextStructure(data), dice)
        if (
            mutant
            and len(start) <= len(mutant) < 400
            and obeys(spec, mutant)
            and keeps_promise(mutant)
        ):
            data = mutant
        if is_far(data):
            return
    pytest.fail(f"it got no further than {data!r}")


@pytest.mark.parametrize("way", ["spec", "text"])
@pytest.mark.parametrize(
    ("text", "part", "wanted"),
    [
        (BRACKETS, "4\n(())\n", "8\n(())(())\n"),
        (BRACKETS, "4\n(())\n", "8\n(((())))\n"),
        (ARRAY, "4\n1 4 2 3\n", "8\n1 4 2 3 5 8 6 7\n"),
        (EDGES, "3 4\n" + "1 2\n2 3\n" * 2, "6 8\n" + "1 2\n2 3\n" * 2 + "4 5\n5 6\n" * 2),
        (WORDS, "4\n" + "ann bob\n" * 4, "8\n" + "anna boba\n" * 4 + "annb bobb\n" * 4),
        (NAMES, "2 4\n5\n7\n" + "5 7\n7 7\n" * 2, "2 8\n5\n7\n" + "5 7\n7 7\n" * 4),
    ],
)
def test_an_input_is_repeated_in_several_ways(text, part, wanted, way):
    spec = parse_spec(text, "spec")
    if way == "spec":
        made = {spec.enlarged(part.encode(), 8, Dice(seed)) for seed in range(300)}
    else:
        made = {enlarged(TextStructure(part.encode()), 8, Dice(seed)) for seed in range(300)}
    assert wanted.encode() in made


def test_one_test_of_many_is_enlarged_with_the_lists_in_its_rows():
    text = "t\nrepeat t:\n  n\n  repeat n: k a[k]\n1 <= t, n, k <= 4; 1 <= a <= 9"
    spec, part = parse_spec(text, "spec"), b"2\n1\n1 5\n2\n1 7\n2 8 9\n"
    made = {spec.enlarged(part, 4, Dice(seed)) for seed in range(80)}
    assert b"1\n4\n" + b"1 7\n2 8 9\n" * 2 in made
    assert b"4\n" + part[2:] * 2 in made
