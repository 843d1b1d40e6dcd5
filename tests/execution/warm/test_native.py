import os
import signal
from contextlib import closing

import pytest

from harness.execution.server import Job, Refused
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.results.verdict import Verdict, verdict_of
from harness.settings.limits import MB, Limits

pytestmark = pytest.mark.needs("c", "cpp")

LIMITS = Limits(5, 256 * MB)
SUMS = {b"1 2\n": b"3\n", b"40 2": b"42\n", b"-7\r\n7\r\n": b"0\n"}
C_HEADERS = "".join(
    f"#include <{name}.h>\n"
    for name in ("fcntl", "signal", "stdio", "stdlib", "string", "sys/mman", "sys/stat", "unistd")
)

# Each prints the sum of two numbers.
STYLES = {
    "constructor.c": r"""
        int a, b;
        __attribute__((constructor(101))) void first(void) { scanf("%d %d", &a, &b); }
        __attribute__((destructor)) void last(void) { printf("%d\n", a + b); }
        int main(void) {}""",
    "mapped.c": r"""
        int main(void) {
            struct stat info;
            fstat(0, &info);
            char *text = mmap(0, info.st_size, PROT_READ, MAP_PRIVATE, 0, 0), line[20];
            long a = strtol(text, &text, 10), b = strtol(text, &text, 10);
            write(1, line, sprintf(line, "%ld\n", a + b));
            _exit(0);
        }""",
    "reopened.c": r"""
        int a, b;
        void show(void) { printf("%d\n", a + b); }
        int main(void) {
            freopen("/dev/stdin", "r", stdin);
            freopen("/dev/stdout", "w", stdout);
            scanf("%d %d", &a, &b);
            fputs("debugging\n", stderr);
            system("exit 1");
            atexit(show);
            exit(0);
        }""",
    "deep.c": r"""
        int down(int n) { volatile int rest = n ? down(n - 1) : 0; return rest; }
        int main(void) {
            volatile int local[5000000];
            scanf("%d %d", local, local + 4999999);
            printf("%d\n", local[0] + local[4999999] + down(1000000));
        }""",
    "own_names.cpp": r"""
        extern "C" int scanf(const char *, ...), printf(const char *, ...);
        int read, write, kill, poll, time, wait4, dup, pipe[2], link[2];
        int main() { scanf("%d %d", &read, &write); printf("%d\n", read + write + kill); }""",
    "streams.cpp": r"""
        #include <iostream>
        #include <thread>
        struct Fast { Fast() { std::ios::sync_with_stdio(false); std::cin.tie(nullptr); } } fast;
        int next() { int n; std::cin >> n; return n; }
        int a = next(), total;
        int main() {
            std::thread([] { total += a + next(); }).join();
            std::cout << total << '\n';
        }""",
}
NEED_A_FORK = ("reopened.c", "streams.cpp")

# Its input is a letter that says what to do.
ACTOR = r"""
    int runs;
    int main(int argc, char **argv) {
        static char block[1 << 16];
        switch (getchar()) {
        case 'e': puts("answer"); return 3;
        case 'a': puts("answer"); fflush(stdout); abort();
        case 'n': return *(volatile int *)0;
        case 'l': signal(SIGTERM, SIG_IGN); for (;;);
        case 's': sleep(30);
        case 'm': for (int i = 0; i < 150000; i++) *(volatile char *)malloc(4096) = 1; return 0;
        case 'o': for (int i = 0; i < 3200; i++) fwrite(block, 1, sizeof block, stdout); return 0;
        case 'k': { volatile char big[argc * 300 << 20]; big[0] = 1; return big[0] - 1; }
        case 'c': for (size_t n; (n = fread(block, 1, sizeof block, stdin));) write(1, block, n);
                  return 0;
        case 'v': for (int i = 1; i <= argc; i++) puts(argv[i] ? argv[i] : "end"); return 0;
        case 'x': {
            int child = fork();
            if (child == 0) { setsid(); sleep(30); _exit(0); }
            FILE *note = fopen(argv[1], "w");
            fprintf(note, "%d", child);
            fclose(note);
            if (getchar() == '+') sleep(30);
            return 0;
        }
        case 'f': {
            sigset_t blocked;
            sigprocmask(SIG_BLOCK, NULL, &blocked);
            int others = 0;
            for (int file = 3; file < 64; file++) others += fcntl(file, F_GETFD) != -1;
            printf("%d %d %d %d", runs++, others, sigismember(&blocked, SIGCHLD), rand());
            printf(" %d %d", mkdir("folder", 0700), fcntl(1, F_GETFL) & O_APPEND);
            printf(" %d\n", creat("folder/file", 0600));
            fcntl(1, F_SETFL, O_APPEND);
            system("nproc");
        }
        }
    }"""


@pytest.fixture(params=["restored", "forked"])
def plan_of(request):
    """plan_of(program, limits, argument_count) is the plan of each of the two servers in turn."""

    def plan_of(program, limits, argument_count=0):
        plan = plan_for(program, limits, argument_count)
        return plan.fallback or plan if request.param == "forked" else plan

    return plan_of


@pytest.fixture
def warm_runs(plan_of, runs_of):
    """As in conftest.py, but from each server, and with a drop to the next after a refusal."""

    def warm_runs(program, jobs, limits=LIMITS):
        plan = plan_of(program, limits, len(jobs[0].arguments))
        try:
            return runs_of(plan, jobs, limits)
        except Refused:
            if plan.fallback is None:
                raise
            return runs_of(plan.fallback, jobs, limits)

    return warm_runs


@pytest.fixture
def actor(program):
    return program("actor.c", C_HEADERS + ACTOR)


@pytest.mark.parametrize("name", STYLES)
def test_each_style_stays_warm(program, name, plan_of, runs_of):
    plan = plan_of(program(name, C_HEADERS * name.endswith(".c") + STYLES[name]), LIMITS)
    if name in NEED_A_FORK:
        plan = plan.fallback or plan
    runs = runs_of(plan, [Job(data) for data in SUMS])
    assert [(run.status, run.stdout) for run in runs] == [(0, total) for total in SUMS.values()]


def test_it_works_in_the_sandbox(program, sandbox, warm_runs):
    built = program("reopened.c", C_HEADERS + STYLES["reopened.c"], sandbox)
    assert [run.stdout for run in warm_runs(built, [Job(data) for data in SUMS])] == [
        *SUMS.values()
    ]


@pytest.mark.parametrize(
    ("action", "status"),
    [(b"e", 3), (b"a", -signal.SIGABRT), (b"n", -signal.SIGSEGV), (b"k", -signal.SIGSEGV)],
    ids=["exit code", "abort", "null pointer", "stack overflow"],
)
def test_a_crash_is_as_in_a_cold_run_and_the_batch_goes_on(
    actor, action, status, warm_runs, cold_run
):
    crashed, following = warm_runs(actor, [Job(action), Job(b"cnext")])
    assert (crashed.status, crashed.stdout) == (status, cold_run(actor, Job(action)).stdout)
    assert cold_run(actor, Job(action)).status == status
    assert following.stdout == b"next"


@pytest.mark.parametrize(
    ("action", "limits", "verdict"),
    [
        (b"l", Limits(0.1, 64 * MB, MB), Verdict.TLE),
        (b"s", Limits(0.1, 64 * MB, MB), Verdict.TLE),
        (b"m", Limits(5, 64 * MB, MB), Verdict.MLE),
        (b"o", Limits(5, 64 * MB, MB), Verdict.OLE),
    ],
    ids=["loop", "sleep", "memory", "output"],
)
def test_the_limits_of_a_request_stop_a_case_and_end_the_reply(
    actor, action, limits, verdict, plan_of
):
    with closing(WarmRunner(plan_of(actor, LIMITS), LIMITS)) as runner:
        (run,) = runner.run([Job(action), Job(b"")], limits)
        assert verdict_of(run, limits) is verdict
        assert run.status < 0
        assert len(run.stdout) < MB
        assert runner.run([Job(b"cnext")])[0].stdout == b"next"


def test_each_case_finds_the_state_of_a_cold_run(actor, warm_runs, cold_run):
    outputs = {run.stdout for run in warm_runs(actor, [Job(b"f")] * 3)}
    assert outputs == {cold_run(actor, Job(b"f")).stdout}


@pytest.mark.parametrize("action", [b"x", b"x+"], ids=["left behind", "beside the case"])
def test_a_lasting_child_is_refused_and_ended(actor, action, tmp_path, warm_runs):
    note = tmp_path / "child"
    with pytest.raises(Refused, match="other processes"):
        warm_runs(actor, [Job(action, (str(note),))])
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)


def test_each_case_has_its_own_arguments(actor, warm_runs):
    runs = warm_runs(actor, [Job(b"v", ("123456789", "뱀 사다리")), Job(b"v", ("", "7"))])
    assert [run.stdout.decode() for run in runs] == ["123456789\n뱀 사다리\nend\n", "\n7\nend\n"]


def test_large_cases_pass_through_and_do_not_count_for_the_next(actor, warm_runs):
    data = os.urandom(20 * MB)
    runs = warm_runs(actor, [Job(b"csmall"), Job(b"c" + data), Job(b"c" + data[:MB]), Job(b"c")])
    assert [run.stdout for run in runs] == [b"small", data, data[:MB], b""]
    assert 0 < max(run.peak_bytes for run in runs) < 10 * MB


def test_an_input_may_be_larger_than_the_output_limit(actor, warm_runs):
    (run,) = warm_runs(actor, [Job(b"e" * 2 * MB)], Limits(5, 64 * MB, MB))
    assert run.stdout == b"answer\n"


def test_cpu_time_is_finer_than_the_clock_tick(actor, warm_runs):
    times = [run.cpu_seconds for run in warm_runs(actor, [Job(b"")] * 5)]
    assert all(times)
    assert any(round(time * 1e6) % 1000 for time in times)


def test_the_server_puts_no_data_between_the_program_and_the_c_library(
    program, warm_runs, cold_run
):
    source = r"""
        #include <stdio.h>
        int cells[4] = {1};
        int main(void) { printf("%td", (char *)stdout - (char *)cells); }"""
    built = program("layout.c", source)
    if not built.values["static"]:
        pytest.skip("without static libraries, the distance to the C library is random")
    assert warm_runs(built, [Job(b"")])[0].stdout == cold_run(built, Job(b"")).stdout != b""


def test_an_uninitialised_array_holds_garbage_where_it_does_cold(program, warm_runs, cold_run):
    source = r"""
        #include <stdio.h>
        int main(void) {
            volatile long cells[1 << 16];
            int near = 0, far = 0;
            for (int i = 0; i < 1 << 16; i++) *(i > 60000 ? &near : &far) += cells[i] != 0;
            printf("%d %d", near, far);
        }"""
    built = program("garbage.c", source)
    cold_near, cold_far = map(int, cold_run(built, Job(b"")).stdout.split())
    for run in warm_runs(built, [Job(b"")] * 2):
        near, far = map(int, run.stdout.split())
        assert abs(near - cold_near) <= 8  # The server's outermost frame takes a few words.
        assert far == cold_far


def test_a_sanitized_build_with_strict_flags_stays_warm_and_still_objects(program, warm_runs):
    source = r"""
        #include <stdio.h>
        int cells[CELLS];
        int main(void) { int *volatile at = cells; return at[getchar() - '0']; }"""
    flags = ("-DCELLS=4", "-Werror", "-pedantic", "-std=c99")
    built = program("overflow.c", source, sanitize=True, flags=flags)
    runs = warm_runs(built, [Job(b"3"), Job(b"4"), Job(b"0")], built.allowed(LIMITS))
    assert [run.status for run in runs] == [0, 1, 0]
