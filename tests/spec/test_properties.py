import random
import re
from contextlib import suppress

import pytest

from harness.errors import UsageError
from harness.hooks import InvalidInput
from harness.inputs.spec import Tier, parse_spec
from harness.rng import Rng


def exercise(spec, seed):
    """Generates and mutates. The validator raises if anything is invalid."""
    families = spec.families()
    large = [family for family in families if family.tier is Tier.LARGE]
    chosen = families[1:5] + random.Random(seed).sample(large, min(4, len(large)))
    made = [family.generate(seed, 12) for family in chosen]
    for data in made:
        for name, (low, high) in spec.measure(data).items():
            assert spec.bounds[name][0] <= low <= high <= spec.bounds[name][1], (spec.text, data)
    mutants = [spec.mutate(data, Rng(seed + at)) for at, data in enumerate(made)]
    for mutant in mutants:
        spec.validate(mutant)
    assert mutants != made or len(set(made)) == 1, spec.text
    return made


@pytest.fixture(scope="module")
def random_specs(random_spec):
    specs = []
    for seed in range(80):
        with suppress(UsageError):
            specs.append(parse_spec(random_spec(seed), "spec"))
    assert len(specs) > 50
    return specs


def test_all_that_written_specs_generate_and_mutate_is_valid_and_varied(written_specs):
    for seed, text in enumerate(written_specs):
        spec = parse_spec(text, "spec")
        made = exercise(spec, seed)
        assert len(set(made)) >= 3, text
        assert len(set(map(spec.describe, made))) >= 2, text


def test_all_that_random_specs_generate_and_mutate_is_valid(random_specs):
    for seed, spec in enumerate(random_specs):
        exercise(spec, seed)


def test_the_tiny_inputs_of_random_specs_are_valid_and_differ(random_specs):
    for spec in random_specs[::12]:
        tiny = spec.families()[0]
        made = [tiny.generate(position) for position in range(0, tiny.count, 20)]
        assert len(set(made)) == len(made) > 0
        for data in made:
            spec.validate(data)


def words(data):
    return len(data.split())


def test_a_long_failure_shrinks_to_the_fewest_words_that_fail(random_specs, shrunk, family):
    """The cases that fail are those with as many words as the median one."""
    shortened = 0
    for spec in random_specs[::4]:
        made = sorted((family(spec, "small").generate(seed) for seed in range(40)), key=words)
        median, longest = made[20], made[-1]
        least = shrunk(spec, longest, lambda case, median=median: words(case) >= words(median))
        assert words(least) == words(median), (spec.text, longest, least)
        shortened += words(least) < words(longest)
    assert shortened > 10


def test_an_input_that_always_fails_shrinks_to_the_shortest(random_specs, shrunk, family):
    # A query shrinks to the first kind, which need not be the shortest.
    for spec in [each for each in random_specs if "one of" not in each.text][1::4]:
        least = shrunk(spec, family(spec, "largest").generate(0, 30), lambda case: True)
        shortest = min(words(family(spec, "edges").generate(seed)) for seed in range(40))
        assert words(least) <= shortest, (spec.text, least)


@pytest.mark.parametrize(
    "text",
    [
        "n m; repeat m: u v; 1 <= n <= 6; 0 <= m <= 1; 1 <= u < v <= n",
        "n; a[n]; 0 <= n <= 9; 1 <= a <= 9; min(a) = 1",
        "h w; repeat h: g; k; 1 <= h, w, k <= 9; g matches [. #]{w}",
        "n; repeat n: k s; 1 <= n, k <= 9; s matches [a ]{1,3}",
    ],
)
def test_cases_are_valid_where_a_list_may_be_empty_or_a_string_blank(text):
    spec = parse_spec(text, "spec")
    assert len({case for seed in range(30) for case in exercise(spec, seed)}) > 10


AMBIGUOUS = [
    "q; repeat q: { one of: { 1 x; y z } }; 1 <= q <= 9; 1 <= x, y <= 3; 1 <= z <= 5",
    "repeat until 0: { a[] }; 1 <= count(a) <= 2; 0 <= a <= 1",
    "repeat until end: s; s matches [ab]{0,2}",
    "n; repeat n: s k; 1 <= n, k <= 5; s matches [12]{0,2}",
]


def test_a_family_knows_the_ranges_that_reading_its_case_gives(written_specs, random_spec):
    for seed, text in enumerate([*written_specs, *map(random_spec, range(100, 160))]):
        try:
            spec = parse_spec(text, "spec")
        except UsageError:
            continue
        families, rng = spec.families(), random.Random(seed)
        orders = [(family, None) for family in families[1:5] * 3]
        orders += [(rng.choice(families[5:]), size) for size in (5, 40, 200)]
        for family, size in orders:
            case = rng.randrange(10**9)
            data = family.generate(case, size)
            assert family.measured(case, size) == (data, spec.measure(data)), (text, family.name)


@pytest.mark.parametrize("text", AMBIGUOUS)
def test_a_case_that_could_be_read_in_two_ways_is_measured_as_it_is_read(text):
    spec = parse_spec(text, "spec")
    for family in spec.families()[:5]:
        for seed in range(60):
            data, ranges = family.measured(seed)
            assert ranges == spec.measure(data), data


def damaged(text, rng, spares):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice((pieces, spares)))]
    return "".join(pieces)


def test_a_damaged_spec_works_or_gets_a_message_with_a_line(written_specs):
    rng = random.Random(0)
    spares = [
        "",
        *[
            "0",
            "i",
            "j",
            "^",
            "-",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "|",
            '"',
            "\\",
            ":",
            ";",
            "≤",
            "²",
            "\x00",
            "1e9",
            "0.5",
            "sum",
            "len",
            "or",
            "not",
            "in",
        ],
    ]
    refused = 0
    for seed in range(400):
        text = damaged(re.sub(r"1e[456]|10\^[456]", "30", rng.choice(written_specs)), rng, spares)
        try:
            spec = parse_spec(text, "spec")
        except UsageError as error:
            assert re.match(r"spec:\d+: .+[;?] .+", str(error)), (text, error)
            refused += 1
        else:
            spec.validate(spec.families()[1].generate(seed))
    assert 200 < refused < 400


def test_a_damaged_input_is_valid_or_names_a_rule(written_specs):
    rng, refused = random.Random(0), 0
    spares = ["", "\n", " ", "-1", "0", "99999999999999999999", "x", "1.5", "é"]
    for text in written_specs[::2]:
        spec = parse_spec(text, "spec")
        for seed in range(15):
            data = damaged(spec.families()[1].generate(seed).decode(), rng, spares).encode()
            refused += 1
            with suppress(InvalidInput):
                spec.validate(data)
                refused -= 1
    assert refused > 200
