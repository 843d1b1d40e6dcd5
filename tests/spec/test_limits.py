"""Specs at the limits of size, and beyond them."""

import random

import pytest

from harness.hooks import InvalidInput
from harness.inputs.spec import parse_spec
from harness.inputs.spec.numerals import read_number, write_number

TESTS = "t; 1 <= t <= 1e4; repeat t: "


def test_a_matrix_of_99_mb_opens_with_its_bounds_whole():
    spec = parse_spec("n m; a[n][m]; 1 <= n, m <= 3000; 0 <= a <= 10^9", "spec")
    assert spec.warnings == []
    assert spec.bounds["n"] == spec.bounds["m"] == (1, 3000)


def test_a_number_of_a_million_digits_is_made_and_held_to_its_bound(family):
    spec = parse_spec("n; 1 <= n <= 10^1000000", "spec")
    greatest = family(spec, "values-greatest").generate(0)
    assert greatest == b"1" + b"0" * 1_000_000 + b"\n"
    spec.validate(greatest)
    for name in ("small-wide", "edges", "medium"):
        assert 100 < max(len(family(spec, name).generate(seed)) for seed in range(20)) < 1100
    with pytest.raises(InvalidInput, match="1,000,001 digits"):
        spec.validate(greatest[:-2] + b"1\n")


@pytest.mark.parametrize("length", [3612, 3613, 4000, 4001, 4096, 4097, 8193, 20_000])
@pytest.mark.parametrize("alphabet", ["0123456789", "0", "9", "0000000001"])
def test_a_long_number_is_read_and_written_exactly(length, alphabet):
    digits = "7" + "".join(random.Random(length).choices(alphabet, k=length - 1))
    value = 0
    for start in range(0, length, 1000):
        piece = digits[start : start + 1000]
        value = value * 10 ** len(piece) + int(piece)
    assert read_number(digits, 0) == value == -read_number(f"-{digits}", 0)
    assert write_number(-value) == f"-{digits}"


@pytest.mark.parametrize(
    ("text", "advice", "words"),
    [
        (TESTS + "{ n; a[n] }; 1 <= n, a <= 2e5", ["sum(n)"], 200_002),
        (TESTS + "{ n m; a[n]; b[m] }; 1 <= n, m, a, b <= 2e5", ["sum(m)", "sum(n)"], 400_003),
        (TESTS + "{ n m; a[n]; b[m] }; 1 <= n, m, a, b <= 3e5; sum(n) <= 3e5", ["sum(m)"], 600_003),
        (TESTS + "{ n m; a[n][m] }; 1 <= n, m, a <= 500", ["sum(n * m)"], 250_003),
        ("h w; a[h][w]; 1 <= h, w <= 1e5; 0 <= a <= 1", ["h * w"], 1_000_002),
    ],
)
def test_counts_whose_product_has_no_bound_get_a_cap_and_a_warning(family, text, advice, words):
    spec = parse_spec(text, "spec")
    assert sorted(warning.split("as in ")[1] for warning in spec.warnings) == [
        f"{rule} <= 200000" for rule in advice
    ]
    assert len(family(spec, "largest").generate(0).split()) == words


@pytest.mark.parametrize("pattern", ["[a-z]{1,200000}", "a[a-z]{1,199999}"])
def test_a_cap_on_strings_counts_their_letters(family, pattern):
    spec = parse_spec(f"{TESTS}{{ s }}; s matches {pattern}", "spec")
    assert "cases keep to 200,000 letters in all" in spec.warnings[0]
    _, *strings = family(spec, "most-tests").generate(0).split()
    assert 100_000 < sum(map(len, strings)) <= 200_000


def test_an_input_beyond_a_cap_is_still_valid():
    spec = parse_spec(TESTS + "{ n; a[n] }; 1 <= n, a <= 2e5", "spec")
    assert spec.measure(b"2\n" + 2 * (b"200000\n" + b"1 " * 200_000 + b"\n"))["n"][0] == 200_000
