import pytest

from harness.limits import MB, Limits
from harness.shrink.suspect import Suspect
from harness.verdict import Verdict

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
def suspect_after(bench_of):
    """suspect_after(input, its verdict, limits) asks whether other inputs fail like that one."""

    def suspect_after(input, verdict, limits, **parts):
        bench = bench_of(SOLUTION, unused_generator, limits=limits, **parts)
        (failure,) = bench.quick([bench.case_for(input)])
        assert failure.verdict is verdict
        return Suspect(bench, failure, usual_seconds=0.005)

    return suspect_after


def test_a_far_lower_limit_stands_in_for_the_time_limit(suspect_after):
    suspect = suspect_after(b"spin 99", Verdict.TLE, Limits(0.6, 256 * MB, own_wall_seconds=30))
    outcomes = [suspect.fails_on(input) for input in (b"spin 0.4", b"spin 0", b"spin 0.3")]
    assert outcomes == [True, False, True]
    assert [case.input for case in suspect.trail] == [b"spin 0.4\n", b"spin 0.3\n"]


def test_a_program_that_sleeps_gets_a_lower_wall_limit_too(suspect_after):
    suspect = suspect_after(b"sleep 99", Verdict.TLE, Limits(0.5, 256 * MB))
    assert suspect.fails_on(b"sleep 0.5")


def test_a_megabyte_stands_in_for_the_output_limit(suspect_after):
    suspect = suspect_after(b"flood %d" % (9 * MB), Verdict.OLE, Limits(5, 256 * MB, 8 * MB))
    assert suspect.fails_on(b"flood %d" % (2 * MB))
    assert suspect.fails_on(b"flood %d" % (MB // 2)) is False


def test_only_the_same_kind_of_failure_counts(suspect_after):
    suspect = suspect_after(b"exit 3", Verdict.RE, Limits(5, 256 * MB))
    inputs = (b"exit 03", b"exit 4", b"say no", b"spin 99", b"exit 003")
    assert [suspect.fails_on(input) for input in inputs] == [True, False, False, False, True]
    assert [case.input for case in suspect.trail] == [b"exit 003\n"]


def test_an_input_that_the_problem_cannot_take_proves_nothing(suspect_after):
    suspect = suspect_after(
        b"say no",
        Verdict.WA,
        Limits(5, 256 * MB),
        validator="exit('illegal' in input())",
        reference=lambda text: {"say no": "ok", "illegal no": "ok"}[text],
    )
    assert [suspect.fails_on(b"illegal no"), suspect.fails_on(b"unforeseen no")] == [None, None]
    assert suspect.trail == []
