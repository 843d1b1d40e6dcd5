"""The reference here is too slow by decree, so that nothing depends on the clock."""

import random

import pytest

from harness.errors import PartTooSlow, ProblemFault
from harness.judging.jury.pace import Pace, TooLarge
from harness.judging.jury.paced_reference import PacedSolver, Question
from harness.judging.parts.solvers import Answer


class Reference:
    def __init__(self, fault, fails):
        self.fault, self.fails, self.faults = fault, fails, 0

    def __call__(self, inputs, cold):
        raise self.fault("with the evidence")

    def within(self, inputs, seconds, deadline):
        for input in inputs:
            fails = self.fails(*map(int, input.split()))
            self.faults += fails
            yield self.fault("no") if fails else Answer(b"ok", 0)


def questions(pairs):
    return [Question(b"%d %d" % (n, a), {"n": n, "a": a}) for n, a in pairs]


@pytest.mark.parametrize(
    "slow",
    [lambda n, a: n > 20, lambda n, a: a > 10**6, lambda n, a: n * a > 10**7],
    ids=["by count", "by value", "by both"],
)
def test_few_timeouts_find_the_size_that_a_reference_can_answer(slow):
    dice, reference = random.Random(1), Reference(PartTooSlow, slow)
    pairs = [(1, 1)] + [
        (int(2 ** dice.uniform(0, 10)), int(2 ** dice.uniform(0, 30))) for _ in range(3000)
    ]
    answers = PacedSolver(reference, ["n"])(questions(pairs), 0.1)
    possible = sum(not slow(*pair) for pair in pairs)
    assert reference.faults < 40
    assert answers.count(b"ok") > 0.6 * possible


def test_a_crash_is_excused_only_on_a_case_larger_than_all_that_were_answered():
    solve = PacedSolver(Reference(ProblemFault, lambda n, a: n in (3, 1000)), ["n"])
    assert solve(questions([(9, 9), (1000, 1)]), 0.1) == [b"ok", None]
    with pytest.raises(ProblemFault, match="evidence"):
        solve(questions([(3, 1)]), 0.1)


def by_length(pairs):
    return [Question(input, {"bytes": len(input)}) for input, _ in questions(pairs)]


def test_with_no_spec_a_hang_on_a_short_input_does_not_cost_the_longer_ones_their_answers():
    dice = random.Random(1)
    pairs = [(1, 1)] + [(dice.randint(1, 12), dice.randint(1, 10**6)) for _ in range(1000)]
    answers = PacedSolver(Reference(PartTooSlow, lambda n, a: n == 1), None)(by_length(pairs), 3)
    assert answers == [None if n == 1 else b"ok" for n, _ in pairs]


def test_with_no_spec_long_inputs_that_are_all_slow_are_soon_spared():
    reference = Reference(PartTooSlow, lambda n, a: a > 1)
    answers = PacedSolver(reference, None)(by_length([(1, 1), (1, 10**30)] * 500), 3)
    assert (answers, reference.faults < 10) == ([b"ok", None] * 500, True)


def test_a_reference_that_is_slow_on_a_small_case_is_still_tried_with_more_patience():
    solve = PacedSolver(Reference(PartTooSlow, lambda n, a: n == 3), ["n"])
    assert solve(questions([(1, 1), *[(3, 1)] * 50]), 0.1) == [b"ok", *[None] * 50]
    large = Question(b"9" * 1000 + b" 1", {"n": 9000, "a": 1})
    assert solve([large], 3) == [b"ok"]


def test_lessons_that_are_collected_apart_change_no_answer_and_add_up_in_any_order():
    pairs = [(1, 1), (500, 1), (600, 1), (2, 70), (3, 5)]
    solve = PacedSolver(reference := Reference(PartTooSlow, lambda n, a: n > 99), ["n"])
    solve.lessons = Pace()
    assert solve(questions(pairs), 0.1) == [b"ok", None, None, b"ok", b"ok"]
    assert (solve.pace, reference.faults) == (Pace(), 2)
    assert solve.lessons.answered == {"n": 3, "a": 70}
    other = Pace({"n": 9, "a": 2}, (TooLarge({"n": 40, "a": 1}, 0.1),))
    first, second = (sum(each, Pace()) for each in ([solve.lessons, other], [other, solve.lessons]))
    assert sorted(map(str, first.edges(0.1, ["n"]))) == sorted(map(str, second.edges(0.1, ["n"])))


def test_a_reference_that_cannot_do_large_values_is_tried_on_them_only_once():
    solve = PacedSolver(reference := Reference(PartTooSlow, lambda n, a: a > 100), ["n"])
    solve(questions([(9, 9)]), 0.1)
    answers = [solve.try_large_values(each) for each in questions([(6, 10**9), (6, 10**8), (6, 7)])]
    assert (answers, reference.faults) == ([None, None, Answer(b"ok", 0)], 1)
