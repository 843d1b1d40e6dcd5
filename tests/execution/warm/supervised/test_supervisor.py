"""What holds for both guests: the limits, the measuring and the size of a case."""

import pytest

from harness.execution.server import Job
from harness.limits import MB, Limits
from harness.verdict import Verdict, verdict_of

JAVA = pytest.param("java/Habits.java", marks=pytest.mark.needs("java"))
NODE = pytest.param("node/habits.js", marks=pytest.mark.needs("javascript"))
both = pytest.mark.parametrize("name", [JAVA, NODE])


@both
def test_a_case_that_hits_a_limit_ends_its_batch_and_spares_the_next(twins, name):
    limits = Limits(10, 160 * MB, output_bytes=MB)
    pair = twins(name, limits)
    echo = Job(b"alive", ("echo",))
    for habit, seconds, verdicts in [
        ("spin", 0.3, {Verdict.TLE}),
        ("flood", 10, {Verdict.OLE}),
        # Warm runs keep no error output, which is all that tells an OutOfMemoryError apart.
        ("hog", 10, {Verdict.MLE, Verdict.RE}),
    ]:
        tight = limits.with_time(seconds)
        before, run, after = pair.run([echo, Job(b"", (habit,)), echo], tight)
        assert verdict_of(run, tight) in verdicts
        assert before.stdout == after.stdout == b"alive"


@both
def test_20_mb_pass_in_and_out_and_leave_nothing_behind(twins, name):
    big = b"0123456789abcdef" * (20 * MB // 16)
    runs = twins(name).run([Job(data, ("echo",)) for data in (big, big[::-1], b"small", b"")])
    assert [hash(run.stdout) for run in runs] == list(map(hash, (big, big[::-1], b"small", b"")))


@both
def test_each_case_is_charged_for_its_own_work(twins, name):
    sizes = [1, 1, 50_000_000, 1, 1]
    runs = twins(name).run([Job(b"%d 0" % size, ("work",)) for size in sizes])
    assert runs[2].cpu_seconds > 5 * runs[4].cpu_seconds > 0


@both
def test_unseeded_randomness_differs_from_case_to_case(twins, name):
    runs = twins(name).run([Job(b"", ("random",))] * 20)
    assert len({run.stdout for run in runs}) == 20


@both
def test_a_file_that_an_argument_names_is_read_afresh(twins, write, name):
    pair = twins(name)
    for text in (b"first", b"second"):
        assert pair.run_habit(str(write("답 1.txt", text))).stdout == text


@both
def test_it_runs_warm_in_the_sandbox(twins, sandbox, write, name):
    secret = str(write("answer.txt", "5\n"))
    twins(name, sandbox=sandbox).assert_endings(
        {"echo": (0, "2 3\n"), "leaves a file": (0, "5\n"), secret: (1, "")}
    )


@pytest.mark.needs("javascript")
def test_memory_that_earlier_cases_left_is_not_held_against_a_case(twins):
    limits = Limits(10, 128 * MB)
    runs = twins("node/habits.js", limits).run([Job(b"2 3", ("hoards",))] * 6)
    assert {(verdict_of(run, limits), run.stdout) for run in runs} == {(Verdict.AC, b"5\n")}


@pytest.mark.parametrize(
    "name", [pytest.param("java/Threads.java", marks=pytest.mark.needs("java")), NODE]
)
def test_a_sleeper_times_out(twins, name):
    assert twins(name).run_habit("sleep", limits=Limits(0.2, 512 * MB)).timed_out
