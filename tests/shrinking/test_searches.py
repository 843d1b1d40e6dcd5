import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.inputs.shrinking.reduction import Reduction, ShrinkBudget
from harness.inputs.shrinking.searches import approach, take_chunks


@given(st.integers(1, 400), st.data())
def test_taking_chunks_leaves_just_what_is_needed(count, data):
    needed = data.draw(st.sets(st.integers(0, count - 1), max_size=4))
    items, tries = list(range(count)), []

    def take(start, stop):
        assert 0 <= start < stop <= len(items)
        tries.append(start)
        if spare := needed.isdisjoint(items[start:stop]):
            del items[start:stop]
        return spare

    take_chunks(items.__len__, take)
    assert items == sorted(needed)
    assert len(tries) <= 30 + 3 * len(needed) * math.log2(count)


def test_a_guess_that_never_makes_sense_is_soon_given_up():
    tries = []
    take_chunks(lambda: 10**6, lambda start, stop: tries.append(start))
    assert len(tries) < 120


@given(
    st.integers(-50, 50), st.integers(0, 10**18), st.integers(0, 10**18), st.sampled_from([1, -1])
)
def test_a_number_stops_exactly_at_a_threshold(goal, needed, spare, sign):
    accepted = [goal + sign * (needed + spare)]

    def move(value):
        if far_enough := sign * (value - goal) >= needed:
            accepted.append(value)
        return far_enough

    approach(accepted[0], goal, move)
    assert accepted[-1] == goal + sign * needed


@pytest.mark.parametrize(
    ("budget", "outcome", "tested"),
    [
        (ShrinkBudget(runs=3, candidates=50), False, 3),
        (ShrinkBudget(runs=3, candidates=7), None, 7),
        (ShrinkBudget(runs=50, candidates=50, bytes=5), False, 5),
    ],
)
def test_each_part_of_a_budget_ends_the_work(budget, outcome, tested):
    seen = []
    reduction = Reduction(b"start", lambda data: seen.append(data) or outcome, math.inf)
    with reduction.within(budget):
        for byte in range(100):
            reduction.attempt(bytes([byte]))
    assert (len(seen), reduction.best, reduction.timed_out) == (tested, b"start", False)


def test_no_input_is_tested_twice():
    seen = []
    reduction = Reduction(b"start", lambda data: seen.append(data) or data == b"b", math.inf)
    with reduction.within(ShrinkBudget(10, 10)):
        outcomes = [reduction.attempt(data) for data in (b"a", b"b", b"a", b"b")]
    assert (outcomes, seen, reduction.best) == ([False, True] * 2, [b"a", b"b"], b"b")


def test_nothing_is_tested_after_the_deadline():
    reduction = Reduction(b"start", lambda data: True, -math.inf)
    with reduction.within(ShrinkBudget(10, 10)):
        reduction.attempt(b"a")
    assert (reduction.best, reduction.timed_out) == (b"start", True)
