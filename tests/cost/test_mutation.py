import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.mutation import _with_both_kinds
from harness.inputs.mutation.description import describe_text
from harness.inputs.mutation.sequences import continued, reshaped
from harness.inputs.mutation.text import mutate_text, resized_text, size_of_text
from harness.judging.work import Work
from harness.rng import Rng
from harness.stress.cost.growth import Point, predicted_work
from harness.stress.exploring.archive import Archive

TOKENS = st.sampled_from([b"0", b"1", b"2", b"3", b"4", b"-7", b"abc", b"1.5", b"\xff"])
TEXTS = st.lists(st.lists(TOKENS, max_size=4).map(b" ".join), max_size=8).map(b"\n".join)


def work(**by_location):
    counts = {ord(name): count for name, count in by_location.items()}
    return Work(sum(counts.values()), counts, capped=False, crashed=False)


@pytest.mark.parametrize(
    ("text", "size", "resized"),
    [
        ("3\n5 1 4\n", 7, "7\n5 1 4 5 1 4 5\n"),
        ("3\n3 2 1\n", 5, "5\n5 4 3 2 1\n"),
        ("3\n1 2 9\n", 5, "5\n1 1 2 5 9\n"),
        ("4\n1 2\n2 3\n3 4\n", 6, "6\n1 2\n2 3\n3 4\n4 5\n5 6\n"),
        ("4\nabca\n", 6, "6\nabcaab\n"),
        ("6 3\n1 1 1 1 1 1\n1 6\n1 6\n1 6\n", 4, "4 2\n1 1 1 1\n1 6\n1 6\n"),
    ],
)
def test_resizing_keeps_the_pattern_and_mends_the_count(text, size, resized):
    assert resized_text(text.encode(), size, evenly=True).decode() == resized
    assert size_of_text(resized.encode()) == size


@given(TEXTS, st.integers(0, 99))
def test_any_text_can_be_mutated_resized_and_described(text, seed):
    assert bool(mutate_text(text, Rng(seed)).split()) == bool(text.split())
    assert bool(resized_text(text, 9, evenly=seed % 2).split()) == bool(text.split())
    assert len(describe_text(text)) <= 5


@given(st.lists(st.integers(-5, 20), min_size=1), st.integers(0, 99), st.integers(1, 50))
def test_a_reshaped_list_keeps_its_length_and_its_bounds(values, seed, length):
    changed = reshaped(values, -5, 20, Rng(seed))
    assert len(changed) == len(values)
    assert -5 <= min(changed) <= max(changed) <= 20
    assert len(continued(values, length)) == length


def test_a_large_input_is_described_in_a_few_lines():
    text = b"900 50\n%s\n%s" % (b" ".join(b"%d" % n for n in range(900, 0, -1)), b"1 900\n" * 50)
    assert describe_text(text) == [
        "line 1: 900 50",
        "line 2: 900 tokens, falling from 900 to 1",
        "lines 3 to 52: all 1; all 900",
    ]


def test_the_record_at_one_location_is_kept_though_its_total_is_low():
    archive = Archive()
    archive.add("odd", work(a=1, b=9))
    for total in range(100, 110):
        archive.add("usual", work(a=total, b=1))
    archive.add("dull", work(a=5, b=5))
    assert set(archive.parents(200, Rng(1))) == {"usual", "odd"}


def test_a_quadratic_location_is_foreseen_while_a_linear_one_still_dwarfs_it():
    small, large = Point(100, work(a=50_000, b=100)), Point(400, work(a=200_000, b=1600))
    linear, quadratic = predicted_work(small, large, 400_000).values()
    assert (linear, quadratic) == (pytest.approx(2e8), pytest.approx(1.6e9))


def test_a_board_that_ladders_fill_still_gets_its_snake():
    board = _with_both_kinds(Rng(1), [(cell, cell + 1) for cell in range(2, 100, 2)])
    assert (len(board.ladders), len(board.snakes)) == (15, 1)
