from collections import Counter, deque
from heapq import heappop, heappush
from itertools import combinations, product
from math import dist

import pytest

from harness.inputs.sets import set_of
from harness.inputs.spec import Tier, parse_spec

ARRAY = "n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9"
GRAPH = "n m; repeat m: u v w; 2 <= n <= 1e5; 1 <= m <= 2e5; 1 <= w <= 1e9; connected(n, u, v)"


def numbers(data):
    return list(map(int, data.split()))


def test_tiny_inputs_come_in_order_and_in_full():
    spec = parse_spec(ARRAY, "spec")
    made = [numbers(spec.families()[0].generate(position)) for position in range(39)]
    assert made == [[n, *a] for n in (1, 2, 3) for a in product((1, 2, 3), repeat=n)]
    assert spec.tiny_coverage(2) is None
    assert spec.tiny_coverage(50) == "all 39 inputs with n ≤ 3, over 3 values of a"


def test_small_cases_reach_bounds_zero_and_the_limits_of_types(family):
    edges = family(parse_spec("a; -1e18 <= a <= 1e18", "spec"), "edges")
    seen = {int(edges.generate(seed)) for seed in range(3000)}
    assert {-(10**18), -1, 0, 1, 2**31, 2**31 - 1, 2**32, 2**53, 10**18 - 1, 10**18} <= seen


def test_a_family_gives_the_same_input_for_the_same_arguments():
    first, second = (parse_spec(GRAPH, "spec").families() for _ in range(2))
    assert len({each.name for each in first}) == len(first)
    for one, other in zip(first[1:], second[1:], strict=True):
        assert one.generate(5, 30) == other.generate(5, 30)


def test_each_extreme_of_a_sum_and_a_product_is_tried():
    def extremes(text, *names):
        spec = parse_spec(text, "spec")
        large = [each for each in spec.families() if each.tier is Tier.LARGE]
        measured = [spec.measure(each.generate(0)) for each in large]
        return {tuple(ranges[name][1] for name in names) for ranges in measured}

    tests = "t; repeat t: { n; a[n] }; 1 <= t <= 50; 1 <= n, a <= 400; sum(n) <= 400"
    assert {(1, 400), (50, 8), (50, 1), (50, 351)} <= extremes(tests, "t", "n")
    matrix = "h w; a[h][w]; 1 <= h, w, a <= 400; h * w <= 400"
    assert {(400, 1), (1, 400), (20, 20)} <= extremes(matrix, "h", "w")


def test_a_size_scales_the_counts_and_not_the_values(family):
    spec = parse_spec(GRAPH, "spec")
    ranges = spec.measure(family(spec, "largest").generate(0, 2000))
    assert ranges["m"] == (2000, 2000)
    assert 1000 < ranges["n"][0] < 2000
    assert ranges["w"][1] > 9 * 10**8


def test_sizes_are_scaled_where_one_is_also_an_end_of_a_pair(family):
    text = "n; repeat n: x y; repeat n: k b[k]; 1 <= x, n, b <= 50; 1 <= y, k <= n; x != y"
    spec = parse_spec(text, "spec")
    assert spec.measure(family(spec, "largest").generate(0, 10))["n"] == (10, 10)


def test_colliding_keys_follow_this_machines_bucket_counts():
    families = parse_spec(ARRAY, "spec").families(lambda: (7, 101, 701, 5003))
    aimed = next(each for each in families if each.name == "values-colliding-keys")
    keys = set(numbers(aimed.generate(0, 1000))[1:])
    assert Counter(key % 701 for key in keys) == {0: 701}


@pytest.mark.parametrize(("name", "table"), [("dict", dict.fromkeys), ("set", set)])
def test_pythons_own_tables_probe_long_for_the_colliding_keys(family, name, table):
    """A key that differs from all others, but hashes as the asked one, must pass the chain."""
    keys = numbers(family(parse_spec(ARRAY, "s"), f"values-colliding-in-{name}").generate(0, 3000))
    size = keys[1] - 1
    slots, slot, probes = {key % size for key in table(keys[1:])}, 1, 0
    while slot in slots:
        run = range(slot, slot + (10 if name == "set" and slot + 9 < size else 1))
        probes += len(run)
        slot = (5 * slot + 1) % size if slots.issuperset(run) else -1
    assert probes > 1000


def hoare(a, low, high, pivot):
    i, j = low, high
    while i <= j:
        while a[i] < pivot:
            i += 1
        while a[j] > pivot:
            j -= 1
        if i <= j:
            a[i], a[j] = a[j], a[i]
            i, j = i + 1, j - 1
    return (low, j), (i, high)


def by_middle(a, low, high):
    return hoare(a, low, high, a[(low + high) // 2])


def by_median(a, low, high):
    return hoare(a, low, high, sorted((a[low], a[(low + high) // 2], a[high]))[1])


def by_median_from_the_left(a, low, high):
    at, end = sorted((low, (low + high) // 2, high), key=a.__getitem__)[1], low
    a[at], a[high] = a[high], a[at]
    for i in range(low, high):
        if a[i] < a[high]:
            a[i], a[end], end = a[end], a[i], end + 1
    a[end], a[high] = a[high], a[end]
    return (low, end - 1), (end + 1, high)


@pytest.mark.parametrize(
    ("name", "partition"),
    [
        ("middle-pivot", by_middle),
        ("median-hoare", by_median),
        ("median-lomuto", by_median_from_the_left),
    ],
)
@pytest.mark.parametrize("size", [400, 401])
def test_each_quicksort_takes_quadratic_time(family, name, partition, size):
    a = numbers(family(parse_spec(ARRAY, "s"), f"values-against-{name}").generate(0, size))[1:]
    work, waiting = 0, [(0, size - 1)]
    for low, high in waiting:
        if low < high:
            work += high - low
            waiting += partition(a, low, high)
    assert work > size**2 / 5


def edges_scanned(data, push, pop, waiting, skips_queued):
    n, _, *rest = numbers(data)
    beside = [[] for _ in range(n + 1)]
    for u, v, w in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        beside[u].append((v, w))
        beside[v].append((u, w))
    distance, queued, work = {1: 0}, set(), 0
    push(waiting, (0, 1))
    while waiting:
        queued.discard(u := pop(waiting)[1])
        work += len(beside[u])
        for v, w in beside[u]:
            if distance[u] + w < distance.get(v, 1e30):
                distance[v] = distance[u] + w
                if not (skips_queued and v in queued):
                    queued.add(v)
                    push(waiting, (distance[v], v))
    return work


@pytest.mark.parametrize("name", ["spfa-grid", "spfa-path", "dijkstra"])
def test_careless_shortest_paths_do_far_more_work(family, name):
    spec = parse_spec(GRAPH, "spec")
    search = (
        (heappush, heappop, [], False)
        if name == "dijkstra"
        else (deque.append, deque.popleft, deque(), True)
    )
    usual, aimed = (
        edges_scanned(family(spec, each).generate(0, 3000), *search)
        for each in ("largest", f"graph-against-{name}")
    )
    assert aimed > 5 * usual


def test_a_complete_graph_also_comes_with_tied_weights_and_one_vertex_fewer(family):
    spec = parse_spec(GRAPH + "; m <= 250; simple(n, u, v)", "spec")
    plain, equal, near, fewer = (
        spec.measure(family(spec, f"graph-complete{variant}").generate(0))
        for variant in ("", "-equal", "-near-equal", "-one-below")
    )
    assert (plain["n"], plain["m"], fewer["n"]) == ((22, 22), (231, 231), (21, 21))
    assert equal["w"] == (10**9, 10**9)
    assert 10**9 - 250 <= near["w"][0] < near["w"][1]


def test_a_naive_search_for_one_string_in_another_is_quadratic(family):
    spec = parse_spec("s; t; s, t match [a-z]{1,1000}", "spec")
    assert family(spec, "strings-odd-last-half").generate(0).split() == [
        b"a" * 999 + b"b",
        b"a" * 499 + b"b",
    ]


@pytest.mark.parametrize("size", [9, 10])
def test_some_random_lists_pass_a_programs_first_test_of_the_sum(family, size):
    a = numbers(family(parse_spec(ARRAY, "spec"), "values-whole-mean").generate(0, size))[1:]
    assert len(set(a)) == size
    assert sum(a) % size == sum(a) % 2 == 0


@pytest.mark.parametrize("order", ["1 <= l < r <= 2n", "1 <= r < l <= 2n", "1 <= l <= r <= 2n"])
def test_intervals_with_distinct_ends_can_use_every_point(family, order):
    spec = parse_spec(f"n; repeat n: l r; 1 <= n <= 500; {order}; distinct(l, r)", "spec")
    for name in ("largest", "values-greatest", "values-least"):
        data = family(spec, name).generate(0)
        spec.validate(data)
        assert sorted(numbers(data)[1:]) == list(range(1, 1001))


@pytest.mark.parametrize(
    "rule",
    [
        'count(s, "a") = count(s, "b")',
        '2 * count(s, "a") = n',
        'count(s, "a") > count(s, "b") + count(s, "c")',
    ],
)
def test_a_rule_on_how_often_letters_come_is_met_at_full_size(family, rule):
    spec = parse_spec(f"n; s; 1 <= n <= 3000; s matches [abc]{{n}}; {rule}", "spec")
    for name in ("largest", "values-least", "values-greatest", "strings-blocks"):
        assert spec.measure(family(spec, name).generate(0))["n"] == (3000, 3000)


WIDE = "n; a[n]; 2 <= n <= 3000; 1 <= a <= 1e9; "
SQUARE = "n; a[n][n]; 2 <= n <= 50; "
POINTS = "n r; repeat n: x y; 1 <= n <= 3000; 1 <= r <= 1e9; |x|, |y| <= 1e9; "


@pytest.mark.parametrize(
    "text",
    [
        WIDE + "max(a) - min(a) <= 100",
        WIDE + "max(a) <= 2 * min(a)",
        WIDE + "min(a) = 1; max(a) = 1e9",
        WIDE + "a[i // 2] < a[i]",
        WIDE + "count(a, a) = 3",
        "n; a[2n]; 1 <= n <= 3000; 1 <= a <= n; count(a, a) = 2",
        "n; a[n]; 1 <= n <= 3000; 1 <= a <= 1000; count(a, a) <= 3",
        "n; a[n]; b[n]; 1 <= n <= 3000; 1 <= a, b <= 1e9; max(a) < min(b)",
        "n; s; 1 <= n <= 3000; s matches [RGB]{n}; s[i] != s[i+1]",
        "n; repeat n: s; 1 <= n <= 3000; s matches [a-z]{1,10}; s[i] < s[i+1]",
        "n; repeat n: s; 1 <= n <= 3000; s matches [a-z]{1,10}; s[i-1] >= s[i]",
        SQUARE + "1 <= a <= 3; a[i][j] != a[i+1][j]; a[i][j] != a[i][j+1]",
        SQUARE + "1 <= a <= 1e9; a[i][j] < a[i+1][j]; a[i][j] <= a[i][j+1]",
        POINTS + "x^2 + y^2 <= r^2",
        POINTS + "(x - 5)^2 + 3 * (y + r)^2 < r^2",
    ],
)
def test_a_rule_that_random_tries_seldom_meet_is_met_at_full_size(family, text):
    spec = parse_spec(text, "spec")
    for name in ("largest", "values-least", "values-greatest"):
        assert spec.measure(family(spec, name).generate(0))["n"][0] == spec.bounds["n"][1]


def test_a_squeezed_list_keeps_its_shape_and_uses_all_its_room(family):
    spec = parse_spec(WIDE + "max(a) - min(a) <= 100", "spec")
    a = numbers(family(spec, "values-rising").generate(0))[1:]
    assert a == sorted(a)
    assert len(set(a)) >= 100


def test_a_pinned_value_is_swapped_within_its_own_test(family):
    text = "t; repeat t: { n; p[n] }; 1 <= t, n <= 3000; sum(n) <= 3e4; permutation(p); p[1] = 1"
    spec = parse_spec(text, "spec")
    ranges = spec.measure(family(spec, "most-tests").generate(0))
    assert (ranges["t"], ranges["n"]) == ((3000, 3000), (10, 10))


def test_some_small_cases_have_points_near_centres_that_are_far_apart(family):
    text = (
        "n m; repeat n: x y r; repeat m: a b; 3 <= n, m <= 999; |x|, |y|, |a|, |b| <= 1e6; "
        "100 <= r <= 1e6"
    )
    wide, found = family(parse_spec(text, "spec"), "small-wide"), 0
    for seed in range(400):
        (n, _), *rows = map(numbers, wide.generate(seed).splitlines())
        circles, points = [(row[:2], row[2]) for row in rows[:n]], rows[n:]
        apart = all(dist(a, b) > r + s for (a, r), (b, s) in combinations(circles, 2))
        found += apart and all(any(dist(p, c) < r for c, r in circles) for p in points)
    assert found >= 10


def test_a_size_is_often_half_of_its_bound(family):
    medium = family(parse_spec("n; a[n]; 0 <= n <= 52; 1 <= a <= 9", "spec"), "medium")
    sizes = Counter(numbers(medium.generate(seed))[0] for seed in range(1000))
    assert sizes[26] > 2 * max(sizes[23], sizes[29])


def test_our_own_sets_are_not_fed_the_colliding_keys_in_their_order(family):
    """The key that is repeated sits at the end of the chain only in a set made in that order."""
    keys = numbers(family(parse_spec(ARRAY, "s"), "values-colliding-in-set").generate(0, 3000))[1:]
    assert set_of(keys) == set(keys)
    assert list(set_of(keys)).index(1) == 0 < list(set(keys)).index(1)
