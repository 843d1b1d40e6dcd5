"""Other people's machines: inherited limits and settings, old tools, and runs that were killed."""

import os
import select
import shutil
import signal
import subprocess
import sys
import textwrap
import time
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from harness.errors import MissingToolchain, UsageError
from harness.execution.blame import check_blame
from harness.execution.sandbox_probe import NoSandbox, working_sandbox
from harness.settings.limits import MB, Limits
from harness.system.folders import cache_folder, scratch_folder
from harness.system.workers import Pool, Stopped

JUDGE = """
import sys
from pathlib import Path
from harness.system import inherited
from harness.errors import UsageError
from harness.execution.blame import check_blame
from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder
from harness.execution.cold import ColdRunner
from harness.execution.server import Job
from harness.execution.source import read_source
from harness.system.folders import scratch_folder
from harness.settings.limits import MB, Limits
from harness.results.verdict import verdict_of

inherited.reset()
limits = Limits(20, 256 * MB)
with scratch_folder() as scratch:
    try:
        program = build(read_source(Path(sys.argv[1])), BuildOptions(), Builder(scratch))
        run = ColdRunner(program.command(limits), program.environment, limits).run(Job(b""))
        if run.status:
            check_blame(program, limits, run, first_case=True)
        print(verdict_of(run, limits))
    except UsageError as error:
        print(error)
"""
DEEP = "int main(void) { volatile char a[50 << 20]; a[0] = 0; return a[0]; }"
LOUD = "import os\nfor _ in range(3000): os.write(1, bytes(1024))"
JAVA = "class Main { public static void main(String[] a) {} }"


def needing(language, *values):
    return pytest.param(*values, marks=pytest.mark.needs(language))


@pytest.fixture
def judged_after(write):
    """judged_after(shell command, name, code) is the verdict, or the reason that there is none."""

    def judged_after(command, name, code):
        words = ["bash", "-c", f'{command}; exec "$@"', "-", sys.executable, "-c", JUDGE]
        return subprocess.check_output([*words, write(name, code)], text=True).strip()

    return judged_after


@pytest.mark.parametrize(
    ("limit", "name", "code"),
    [
        needing("c", "-s 8192", "a.c", DEEP),
        needing("java", "-v 1000000", "Main.java", JAVA),
        needing("javascript", "-v 500000", "a.js", ";"),
        needing("c", "-f 200", "a.c", "int main(void) {}"),
        ("-f 2000", "a.py", LOUD),
        ("-d 100000", "a.py", "bytearray(120 << 20)"),
        ("-n 30", "a.py", "[open(__file__) for _ in range(40)]"),
        ("-t 1", "a.py", "import time\nwhile time.process_time() < 1.2: pass"),
    ],
)
def test_a_hard_limit_is_named_and_a_soft_one_lifted(judged_after, limit, name, code):
    said = judged_after(f"ulimit {limit}", name, code)
    assert f"`ulimit {limit}`" in said
    assert "ulimit -S" in said
    assert judged_after(f"ulimit -S {limit}", name, code) == "AC"


@pytest.mark.needs("c")
def test_a_limit_is_named_for_a_cached_build_too(judged_after):
    code = "int main(void) { return 0; }"
    assert judged_after("true", "a.c", code) == "AC"
    assert "`ulimit -f 10`" in judged_after("ulimit -f 10", "a.c", code)


def test_a_hard_limit_that_a_program_tries_to_lift_is_named(judged_after):
    code = "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (-1, -1))"
    assert "`ulimit -s 4000000`" in judged_after("ulimit -s 4000000", "a.py", code)


def test_a_limit_that_cannot_be_the_cause_excuses_nothing(judged_after):
    assert judged_after("ulimit -s 8192 -f 2000 -v 4000000 -n 100", "a.py", "1 / 0") == "RE"


def test_few_open_files_are_named_as_why_python_is_forked(ojstress, write):
    parts = ["--spec", "n; 1 <= n <= 9", "--ref", write("ref.py", "print(2)")]
    words = [ojstress.executable, "stress", write("a.py", "print(1 + 1)"), *parts, "--cases", "3"]
    command = ["bash", "-c", 'ulimit -n 100; exec "$@"', "-", *words]
    assert "`ulimit -n`" in subprocess.check_output(command, cwd=ojstress.folder, text=True)


def test_signals_umask_and_closed_streams_are_not_inherited(judged_after):
    code = "import os, signal as s\nassert os.umask(0) == 0o22\n"
    code += "assert s.getsignal(s.SIGALRM) == s.getsignal(s.SIGCHLD) == s.SIG_DFL"
    caller = "trap '' ALRM CHLD; umask 277; exec <&- 2>&-"
    assert judged_after(caller, "a.py", code) == "AC"
    assert judged_after(caller, "a.py", "raise SystemExit(3)") == "RE"


@pytest.mark.parametrize(
    ("options", "seconds", "remedy"),
    [({"flags": ("--no-such",)}, 5, "check --cflags"), ({}, 1e-4, "raise --time-limit")],
)
def test_no_blame_where_an_empty_program_fails_too(program, run_cold, options, seconds, remedy):
    built = program("a.py", "print(1)", **options)
    run = run_cold(built, seconds=seconds, allowance=False)[1]
    with pytest.raises(UsageError, match=f"even an empty Python program.*{remedy}"):
        check_blame(built, Limits(seconds, 128 * MB), run, first_case=True)


def test_anonymous_files_need_no_memfd_create(monkeypatch):
    from harness.execution.servers.system import anonymous_file

    monkeypatch.delattr(os, "memfd_create", raising=False)
    with open(anonymous_file(), "w+b", buffering=0) as file:
        file.write(b"7")
        assert (os.pread(file.fileno(), 1, 0), os.fstat(file.fileno()).st_nlink) == (b"7", 0)
        assert not os.get_inheritable(file.fileno())


@pytest.fixture
def stand_in(write, monkeypatch):
    """stand_in(name, script) puts a shell script on the PATH, in which $REAL is the real tool."""

    def stand_in(name, script):
        path = write(f"tools/bin/{name}", f"#!/bin/bash\nREAL={shutil.which(name)}\n{script}\n")
        path.chmod(0o755)
        monkeypatch.setenv("PATH", f"{path.parent}:{os.environ['PATH']}")
        return path

    return stand_in


def test_a_bubblewrap_without_size_still_confines(sandbox, stand_in, program, run_cold, tmp_path):
    refusal = "echo 'bwrap: Unknown option --size' >&2; exit 1"
    stand_in("bwrap", f'if [[ " $* " = *" --size "* ]]; then {refusal}; fi; exec $REAL "$@"')
    older = working_sandbox(tmp_path, [])
    code = f"import os; open('note', 'w'); print(os.path.exists({__file__!r}))"
    assert run_cold(program("a.py", code, older))[1].stdout == b"False\n"
    assert older.drops_root == sandbox.drops_root


def test_ubuntus_ban_on_user_namespaces_comes_with_its_remedy(stand_in, tmp_path):
    stand_in("bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    with pytest.raises(NoSandbox, match="apparmor_restrict_unprivileged_userns=0"):
        working_sandbox(tmp_path, [])


def test_a_stack_limit_that_cannot_be_set_is_left_as_on_macos(monkeypatch):
    from harness.execution.servers.system import resource, set_soft_limit

    def refuse(kind, limits):
        raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setattr(resource, "setrlimit", refuse)
    set_soft_limit(resource.RLIMIT_STACK, 64 * MB)
    with pytest.raises(ValueError, match="exceeds"):
        set_soft_limit(resource.RLIMIT_FSIZE, 64 * MB)


@pytest.mark.needs("c")
def test_on_macos_the_named_compiler_links_the_stack_in(stand_in, program, run_cold, monkeypatch):
    script = 'exec $REAL "${@/-Wl,-stack_size,/-Wl,--defsym=stack_size=}"'
    monkeypatch.setenv("CC", f'{stand_in("gcc", script)} -DFORMAT="%p"')
    monkeypatch.setattr(sys, "platform", "darwin")
    code = "#include <stdio.h>\nextern char stack_size; int main() { printf(FORMAT, &stack_size); }"
    assert int(run_cold(program("a.c", code))[1].stdout, 16) == 512 * MB


def test_a_named_compiler_that_is_missing_is_not_passed_over(program, monkeypatch):
    monkeypatch.setenv("CXX", "g++-99")
    with pytest.raises(MissingToolchain, match=r"CXX names `g\+\+-99`"):
        program("a.cpp", "int main() {}")


def test_pyenvs_answer_is_kept_until_its_choice_changes(write, tmp_path):
    asked = tmp_path / "asked"
    (tmp_path / "pyenv/versions").mkdir(parents=True)
    shim = write("pyenv/shims/python3", f'#!/bin/sh\necho >>{asked}\nexec {sys.executable} "$@"')
    shim.chmod(0o755)
    code = "from harness.execution import languages, toolchains\n"
    code += "toolchains.toolchain_for(languages.language_named('python'))"

    def times_asked():
        environment = {**os.environ, "PATH": str(shim.parent), "PYENV_DIR": str(tmp_path)}
        subprocess.run([sys.executable, "-c", code], env=environment, check=True)
        return len(asked.read_text())

    assert (times_asked(), times_asked()) == (1, 1)
    write(".python-version", "3.12")
    assert times_asked() == 2


@pytest.mark.needs("c")
def test_the_cache_is_private_and_never_relative(program, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    program("a.c", "int main(void) {}")
    assert cache_folder() == tmp_path / ".cache/ojstress"
    folders = [path for path in tmp_path.rglob("*") if path.is_dir()]
    assert {path.stat().st_mode & 0o777 for path in folders} == {0o700}


def test_all_ends_with_a_killed_parent_and_the_next_run_clears_up(tmp_path, monkeypatch):
    code = """
        import contextlib, sys, time
        from harness.system.folders import scratch_folder
        from harness.system.workers import Pool

        def busy(state):
            print("busy", flush=True)
            time.sleep(300)

        with scratch_folder():
            Pool(1, contextlib.nullcontext).submit(busy)()
    """
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", None)
    (tmp_path / "ojstress-notes").mkdir()
    command = [sys.executable, "-c", textwrap.dedent(code)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"busy\n"
        with scratch_folder():
            assert len(os.listdir(tmp_path)) == 3
        parent.send_signal(signal.SIGKILL)
        # The pipe ends when the worker does.
        assert select.select([parent.stdout], [], [], 100)[0]
    with scratch_folder() as scratch:
        assert set(Path(tmp_path).iterdir()) == {scratch, tmp_path / "ojstress-notes"}


def test_an_interruption_of_the_clearing_up_leaves_no_folder(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        monkeypatch.undo()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), scratch_folder(tmp_path) as scratch:
        monkeypatch.setattr(os, "rmdir", interrupt)
    assert not scratch.exists()


def _interrupted(pipe):
    try:
        os.write(pipe, b"!")
        time.sleep(300)
    except KeyboardInterrupt:
        raise Stopped("so far") from None


def test_a_stopped_worker_hands_back_what_it_has():
    started, starts = os.pipe()
    with closing(Pool(2, lambda: nullcontext(starts))) as pool:
        task = pool.submit(_interrupted)
        pool.finish([task, pool.submit(str)])
        os.read(started, 1)
    os.close(started)
    os.close(starts)
    assert task() == "so far"
