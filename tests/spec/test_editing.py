import pytest

from harness.inputs.spec import parse_spec
from harness.rng import Rng


def numbers(data):
    return list(map(int, data.split()))


def triples(data, skip):
    rest = numbers(data)[skip:]
    return list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def test_an_overflow_shrinks_from_200000_numbers_to_three(shrunk, family):
    spec = parse_spec("n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9", "spec")
    data = family(spec, "largest").generate(0)
    assert numbers(shrunk(spec, data, lambda case: sum(numbers(case)[1:]) >= 2**31))[0] == 3


def test_only_the_order_of_values_is_kept(shrunk, family):
    def has_a_peak(case):
        a = numbers(case)[4:]
        return any(x < z < y for x, y, z in zip(a, a[1:], a[2:], strict=False))

    spec = parse_spec("n; l r k; a[n]; 1 <= l <= r <= n <= 999; 1 <= k, a <= 1e9", "spec")
    data = family(spec, "largest").generate(0)
    assert shrunk(spec, data, has_a_peak) == b"3\n1 1 1\n1 3 2\n"


def test_a_weighted_graph_shrinks_to_a_triangle(shrunk, family):
    def has_a_short_cut(case):
        weight = {(a, b): w for u, v, w in triples(case, 2) for a, b in ((u, v), (v, u))}
        ends = range(1, numbers(case)[0] + 1)
        return any(
            weight.get((a, c), w) + weight.get((c, b), w) < w
            for (a, b), w in weight.items()
            for c in ends
        )

    text = "n m; repeat m: u v w; 2 <= n <= 40; m <= 150; 1 <= w <= 1e9; "
    spec = parse_spec(text + "connected(n, u, v); simple(n, u, v)", "spec")
    least = shrunk(spec, family(spec, "largest").generate(0), has_a_short_cut)
    assert numbers(least)[:2] == [3, 3]
    assert sorted(w for _, _, w in triples(least, 2)) == [1, 1, 3]


def test_a_tree_shrinks_by_contracting_edges(shrunk, family):
    def has_degree_four(case):
        ends = [end for u, v, _ in triples(case, 1) for end in (u, v)]
        return max(map(ends.count, ends), default=0) >= 4

    spec = parse_spec("n; repeat n - 1: u v w; 1 <= n, w <= 300; tree(n, u, v)", "spec")
    assert numbers(shrunk(spec, family(spec, "graph-spider").generate(0), has_degree_four))[0] == 5


def test_a_grid_loses_rows_and_columns_and_other_tests_go(shrunk, family):
    text = "t; repeat t: { h w; repeat h: g }; 1 <= t, h, w <= 12; g matches [.#S]{w}; "
    spec = parse_spec(text + 'count(g, "S") = 1', "spec")
    data = family(spec, "largest").generate(0)
    assert shrunk(spec, data, lambda case: b"#S" in case) == b"1\n1 2\n#S\n"


def test_mutants_can_climb_to_a_costly_input():
    def inversions(case):
        p = numbers(case)[1:]
        return sum(a > b for at, a in enumerate(p) for b in p[at:])

    spec, rng = parse_spec("n; p[n]; 1 <= n <= 12; permutation(p)", "spec"), Rng(0)
    best = b"2\n1 2\n"
    for _ in range(800):
        spec.validate(mutant := spec.mutate(best, rng))
        best = max(mutant, best, key=inversions)
    assert inversions(best) == 12 * 11 // 2


def test_written_specs_resize_to_longer_valid_inputs(written_specs):
    tried = longer = 0
    for seed, text in enumerate(written_specs):
        spec = parse_spec(text, "spec")
        data = spec.families()[2].generate(seed, 8)
        for way in spec.resizings(data, lambda resized: resized):
            tried += 1
            if resized := way.at_size(20):
                spec.validate(resized)
                longer += len(resized) > len(data)
    assert longer > tried / 2 > 20


def test_written_specs_mutate_again_and_again_to_new_valid_inputs(written_specs):
    for seed, text in enumerate(written_specs):
        spec, rng = parse_spec(text, "spec"), Rng(seed)
        walk = [spec.families()[2].generate(seed, 8)]
        for _ in range(15):
            walk.append(spec.mutate(walk[-1], rng))
            spec.validate(walk[-1])
        assert len(set(walk)) > 3, text


def mutants_of(text, data, count):
    spec = parse_spec(text, "spec")
    return [spec.mutate(data, Rng(seed)) for seed in range(count)]


def test_a_word_that_moves_takes_its_length_along():
    made = mutants_of("repeat 2: s; s matches x[a-z]{1,9}y", b"xaby\nxcdefgy\n", 200)
    assert b"xcdefgy\nxaby\n" in made


def test_a_query_may_ask_for_a_value_of_the_array():
    made = mutants_of("a[2]; x[3]; 1 <= a, x <= 1e9", b"123456 654321\n9 9 9\n", 1000)
    assert any(numbers(mutant)[2] in (123456, 654321) for mutant in made)


def test_an_index_is_drawn_from_its_own_list_and_not_from_the_longest_possible():
    data = b"9\n1 1 1 1 1 1 1 1 1\n1 2 3 4 5 6\n"
    made = mutants_of("n; a[n]; p[6]; 9 <= n <= 1e5; a = 1; 1 <= p <= n", data, 600)
    assert sum(numbers(mutant)[-6:].count(9) > 1 for mutant in made) < 30


def test_a_mutant_may_have_a_word_that_its_parent_lacks():
    spec = parse_spec("repeat 2: op; op matches add|delete", "spec")
    assert b"delete" in spec.mutate(b"add\nadd\n", Rng(0))


def test_the_size_of_an_input_is_that_of_its_lists():
    spec = parse_spec("n m; repeat m: u v; 2 <= n <= 1e6; 1 <= m <= 99; simple(n, u, v)", "spec")
    way, *_ = spec.resizings(b"900000 3\n1 2\n2 3\n3 4\n", lambda resized: resized)
    assert (way.size, way.at_size(4)) == (3, b"900000 4\n1 2\n2 3\n3 4\n4 5\n")


@pytest.mark.parametrize(
    ("edges", "rule", "outline"),
    [
        ("1 2,2 3,3 4,4 5", "tree(n, u, v)", "u v a path"),
        ("1 2,1 3,1 4,1 5", "tree(n, u, v)", "u v a star"),
        ("1 2,1 3,1 4,4 5", "tree(n, u, v)", "u v a tree with 3 leaves"),
        ("1 2,1 3,1 4,4 5", "simple(n, u, v)", "u v with up to 3 edges at a vertex"),
        ("1 5,1 5,1 5,1 5", "1 <= u <= v <= n", "u all 1; v all 5"),
    ],
)
def test_an_outline_names_the_shape_of_a_graph(edges, rule, outline):
    spec = parse_spec(f"n; repeat n - 1: u v; 2 <= n <= 9; {rule}", "spec")
    data = "5\n" + edges.replace(",", "\n") + "\n"
    assert spec.describe(data.encode()) == f"n = 5; {outline}"
