"""What holds for both guests: the limits, the measuring and the size of a case."""

from contextlib import closing

import pytest

from harness.execution.server import Job
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.results.verdict import Verdict, verdict_of
from harness.settings.limits import MB, Limits

JAVA = pytest.param("java/Habits.java", marks=pytest.mark.needs("java"))
NODE = pytest.param("node/habits.js", marks=pytest.mark.needs("javascript"))
both = pytest.mark.parametrize("name", [JAVA, NODE])


@both
@pytest.mark.parametrize(
    ("habit", "seconds", "verdicts"),
    [
        ("spin", 0.3, {Verdict.TLE}),
        ("flood", 10, {Verdict.OLE}),
        # Warm runs keep no error output, which is all that tells an OutOfMemoryError apart.
        ("hog", 10, {Verdict.MLE, Verdict.RE}),
    ],
)
def test_a_case_that_hits_a_limit_spares_its_neighbours(zoo, name, habit, seconds, verdicts):
    ample = Limits(30, 160 * MB, output_bytes=MB)
    limits, echo = ample.with_time(seconds), Job(b"alive", ("echo",))
    with closing(WarmRunner(plan_for(zoo(name), ample, 1), ample)) as runner:
        (before,) = runner.run([echo])
        (run,) = runner.run([Job(b"", (habit,))], limits)
        (after,) = runner.run([echo])
    assert verdict_of(run, limits) in verdicts
    assert before.stdout == after.stdout == b"alive"


@both
def test_20_mb_pass_in_and_out_and_leave_nothing_behind(zoo, warm_runs, name):
    big = b"0123456789abcdef" * (20 * MB // 16)
    runs = warm_runs(zoo(name), [Job(data, ("echo",)) for data in (big, big[::-1], b"small", b"")])
    assert [hash(run.stdout) for run in runs] == list(map(hash, (big, big[::-1], b"small", b"")))


@both
def test_each_case_is_charged_for_its_own_work(zoo, warm_runs, name):
    sizes = [50_000_000, *[1] * 30]
    runs = warm_runs(zoo(name), [Job(b"%d 0" % size, ("work",)) for size in sizes])
    # The cheapest of many, as any one may also pay for the compiler or the collector.
    assert runs[0].cpu_seconds > 5 * min(run.cpu_seconds for run in runs) > 0


@both
def test_unseeded_randomness_differs_from_case_to_case(zoo, warm_runs, name):
    runs = warm_runs(zoo(name), [Job(b"", ("random",))] * 20)
    assert len({run.stdout for run in runs}) == 20


@both
def test_each_case_gets_its_own_argument(zoo, warm_runs, write, name):
    texts = ["first", "second"]
    jobs = [Job(b"", (str(write(f"답 {text}.txt", text)),)) for text in texts]
    assert [run.stdout.decode() for run in warm_runs(zoo(name), jobs)] == texts


@both
def test_it_runs_warm_in_the_sandbox(zoo, assert_endings, sandbox, write, name):
    secret = str(write("answer.txt", "5\n"))
    expected = {"echo": (0, "2 3\n"), "leaves a file": (0, "5\n"), secret: (1, "")}
    assert_endings(zoo(name, sandbox), expected)


@pytest.mark.needs("javascript")
def test_memory_that_earlier_cases_left_is_not_held_against_a_case(zoo, warm_runs):
    limits = Limits(10, 128 * MB)
    runs = warm_runs(zoo("node/habits.js"), [Job(b"2 3", ("hoards",))] * 6, limits)
    assert {(verdict_of(run, limits), run.stdout) for run in runs} == {(Verdict.AC, b"5\n")}


@pytest.mark.parametrize(
    "name", [pytest.param("java/Threads.java", marks=pytest.mark.needs("java")), NODE]
)
def test_a_sleeper_times_out(zoo, warm_runs, name):
    (run,) = warm_runs(zoo(name), [Job(b"", ("sleep",))], Limits(0.2, 256 * MB))
    assert run.timed_out
