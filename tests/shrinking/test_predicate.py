import pytest

from harness.results.verdict import Verdict
from harness.settings.limits import MB, Limits
from harness.stress.predicate import FailurePredicate

SOLUTION = """
import sys, time
what, amount = input().split()
while what == "spin" and time.process_time() < float(amount):
    pass
if what == "sleep":
    time.sleep(float(amount))
if what == "flood":
    print(" " * int(amount))
if what == "exit":
    sys.exit(int(amount))
print("no" if amount == "no" else "ok")
"""


def unused_generator(rng):
    return ""


@pytest.fixture
def predicate_after(evaluator_of):
    """predicate_after(input, its verdict, limits) asks whether other inputs fail like that one."""

    def predicate_after(input, verdict, limits, **parts):
        evaluator = evaluator_of(SOLUTION, unused_generator, limits=limits, **parts)
        (failure,) = evaluator.quick([evaluator.case_for(input)])
        assert failure.verdict is verdict
        return FailurePredicate(evaluator, failure, usual_seconds=0.005)

    return predicate_after


def test_a_far_lower_limit_stands_in_for_the_time_limit(predicate_after):
    fails_on = predicate_after(b"spin 99", Verdict.TLE, Limits(0.6, 256 * MB, own_wall_seconds=30))
    outcomes = [fails_on(input) for input in (b"spin 0.4", b"spin 0", b"spin 0.3")]
    assert outcomes == [True, False, True]
    assert [case.input for case in fails_on.trail] == [b"spin 0.4\n", b"spin 0.3\n"]


def test_a_program_that_sleeps_gets_a_lower_wall_limit_too(predicate_after):
    fails_on = predicate_after(b"sleep 99", Verdict.TLE, Limits(0.5, 256 * MB))
    assert fails_on(b"sleep 0.5")


def test_a_megabyte_stands_in_for_the_output_limit(predicate_after):
    fails_on = predicate_after(b"flood %d" % (9 * MB), Verdict.OLE, Limits(5, 256 * MB, 8 * MB))
    assert fails_on(b"flood %d" % (2 * MB))
    assert fails_on(b"flood %d" % (MB // 2)) is False


def test_only_the_same_kind_of_failure_counts(predicate_after):
    fails_on = predicate_after(b"exit 3", Verdict.RE, Limits(5, 256 * MB))
    inputs = (b"exit 03", b"exit 4", b"say no", b"spin 99", b"exit 003")
    assert [fails_on(input) for input in inputs] == [True, False, False, False, True]
    assert [case.input for case in fails_on.trail] == [b"exit 003\n"]


def test_an_input_that_the_problem_cannot_take_proves_nothing(predicate_after):
    fails_on = predicate_after(
        b"say no",
        Verdict.WA,
        Limits(5, 256 * MB),
        validator="exit('illegal' in input())",
        reference=lambda text: {"say no": "ok", "illegal no": "ok"}[text.strip()],
    )
    assert [fails_on(b"illegal no"), fails_on(b"unforeseen no")] == [None, None]
    assert fails_on.trail == []
