"""The passes over recordings, with generator hooks, so that no process is needed."""

import math
from itertools import pairwise

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from harness.inputs.choices.counts import Influence, guesses
from harness.inputs.choices.recording import Orders
from harness.inputs.choices.view import ChoicesView
from harness.inputs.shrinking import shrinker
from harness.inputs.shrinking.reduction import Reduction
from harness.judging.parts.generator_replay import replaying
from harness.problem.model import HookPart
from harness.rng import Rng

seeds = st.integers(0, 10**9 - 1)
few = settings(max_examples=5)
some = settings(max_examples=20)


def replay_of(generator, seed):
    with replaying(None, HookPart("generator", generator), seed) as replay:
        return replay


def text(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def rows_of(output):
    return [[int(token) for token in line.split()] for line in output.splitlines()]


def two_arrays(rng):
    n = rng.randint(1, 60)
    return text([n], [rng.randint(0, 99) for _ in range(n)], rng.sample(range(100), n))


def grid(rng):
    height, width = rng.randint(1, 9), rng.randint(1, 9)
    return text(
        [height, width], *([rng.randint(0, 99) for _ in range(width)] for _ in range(height))
    )


def tree(rng):
    n = rng.randint(1, 60)
    return text([n], [rng.randint(1, child - 1) for child in range(2, n + 1)])


def permutation(rng):
    values = list(range(rng.randint(1, 60)))
    rng.shuffle(values)
    return text([len(values)], values)


def several_tests(rng):
    tests = [
        [rng.randint(0, 99) for _ in range(rng.randint(1, 30))] for _ in range(rng.randint(1, 9))
    ]
    return text([len(tests)], *tests)


def coin_graph(rng):
    n = rng.randint(1, 12)
    return text([n], *([u, v] for u in range(n) for v in range(u + 1, n) if rng.chance(0.5)))


def shuffled_pairs(rng):
    pairs = [[u, v] for u in range(6) for v in range(u)]
    rng.shuffle(pairs)
    return text(*pairs[: rng.randint(1, 15)])


def deletions(generator, seed, index, data):
    """The rows of a case, a range of its elements, and the rows by each guess without them."""
    replay = replay_of(generator, seed)
    recording = replay(Orders(None))
    count = recording.choices[index].value
    assume(count >= 4)
    start = data.draw(st.integers(1, count - 1))
    gone = range(start, data.draw(st.integers(start + 1, count)))
    probe = replay(Orders(recording.changed({index: count - 1})))
    found = guesses(recording, index % len(recording.choices), Influence.between(recording, probe))
    outputs = [replay(Orders(guess.without(gone.start, gone.stop))).output for guess in found]
    return rows_of(recording.output), gone, list(map(rows_of, outputs))


def without(items, gone):
    return items[: gone.start] + items[gone.stop :]


@given(st.sampled_from([two_arrays, grid, tree, permutation, several_tests, coin_graph]), seeds)
def test_a_recording_is_the_hooks_own_case_and_replays_to_itself(generator, seed):
    replay = replay_of(generator, seed)
    recording = replay(Orders(None))
    assert recording.output.decode() == generator(Rng(seed))
    assert replay_of(generator, seed + 1)(Orders(recording.changed({}))) == recording


@some
@given(seeds, st.data())
def test_any_script_gives_only_what_the_calls_allow(seed, data):
    replay = replay_of(two_arrays, seed)
    values = st.lists(st.integers(-200, 200), max_size=70)
    script = {site: data.draw(values) for site in replay(Orders(None)).sites}
    (n,), free, distinct = rows_of(
        replay(Orders(script, spread=data.draw(st.integers(0, 9)))).output
    )
    assert 1 <= n == len(free) == len(set(distinct)) <= 60
    assert set(free + distinct) <= set(range(100))


@some
@given(seeds, st.data())
def test_elements_go_from_all_the_arrays_that_a_count_governs(seed, data):
    ((n,), first, second), gone, results = deletions(two_arrays, seed, 0, data)
    assert [[n - len(gone)], without(first, gone), without(second, gone)] in results


@some
@given(seeds, st.data())
def test_columns_go_from_a_grid(seed, data):
    (_, *rows), gone, results = deletions(grid, seed, 1, data)
    assert [without(row, gone) for row in rows] in [result[1:] for result in results]


@some
@given(seeds, st.data())
def test_whole_tests_go(seed, data):
    (_, *tests), gone, results = deletions(several_tests, seed, 0, data)
    assert without(tests, gone) in [result[1:] for result in results]


@some
@given(seeds, st.data())
def test_the_rest_of_a_permutation_keeps_its_order(seed, data):
    (_, values), gone, results = deletions(permutation, seed, 0, data)
    kept = [value - len(gone) * (value > gone.start) for value in values if value not in gone]
    assert kept in [result[1] for result in results]


@some
@given(seeds, st.data())
def test_a_deleted_vertex_leaves_its_children_to_its_parent(seed, data):
    ((n,), parents), gone, results = deletions(tree, seed, 0, data)
    survivors = without(list(range(1, n + 1)), gone)

    def heir(vertex):
        return survivors.index(vertex) + 1 if vertex in survivors else heir(parents[vertex - 2])

    assert [heir(parents[vertex - 2]) for vertex in survivors[1:]] in [r[1] for r in results]


@some
@given(seeds, st.data())
def test_a_deleted_vertex_takes_its_coin_flips_along(seed, data):
    ((n,), *edges), gone, results = deletions(coin_graph, seed, 0, data)
    survivors = without(list(range(n)), gone)
    kept = [[*map(survivors.index, edge)] for edge in edges if set(edge) <= set(survivors)]
    assert kept in [result[1:] for result in results]


@some
@given(seeds, st.data())
def test_items_go_from_the_used_part_of_a_shuffled_list(seed, data):
    pairs, gone, results = deletions(shuffled_pairs, seed, 15, data)
    assert without(pairs, gone) in results


def shrunk_rows(generator, seed, fails):
    start = generator(Rng(seed)).encode()
    assume(fails(rows_of(start)))
    reduction = Reduction(start, lambda data: fails(rows_of(data)), math.inf)
    shrinker.shrink(view := ChoicesView(replay_of(generator, seed), reduction))
    assert view.has_recording
    return rows_of(reduction.best)


@few
@given(seeds)
def test_equal_values_are_lowered_together(seed):
    def repeats_a_large_value(rows):
        return any(value >= 20 and rows[1].count(value) > 1 for value in rows[1])

    assert shrunk_rows(two_arrays, seed, repeats_a_large_value)[:2] == [[2], [20, 20]]


@few
@given(seeds)
def test_a_failure_that_needs_two_tests_keeps_two(seed):
    def large_then_small(rows):
        return any(max(a) > 80 and min(b) < 10 for a, b in pairwise(rows[1:]))

    assert shrunk_rows(several_tests, seed, large_then_small) == [[2], [81], [0]]


@few
@given(seeds)
def test_a_recursion_is_cut_down_to_the_branch_that_matters(seed):
    def leaves(rng, depth=0):
        if depth == 7 or rng.chance(0.2):
            return f"{rng.randint(0, 999)}\n"
        return leaves(rng, depth + 1) + leaves(rng, depth + 1)

    assert shrunk_rows(leaves, seed, lambda rows: max(rows) >= [950]) == [[950]]
