"""The passes over text, with validators that are functions, so that no process is needed."""

import math
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.inputs.shrinking.reduction import Reduction, size_of
from harness.inputs.shrinking.shrinker import shrink
from harness.inputs.text.document import Document, Draft, Place
from harness.inputs.text.layouts import Counter
from harness.inputs.text.outline import Outline
from harness.inputs.text.view import TextView

few = settings(max_examples=5)


def shrunk(text, is_valid, fails):
    """Both are asked about rows of tokens. A validator that raises refuses."""

    def test(data):
        rows = [[int(t) if t.isdigit() else t for t in line.split()] for line in lines(data)]
        try:
            valid = is_valid(*rows)
        except (ValueError, TypeError, IndexError, KeyError):
            return None
        return bool(fails(*rows)) if valid else None

    assert test(text.encode())
    reduction = Reduction(text.encode(), test, math.inf)
    shrink(TextView(reduction))
    return reduction.best.decode()


def lines(data):
    return data.decode().splitlines()


def text_of(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def deletions(text, column, start, stop):
    counter = Counter(Outline(Document(text.encode())), Place(0, column))
    return {layout.without(start, stop).decode() for _, layout in counter.guesses()}


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("4\n5 6 7 8\n", 0, "3\n5 7 8\n"),
        ("4 5 6 7 8\n", 0, "3 5 7 8\n"),
        ("4 4\n5 6 7 8\n", 0, "3 3\n5 7 8\n"),
        ("4\n5 6 7 8\n9 8 7 6\n", 0, "3\n5 7 8\n9 7 6\n"),
        ("3\n5 6 7 8 9 9\n", 0, "2\n5 6 9 9\n"),
        ("4\n4 2 1 3\n", 0, "3\n3 1 2\n"),
        ("4\nabcd\n", 0, "3\nacd\n"),
        ("2 3\nabc\ndef\n", 0, "1 3\nabc\n"),
        ("2 3\nabc\ndef\n", 1, "2 2\nac\ndf\n"),
        ("3\n4 5 6\n7 8 9\n6 5 4\n", 0, "2\n4 6\n6 4\n"),
        ("3\n1\n5 5\n2\n6 6\n7 7\n1\n8 8\n", 0, "2\n1\n5 5\n1\n8 8\n"),
        ("2\n2\n5 6\n1\n7 7 7\n1\n5\n2\n8 8 8\n9 9 9\n", 0, "1\n2\n5 6\n1\n7 7 7\n"),
        ("4\n1 2\n2 3\n2 4\n", 0, "3\n1 2\n1 3\n"),
        ("4\n0 1\n1 2\n1 3\n", 0, "3\n0 1\n0 2\n"),
        ("4\n7 8 9 6\n1 2\n2 3\n3 4\n", 0, "3\n7 9 6\n1 2\n2 3\n"),
        ("4 3\n1 2 9\n2 3 8\n3 4 7\n", 0, "3 2\n1 2 8\n2 3 7\n"),
        ("4 3\n1 2 9\n2 3 8\n3 4 7\n", 0, "3 1\n2 3 7\n"),
        ("4 2\n6 7 8 9\n1 4\n3 4\n", 0, "3 2\n6 8 9\n1 3\n2 3\n"),
    ],
)
def test_the_second_element_is_deleted_wherever_it_stands(text, column, expected):
    assert expected in deletions(text, column, 1, 2)


def is_tree(header, *edges):
    (n,) = header
    reached = {1}
    for _ in edges:
        reached |= {end for edge in edges if reached & set(edge) for end in edge}
    return [*map(len, edges)] == [2] * (n - 1) and reached == set(range(1, n + 1))


def random_tree(n, dice):
    names = dice.sample(range(1, n + 1), n)
    return [(names[dice.randrange(child)], names[child]) for child in range(1, n)]


@given(st.integers(3, 25), st.integers(), st.data())
def test_any_vertices_can_be_deleted_from_a_tree(n, seed, data):
    start = data.draw(st.integers(0, n - 2))
    stop = data.draw(st.integers(start + 1, n - 1))
    results = deletions(text_of([n], *random_tree(n, random.Random(seed))), 0, start, stop)
    tables = [[[*map(int, line.split())] for line in text.splitlines()] for text in results]
    assert any(rows[0] == [n - stop + start] and is_tree(*rows) for rows in tables)


@given(st.binary())
def test_a_draft_without_changes_is_the_text_itself(text):
    assert Draft(Document(text)).text() == text


odd_lines = st.lists(
    st.sampled_from(["0", "1", "2", "3", "-1", "07", "ab", "", "\t", "é"]), max_size=7
)


@settings(max_examples=40)
@given(st.lists(odd_lines, max_size=7), st.sampled_from(["\n", "\r\n", " \n"]), st.integers(2, 9))
def test_any_text_ends_as_one_that_failed_and_is_no_larger(rows, ending, rarity):
    start = "".join(" ".join(row) + ending for row in rows).encode()
    failed = [start]

    def test(data):
        if fails := sum(data) % rarity == 0:
            failed.append(data)
        return fails

    reduction = Reduction(start, test, math.inf)
    shrink(TextView(reduction))
    assert reduction.best in failed
    assert size_of(reduction.best) <= size_of(start)


def is_array(header, values):
    return header == [len(values)] and min(values) >= 1


@few
@given(st.lists(st.integers(1, 10**9), max_size=200), st.integers(1000, 10**9), st.data())
def test_a_duplicate_is_found_and_lowered_to_its_threshold(values, twin, data):
    values = data.draw(st.permutations([*values, twin, twin]))

    def repeats(_, values):
        return any(value >= 1000 and values.count(value) > 1 for value in values)

    assert shrunk(text_of([len(values)], values), is_array, repeats) == "2\n1000 1000\n"


@few
@given(st.integers(20, 60), st.integers())
def test_a_tree_shrinks_to_the_fork_that_matters(n, seed):
    edges = [*random_tree(n - 3, random.Random(seed)), (1, n - 2), (1, n - 1), (1, n)]

    def forks(_, *edges):
        ends = [end for edge in edges for end in edge]
        return any(ends.count(end) >= 3 for end in ends)

    assert shrunk(text_of([n], *edges), is_tree, forks).startswith("4\n")


def test_a_grid_loses_rows_and_columns_and_its_letters_are_lowered():
    rows = ["qwertyui", "asdfghjk", "zxcvbnmp", "poiuyxtr"]

    def is_grid(header, *rows):
        return header == [len(rows), *{len(row) for (row,) in rows}]

    def repeats_downwards_only(_, *rows):
        words = [word for (word,) in rows]
        shared = any(set(a) & set(b) for a, b in pairwise(words))
        return shared and all(len(set(word)) == len(word) > 1 for word in words)

    result = shrunk(text_of([4, 8], *zip(rows)), is_grid, repeats_downwards_only)
    assert result.startswith("2 2\n")
    assert set(result[4:]) == set("ab\n")


def test_tests_without_a_count_are_deleted_whole():
    def is_valid(*rows):
        *tests, closing = rows
        return (
            closing == [0] and all(map(is_array, tests[::2], tests[1::2])) and len(tests) % 2 == 0
        )

    text = "2\n4 5\n3\n6 77 8\n2\n9 9\n0\n"
    assert shrunk(text, is_valid, lambda *rows: any(77 in row for row in rows)) == "1\n77\n0\n"


def test_a_shorter_failure_that_no_deletion_leads_to_is_mostly_found():
    def is_found(other):
        def fails(_, values):
            return values in ([1, 2, 3, 1, 2], other)

        return shrunk("5\n1 2 3 1 2\n", is_array, fails) == text_of([len(other)], other)

    # Each has two 3s, so it is no part of the first failure.
    others = [[3, 3], [3, 3, 1], [3, 1, 3], [1, 3, 3], [3, 3, 2], [3, 2, 3], [2, 3, 3], [3, 3, 3]]
    assert sum(map(is_found, others)) >= 3


def test_the_work_on_a_large_text_is_a_few_times_its_size():
    values = [10**6 + at for at in range(100_000)]
    start, sizes = text_of([len(values)], values).encode(), []

    def test(data):
        sizes.append(len(data))
        count, *tokens = data.split() or [b""]
        return b"1033333" in tokens if count == b"%d" % len(tokens) else None

    reduction = Reduction(start, test, math.inf)
    shrink(TextView(reduction))
    assert reduction.best == b"1\n1033333\n"
    assert sum(sizes) < 5 * len(start)
