"""A restored process against cold runs, on programs that depend on fresh state."""

import platform
import random
import signal
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from harness.execution.cold import ColdRunner
from harness.execution.server import Job, Refused
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.results.verdict import Verdict, verdict_of
from harness.settings.limits import MB, Limits

pytestmark = [
    pytest.mark.needs("c", "cpp"),
    pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 is restored"),
]

HERE = Path(__file__).parent
LIMITS = Limits(5, 128 * MB)
PROCESS = Job(b"process")

# One process can run all of these, in any order.
UNDONE = [
    *("statics", "thread_locals", "randomness 5", "library", "rounding 0", "rounding 1"),
    *("dense_global 9000", "dense_global 3000000", "read_global 4096", "read_global 8000000"),
    *("sparse_global 3", "sparse_global 100", "sparse_global 1000"),
    *("locals 9000", "locals 6000000", "recursion 10", "recursion 30000"),
    *("deep_exit 1000", "raw_exit 259", "heap 1", "heap 100", "heap 1000", "trimmed_heap 500"),
    *("blocks 200000", "blocks 1000000", "unread 1" + "x" * 9000, "all_input 1 and more"),
    *(
        "block_overrun 64",
        "all_input",
        "output 0",
        "output 1",
        "output 9000",
        "seeking 0",
        "seeking 20",
        "",
    ),
    *("reopened 0", "reopened 1", "missing_file", "closed", "files", "handlers 0", "handlers 1"),
]
# The process ends with each of these.
FATAL = [
    *("heap_overrun 8192", "global_overrun -100000", "own_stack_handler", "failed_assertion"),
    *("far_heap 50000000", "far_heap 50000000", "heap 12000"),
    *("dense_global 40000000", "output 600000", "unread 1" + "x" * 600_000),
]
LASTING = {
    "thread": "starts a thread",
    "limit": "changes its own limits",
    "timer": "uses signals",
    "mask": "uses signals",
    "folder": "system call",
    "append_mode": "system call",
    "command": "runs a command",
    "protection": "how its memory is mapped",
    "far_heap 500000000": "more heap",
}


@pytest.fixture
def state(program):
    return program("state.c", (HERE / "state.c").read_text())


def jobs_of(habits):
    return [Job(habit.encode()) for habit in habits]


def with_small_stack(plan):
    return replace(plan, environment=replace(plan.environment, own_stack_bytes=MB))


def seen(runs):
    return [(run.status, run.stdout) for run in runs]


def seen_cold(program, jobs, limits=LIMITS):
    with closing(ColdRunner(program.command(limits), program.environment, limits)) as runner:
        runs = {job: runner.run(job) for job in dict.fromkeys(jobs)}
    return seen(runs[job] for job in jobs)


@pytest.mark.parametrize("setting", ["static", "dynamic", "sandbox"])
def test_one_process_runs_each_habit_as_a_cold_run_does(setting, program, warm_runs, request):
    sandbox = request.getfixturevalue("sandbox") if setting == "sandbox" else None
    state = program("state.c", (HERE / "state.c").read_text(), sandbox)
    if setting == "dynamic":
        state = replace(state, values={**state.values, "static": []})
    jobs = jobs_of(UNDONE * 2 + sorted(UNDONE * 2) + random.Random(1).choices(UNDONE, k=200))
    first, *runs, last = warm_runs(state, [PROCESS, *jobs, PROCESS], LIMITS)
    assert seen(runs) == seen_cold(state, jobs)
    assert first.stdout == last.stdout


def test_forks_are_told_apart_from_a_restored_process(state, runs_of):
    first, last = runs_of(plan_for(state, LIMITS).fallback, [PROCESS] * 2, LIMITS)
    assert first.stdout != last.stdout


def test_a_small_stack_is_wiped_and_overflows(state, runs_of):
    plan = with_small_stack(plan_for(state, LIMITS))
    runs = runs_of(plan, jobs_of(["locals 900000"] * 2 + ["locals 1100000"]), LIMITS)
    assert seen(runs) == [(0, b"0"), (0, b"0"), (-signal.SIGSEGV, b"")]


def test_a_case_that_ends_the_process_is_as_cold_and_so_are_the_next(state, warm_runs):
    around = ["heap 1000", "output 9000", "statics", "files"]
    jobs = jobs_of([habit for fatal in FATAL for habit in (*around, fatal)] + FATAL[:2] * 3)
    runs = warm_runs(state, jobs, LIMITS)
    assert seen(runs) == seen_cold(state, jobs)
    assert [run.status for run in runs[-2:]] == [-signal.SIGSEGV] * 2


@pytest.mark.parametrize("habit", LASTING)
def test_what_cannot_be_undone_drops_the_program_to_the_fork_server(habit, state, runs_of):
    plan, jobs = plan_for(state, LIMITS), jobs_of([habit] * 2)
    with pytest.raises(Refused, match=LASTING[habit]):
        runs_of(plan, jobs, LIMITS)
    assert seen(runs_of(plan.fallback, jobs, LIMITS)) == seen_cold(state, jobs)


def test_a_rare_case_that_cannot_be_undone_is_forked_without_a_word(state, warm_runs):
    jobs = jobs_of([each for habit in LASTING for each in ["statics"] * 20 + [habit] * 2])
    *runs, _, first, last = warm_runs(state, [*jobs, *[PROCESS] * 3], LIMITS)
    assert seen(runs) == seen_cold(state, jobs)
    assert first.stdout == last.stdout


def test_the_cpu_clock_and_the_time_limit_start_again_with_each_case(state, warm_runs):
    limits = Limits(0.1, 128 * MB, own_wall_seconds=30)
    first, *runs, last = warm_runs(state, [PROCESS, *jobs_of(["spin"] * 8), PROCESS], limits)
    assert [(verdict_of(run, limits), run.stdout) for run in runs] == [(Verdict.AC, b"1")] * 8
    assert all(run.cpu_seconds > 0.02 for run in runs)
    assert first.stdout == last.stdout


def test_memory_that_earlier_cases_used_does_not_count_against_a_case(state, warm_runs):
    limits = Limits(5, 16 * MB)
    habits = ["dense_global 10000000", "heap 3300", "locals 10000000", "dense_global 20000000"]
    verdicts = [verdict_of(run, limits) for run in warm_runs(state, jobs_of(habits), limits)]
    assert verdicts == [Verdict.AC] * 3 + [Verdict.MLE]


def test_a_lower_memory_limit_holds_after_a_larger_case(state):
    lower = Limits(5, 8 * MB)
    with closing(WarmRunner(plan_for(state, LIMITS), LIMITS)) as runner:
        runner.run(jobs_of(["dense_global 20000000"]))
        (run,) = runner.run(jobs_of(["dense_global 10000000"]), lower)
    assert verdict_of(run, lower) is Verdict.MLE


def test_seeds_from_the_cpu_clock_and_the_process_id_still_vary(state, warm_runs):
    assert len({run.stdout for run in warm_runs(state, jobs_of(["seed_from_clock"] * 500))}) > 200
    with pytest.raises(Refused, match="process id"):
        warm_runs(state, jobs_of(["seed_from_pid"]))


def test_a_generator_in_cpp_keeps_its_own_sources_of_chance(program, warm_runs):
    source = r"""
        #include <chrono>
        #include <fstream>
        #include <iostream>
        #include <random>
        int main(int, char **argv) {
            std::ios::sync_with_stdio(false);
            std::string word;
            std::ifstream(argv[1]) >> word;
            try { throw word; } catch (const std::string &thrown) { std::cout << thrown << ' '; }
            std::random_device device, from_file("/dev/urandom");
            std::cout << device() << device() << ' ' << from_file() << from_file() << ' '
                      << std::chrono::steady_clock::now().time_since_epoch().count();
        }"""
    paths = [HERE / "state.c", HERE / "state.rs"] * 10
    runs = warm_runs(program("chance.cpp", source), [Job(b"", (str(path),)) for path in paths])
    words, *seeds = zip(*(run.stdout.split() for run in runs), strict=True)
    assert words == (b"/*", b"//") * 10
    assert [len(set(column)) for column in seeds] == [20] * 3


def test_an_abort_that_would_not_come_again_is_reported(program, warm_runs, tmp_path):
    source = r"""
        #include <fcntl.h>
        #include <stdlib.h>
        int main(int argc, char **argv) {
            if (open(argv[1], O_CREAT | O_EXCL, 0600) >= 0) abort();
        }"""
    runs = warm_runs(program("once.c", source), [Job(b"", (str(tmp_path / "mark"),))] * 2)
    assert [run.status for run in runs] == [-signal.SIGABRT, 0]


def test_a_huge_initialised_array_is_left_to_the_fork_server(program, warm_runs):
    built = program("data.c", "int cells[1 << 20] = {1}; int main(void) { return !cells[0]++; }")
    with pytest.raises(Refused, match="initialised global data"):
        warm_runs(built, [Job(b"")])


def test_a_sanitized_program_is_known_to_need_the_fork_server(program):
    plan = plan_for(program("empty.c", "int main(void) {}", sanitize=True), LIMITS)
    assert (plan.fallback, plan.why_slower) == (None, "it is built with a sanitizer")


@pytest.mark.needs("rust")
def test_rust_is_restored_or_forked_and_runs_as_it_does_cold(program, sandbox, runs_of):
    state = program("state.rs", (HERE / "state.rs").read_text(), sandbox)
    plan = plan_for(state, LIMITS, 1)

    def jobs(*habits):
        return [Job(habit.encode(), (f"for {habit}",)) for habit in habits]

    undone = jobs("one\nunread\n", "exit", "panic", "recurse", "two") * 2
    first, *runs, last = runs_of(plan, [*jobs("process"), *undone, *jobs("process")], LIMITS)
    assert seen(runs) == seen_cold(state, undone)
    assert first.stdout == last.stdout
    assert len({run.stdout for run in runs_of(plan, jobs("hash") * 5, LIMITS)}) == 5
    for server in (plan, plan.fallback):
        (overflow,) = runs_of(with_small_stack(server), jobs("overflow"), LIMITS)
        assert overflow.status == -signal.SIGABRT
    with pytest.raises(Refused, match="thread"):
        runs_of(plan, jobs("thread"), LIMITS)
    every = [*undone, *jobs("thread", "command")]
    assert seen(runs_of(plan.fallback, every, LIMITS)) == seen_cold(state, every)
