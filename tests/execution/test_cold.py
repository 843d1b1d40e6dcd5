"""The launcher's facts and its cleaning up, with Linux's calls and with plain POSIX ones."""

import uuid
from contextlib import closing

import pytest

from harness.execution.cold import ColdRunner
from harness.execution.server import Job, Refused, RunEnvironment
from harness.settings.limits import MB, Limits


@pytest.fixture(params=["linux", "posix"], autouse=True)
def system(request, monkeypatch):
    monkeypatch.setenv("OJSTRESS_PORTABLE", "1" if request.param == "posix" else "")
    return request.param


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "import time; time.sleep(30)",
        "from signal import *\nfor s in SIGTERM, SIGXCPU, SIGALRM: signal(s, SIG_IGN)\nwhile 1: 1",
        "import os, time; os.close(1); os.close(2); time.sleep(30)",
    ],
)
def test_a_program_that_never_ends_is_stopped(program, run_cold, code):
    verdict, run = run_cold(program("a.py", code), seconds=0.2, allowance=False)
    assert (verdict, run.timed_out) == ("TLE", True)


def test_peak_memory_is_the_programs_own(program, run_cold):
    ballast = b"x" * (200 * MB)
    built = program("a.py", "block = b'x' * (int(input()) << 20)")
    small, large = (run_cold(built, f"{size}\n")[1].peak_bytes / MB for size in (0, 100))
    assert small < 40 < len(ballast)
    assert 95 < large - small < 105


@pytest.mark.needs("c")
def test_a_tiny_program_stays_within_a_tiny_limit(program, run_cold, system):
    if system == "posix":
        pytest.skip("plain POSIX counts the launcher's own few megabytes")
    built = program("a.c", "int main(void) {}")
    assert run_cold(built, megabytes=4)[0] == "AC"


def test_a_program_that_cannot_start_gets_no_verdict(write, tmp_path):
    (script := write("sol", "#!/no/such/shell\n")).chmod(0o755)
    runner = ColdRunner([str(script)], RunEnvironment(tmp_path), Limits(5, 128 * MB))
    with closing(runner), pytest.raises(Refused):
        runner.run(Job(b""))


def test_a_hog_is_stopped_while_it_still_runs(program, run_cold):
    built = program("a.py", "import time; block = b'x' * (150 << 20); time.sleep(30)")
    verdict, run = run_cold(built, seconds=20, megabytes=32)
    assert (verdict, run.timed_out) == ("MLE", False)


def test_a_refused_allocation_is_mle_and_not_re(program, run_cold):
    assert run_cold(program("a.py", "bytearray(1 << 60)"))[0] == "MLE"


def test_cpu_time_leaves_out_sleep(program, run_cold):
    """However busy the machine is, one thread's CPU time and its sleep fit in its wall time."""
    code = "import time\nwhile time.process_time() < 0.2: pass\ntime.sleep(0.3)\n"
    run = run_cold(program("a.py", code), seconds=60)[1]
    assert 0.19 <= run.cpu_seconds <= run.wall_seconds - 0.29


@pytest.mark.parametrize("new_session", [False, True])
def test_no_child_outlives_the_run(program, run_cold, running, system, new_session):
    if new_session and system == "posix":
        pytest.skip("plain POSIX cannot follow a child into a new session")
    mark = uuid.uuid4().hex
    child = f"[sys.executable, '-c', 'import time; time.sleep(30)', '{mark}']"
    code = f"import subprocess, sys; subprocess.Popen({child}, start_new_session={new_session})"
    assert run_cold(program("a.py", code))[0] == "AC"
    assert not running(mark)


def test_a_childs_memory_counts(program, run_cold, system):
    if system == "posix":
        pytest.skip("plain POSIX sees only the children that are waited for")
    code = "import os, time\nif not os.fork(): block = b'x' * (150 << 20)\ntime.sleep(10)"
    assert run_cold(program("a.py", code), seconds=20, megabytes=32)[0] == "MLE"


def test_error_output_is_cut_and_not_judged(program, run_cold):
    code = "import os\nos.write(2, b'first')\nfor _ in range(80): os.write(2, b'x' * 2**20)\n"
    verdict, run = run_cold(program("a.py", code + "os.write(2, b'last')"))
    assert verdict == "AC"
    assert (run.stderr[:5], run.stderr[-4:], len(run.stderr) < MB) == (b"first", b"last", True)


def test_each_run_starts_in_an_empty_folder_without_our_environment(program, monkeypatch, tmp_path):
    monkeypatch.setenv("SECRET_TOKEN", "hunter2")
    monkeypatch.chdir(tmp_path)
    code = "import os\nprint(os.listdir(), os.getenv('SECRET_TOKEN'), flush=True)\n"
    built = program("a.py", code + "os.makedirs('a/b'); open('litter', 'w'); os.abort()")
    limits = Limits(5, 128 * MB)
    with closing(ColdRunner(built.command(limits), built.environment, limits)) as runner:
        assert [runner.run(Job(b"")).stdout for _ in range(2)] == [b"[] None\n"] * 2
    assert [path.name for path in tmp_path.iterdir()] == ["a.py"]


def test_large_input_and_output_pass_unchanged(program, run_cold):
    text = "".join(f"{n}\n" for n in range(300_000))
    assert (
        run_cold(program("a.py", "print(open(0).read(), end='')"), text)[1].stdout == text.encode()
    )


def test_a_problem_may_allow_more_output(program):
    built = program("a.py", "import os\nfor _ in range(79): os.write(1, bytes(1 << 20))")
    limits = Limits(30, 128 * MB, output_bytes=80 * MB)
    with closing(ColdRunner(built.command(limits), built.environment, limits)) as runner:
        run = runner.run(Job(b""))
    assert (run.status, len(run.stdout)) == (0, 79 * MB)
