"""The sampler follows a recipe, and the small families draw varied ones."""

from collections import Counter
from itertools import pairwise

import pytest

from harness.errors import UsageError
from harness.inputs.spec import parse_spec

ARRAY = "n; a[n]; 1 <= n <= 500; -1e9 <= a <= 1e9"
POINTS = "n q; repeat n: x y; repeat q: a b; 1 <= n, q <= 50; 1 <= x, y, a, b <= 1e9"


@pytest.fixture
def follow(family):
    """The lines of a spec's largest case, with these changes to its recipe."""

    def follow(text, changes, size=None, word=int):
        spec = parse_spec(text, "spec")
        data = family(spec, "largest").generate(0, size, changes)
        spec.validate(data)
        return [list(map(word, line.split())) for line in data.decode().splitlines()]

    return follow


@pytest.fixture
def small_cases(family):
    def small_cases(text, name="small", count=500):
        made = map(family(parse_spec(text, "spec"), name).generate, range(count))
        return [[line.split() for line in data.decode().splitlines()] for data in made]

    return small_cases


def test_a_size_a_shape_and_a_range_are_followed(follow):
    (n,), a = follow(ARRAY, "n=greatest:101 a=falling:-50..150")
    assert (n, a) == (101, list(range(150, -51, -2)))


def test_a_range_of_decimals_is_in_the_specs_own_units(follow):
    _, a = follow(ARRAY + "; a has 2 decimals", "a=extremes:0.25..1.5", word=float)
    assert set(a) == {0.25, 1.5}


def test_a_size_that_the_rules_forbid_gives_way(follow):
    assert follow(ARRAY, "n=greatest:9999")[0] == [500]
    assert follow(ARRAY + "; n % 7 = 0", "n=greatest:100")[0] in ([98], [105])


def test_smaller_sizes_keep_the_shape_and_the_range(follow):
    (n,), a = follow(ARRAY, "a=rising:1000..2000", size=30)
    assert n == 30
    assert a == sorted(a)
    assert 1000 <= a[0] < a[-1] <= 2000


@pytest.mark.parametrize(
    ("asked", "taken"), [("1..5", (1, 5)), ("90..99", (11, 20)), ("-9..0", (1, 10))]
)
def test_a_range_outside_the_bounds_slides_into_them(follow, asked, taken):
    text = "n k; a[n]; n = 200; 1 <= k <= 1000; 1 <= a <= k"
    _, a = follow(text, f"k=least:20..20 a=uniform:{asked}")
    assert (min(a), max(a)) == taken


def test_a_range_slides_to_each_rows_own_bounds(follow):
    text = "n; repeat n: l r; n = 200; 1 <= l <= r <= 1e9"
    _, *rows = follow(text, "l=uniform:1000..2000 r=uniform:1..4")
    assert {r - l for l, r in rows} == {0, 1, 2, 3}  # noqa: E741


def test_each_test_gets_the_shape_within_its_own_bounds(follow):
    text = "t; repeat t: { k; a[3] }; t = 20; 1 <= k <= 1000; 1 <= a <= k"
    _, *lines = follow(text, "k=uniform a=greatest")
    assert [3 * k for k in lines[::2]] == lines[1::2]
    assert len({k for (k,) in lines[::2]}) > 10


@pytest.mark.parametrize("tests", [1, 2])
def test_a_range_is_widened_so_that_distinct_values_keep_their_shape(follow, tests):
    text = f"t; repeat t: {{ a[102] }}; t = {tests}; 1 <= a <= 1e9; distinct(a)"
    _, *lists = follow(text, "a=falling:1000..1000")
    assert lists == [[1102, *range(1100, 999, -1)]] * tests


def test_the_columns_of_a_copy_take_the_same_rows(follow):
    _, *rows = follow(POINTS, "a=uniform:x~2 b=uniform:y~0")
    x_at = {y: x for x, y in rows[:50]}
    assert {a - x_at[b] for a, b in rows[50:]} == {-2, -1, 0, 1, 2}


def test_a_copy_stays_within_its_own_test(follow):
    text = "t; repeat t: { a[3]; b[5] }; t = 20; 1 <= a, b <= 1e9"
    _, *lines = follow(text, "b=uniform:a~0")
    assert all(set(b) <= set(a) for a, b in zip(lines[::2], lines[1::2], strict=True))


def test_two_values_can_have_a_whole_mean(follow):
    _, a = follow(ARRAY, "n=greatest:101 a=extremes-with-whole-mean:10..1000")
    assert sum(a) % 202 == 0
    assert a.count(10) + a.count(1000) >= 99


def test_letters_and_grids_take_their_shapes(follow):
    assert follow("s; s matches [abc]{7}", "s=in-turn", word=str) == [["abcabca"]]
    grid = follow("a[2][3]; 5 <= a <= 100", "a=checkerboard")
    assert grid in ([[5, 100, 5], [100, 5, 100]], [[100, 5, 100], [5, 100, 5]])


def test_a_pair_takes_its_shape(follow):
    _, *edges = follow("n; repeat n - 1: u v; 2 <= n <= 40; tree(n, u, v)", "u,v=star")
    assert Counter(end for edge in edges for end in edge).most_common(1)[0][1] == 39
    _, *ranges = follow("n; repeat 9: l r; 1 <= l <= r <= n <= 99", "l,r=nested")
    assert all(a < c <= d < b for (a, b), (c, d) in pairwise(ranges))


def test_a_name_that_stands_twice_has_two_entries(follow):
    text = "repeat 40: { one of: { 1 x; 2 x } }; 1 <= x <= 99"
    assert set(map(tuple, follow(text, "x=least x.2=greatest"))) == {(1, 1), (2, 99)}


@pytest.mark.parametrize(
    "word",
    [
        "a",
        "b=rising",
        "a=star",
        "a=rising:1",
        "a=rising:1..x",
        "a=rising:z~1",
        "n=greatest",
        "n=greatest:-5",
        "a=rising:9..1",
    ],
)
def test_a_word_that_is_no_entry_is_named(word):
    with pytest.raises(UsageError, match=f"^--recipe: {word} is no column"):
        parse_spec(ARRAY, "spec").check_recipe(f"a=peak {word}")


def test_some_small_cases_have_two_strings_that_differ_in_one_letter(small_cases):
    cases = small_cases("s; t; s, t match [a-z]{8}")
    near = [(s, t) for (s,), (t,) in cases if sum(map(str.__ne__, s, t)) == 1]
    assert sum(len(set(s)) > 4 for s, _ in near) > 2


def test_some_small_cases_use_a_name_again_in_another_column(small_cases):
    cases = small_cases("repeat 4: a b; a, b match [A-Z][a-z]{5}")
    names = [{a for a, _ in rows} & {b for _, b in rows} for rows in cases]
    assert sum(any(len(set(name)) > 4 for name in both) for both in names) > 30


def test_small_decimals_are_often_whole_or_halves(small_cases):
    cases = small_cases("a[5]; 0 <= a <= 1e4; a has 6 decimals")
    assert sum({value[-6:] for value in a} == {"000000", "500000"} for (a,) in cases) > 20


def test_columns_with_the_same_bounds_often_share_a_narrow_range(small_cases):
    cases = small_cases("repeat 6: x y; 1 <= x, y <= 1e18", "small-wide", 1000)

    def share_a_range(rows):
        xs, ys = ([int(value) for value in column] for column in zip(*rows, strict=True))
        is_copy = any(abs(x - y) < 9 for x in xs for y in ys)
        is_inside = 1e16 < min(xs + ys) < max(xs + ys) < 99e16
        return is_inside and not is_copy and max(xs + ys) - min(xs + ys) < 1e14

    assert sum(map(share_a_range, cases)) > 3
