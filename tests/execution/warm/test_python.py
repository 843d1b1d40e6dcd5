import os
import signal
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from harness.execution.build import BuildOptions, build
from harness.execution.server import Job, Refused
from harness.execution.source import read_source
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.execution.workshop import Workshop
from harness.limits import MB, Limits
from harness.verdict import Verdict, verdict_of

pytestmark = pytest.mark.needs("python")

LIMITS = Limits(5, 256 * MB)
SUMS = {b"1 2\n": b"3\n", b"40 2": b"42\n", b"-7 7\r\n": b"0\n"}
TOTAL = "sum(map(int, input().split()))"

# Each prints the sum of two numbers.
STYLES = {
    "readline": "import sys\ninput = sys.stdin.readline\n" + f"print({TOTAL})",
    "from sys": """
        from sys import stdin, stdout
        stdout.write("%d\\n" % sum(map(int, stdin.read().split())))""",
    "descriptor": "print(sum(map(int, open(0).read().split())))",
    "/dev/stdin": "print(sum(map(int, open('/dev/stdin').read().split())))",
    "fstat": """
        import io, os
        input = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline
        os.write(1, b"%d\\n" % sum(map(int, input().split())))""",
    "mmap": "import mmap\nprint(sum(map(int, mmap.mmap(0, 0, prot=1).read().split())))",
    "exit": f"print({TOTAL})\nexit()\nprint('unreachable')",
    "quit": f"print({TOTAL})\nquit(0)",
    "main guard": f"if __name__ == '__main__':\n    print({TOTAL})",
    "closes stdout": f"import sys\nprint({TOTAL})\nsys.stdout.close()",
    "unclosed file": f"out = open(1, 'w')\ndef show(n): print(n, file=out)\nshow({TOTAL})",
    "new stdout": f"""
        import io, sys
        sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding="utf-8")
        print({TOTAL})""",
    "atexit": f"import atexit\natexit.register(print, {TOTAL})",
    "finalizer": f"class Last:\n    def __del__(self): print({TOTAL})\nlast = Last()",
    "suspended generator": f"""
        def steps():
            try: yield
            finally: print({TOTAL})
        walk = steps()
        next(walk)""",
    "thread": f"""
        import sys, threading, time
        sys.setrecursionlimit(10**6)
        threading.stack_size(64 << 20)
        def down(n): return n and down(n - 1)
        def main():
            time.sleep(0.02)
            print({TOTAL} + down(20000))
        threading.Thread(target=main).start()""",
    "daemon thread": f"""
        import threading, time
        threading.Thread(target=time.sleep, args=[30], daemon=True).start()
        print({TOTAL})""",
    "library": f"""
        import pickle
        from dataclasses import dataclass
        from queue import Queue
        @dataclass
        class Sum: value: int
        queue = Queue()
        queue.put(pickle.dumps(Sum({TOTAL})))
        print(pickle.loads(queue.get()).value)""",
}

# The source, and the status that it ends with.
ENDINGS = {
    "exception": ("print('answer')\n[][0]", 1),
    "exit code": ("print('answer')\nexit(3)", 3),
    "exit message": ("exit('invalid')", 1),
    "negative exit code": ("exit(-1)", 255),
    "signal": ("import os\nprint('lost')\nos.abort()", -signal.SIGABRT),
    "no flush": ("import os\nprint('lost')\nos._exit(0)", 0),
    "failed flush": ("import os\nprint('lost')\nos.close(1)", 120),
    "own hook": ("import os, sys\nsys.excepthook = lambda *_: os._exit(7)\n[][0]", 7),
    "local file": ("open('input.txt')", 1),
    "recursion": ("def down(n): return n and down(n - 1)\ndown(999)", 1),
    "recursion within the limit": ("def down(n): return n and down(n - 1)\ndown(990)", 0),
    "name of the server": ("print(os)", 1),
    "import that never runs": ("def unused(): import math\nprint(math.pi)", 1),
    "missing module": ("import launcher", 1),
    "submodule": ("import json\ndef unused(): import json.tool\nprint(json.tool)", 1),
    "other import's submodule": (
        "import collections, sys\ndef unused(): import statistics\nsys.modules['statistics']",
        1,
    ),
    "annotation": ("def f(x: Undefined): pass\nf.__annotations__", 1),
}

STATE = """
    import collections, fcntl, os, sys
    print(sorted(globals()), __file__ == sys.argv[0], sys.argv[1:], sys.path, os.listdir())
    print(hasattr(collections, "mark"), sys.getrecursionlimit(), sys.stdin.seekable())
    print(os.listdir("/proc/self/fd"), fcntl.fcntl(1, fcntl.F_GETFL), sys.stdout.encoding)
    collections.mark = os.makedirs("left/over")
    sys.setrecursionlimit(50)
    fcntl.fcntl(1, fcntl.F_SETFL, os.O_APPEND)"""


@pytest.mark.parametrize("name", STYLES)
def test_each_style_stays_warm(program, name, warm_runs):
    built = program("sum.py", dedent(STYLES[name]))
    runs = warm_runs(built, [Job(data) for data in SUMS])
    assert [(run.status, run.stdout) for run in runs] == [(0, total) for total in SUMS.values()]


def test_it_works_in_the_sandbox(program, sandbox, warm_runs):
    built = program("sum.py", STYLES["/dev/stdin"], sandbox)
    assert [run.stdout for run in warm_runs(built, [Job(data) for data in SUMS])] == [
        *SUMS.values()
    ]


@pytest.mark.parametrize("name", ENDINGS)
def test_a_program_ends_as_in_a_cold_run(program, name, warm_runs, cold_run):
    source, status = ENDINGS[name]
    built = program("end.py", source)
    cold = cold_run(built, Job(b""))
    assert cold.status == status
    for warm in warm_runs(built, [Job(b"")] * 2):
        assert (warm.status, warm.stdout) == (status, cold.stdout)


@pytest.mark.parametrize(
    ("source", "limits", "verdict"),
    [
        ("while True: pass", Limits(0.1, 64 * MB, MB), Verdict.TLE),
        ("import time; time.sleep(30)", Limits(0.1, 64 * MB, MB), Verdict.TLE),
        ("x = [b'x' * 2**20 for _ in range(600)]", Limits(5, 64 * MB, MB), Verdict.MLE),
        ("for _ in range(200): print('x' * 2**20)", Limits(5, 64 * MB, MB), Verdict.OLE),
    ],
    ids=["loop", "sleep", "memory", "output"],
)
def test_the_limits_of_a_request_stop_a_case_and_end_the_reply(program, source, limits, verdict):
    built = program("greedy.py", f"if input() == 'stop': exit()\n{source}")
    with closing(WarmRunner(plan_for(built, LIMITS), LIMITS)) as runner:
        (run,) = runner.run([Job(b"go"), Job(b"stop")], limits)
        assert verdict_of(run, limits) is verdict
        assert run.status != 0
        assert len(run.stdout) < MB
        assert verdict_of(runner.run([Job(b"stop")])[0], limits) is Verdict.AC


def test_each_case_finds_the_state_of_a_cold_run(program, warm_runs, cold_run):
    built = program("state.py", dedent(STATE))
    jobs = [Job(b"", ("123", "뱀 사다리")), Job(b"", ("", "7"))]
    expected = [(0, cold_run(built, job).stdout) for job in jobs]
    assert [(run.status, run.stdout) for run in warm_runs(built, jobs)] == expected


@pytest.mark.parametrize("rest", ["", "time.sleep(30)"], ids=["left behind", "beside the case"])
def test_a_lasting_child_is_refused_and_ended(program, rest, tmp_path, warm_runs):
    note = tmp_path / "child"
    source = f"""
        import os, pathlib, time
        child = os.fork()
        if not child:
            os.setsid()
            time.sleep(30)
        pathlib.Path({str(note)!r}).write_text(str(child))
        {rest}"""
    with pytest.raises(Refused, match="other processes"):
        warm_runs(program("parent.py", dedent(source)), [Job(b"")])
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)


def test_a_generator_follows_its_seed_and_varies_without_one(program, warm_runs, cold_run):
    source = """
        import sys
        from random import *
        if sys.argv[1]: seed(int(sys.argv[1]))
        print(random())"""
    built = program("gen.py", dedent(source))
    jobs = [Job(b"", (seed,)) for seed in ("7", "", "", "7")]
    seeded, unseeded, again, reseeded = (run.stdout for run in warm_runs(built, jobs))
    assert seeded == reseeded == cold_run(built, jobs[0]).stdout
    assert unseeded != again


def test_a_module_beside_the_program_starts_afresh_in_each_case(write, tmp_path, warm_runs):
    write("tally.py", "seen = [input()]")
    source = read_source(write("main.py", "import tally\nprint(*tally.seen)"), search=[tmp_path])
    built = build(source, BuildOptions(), Workshop(tmp_path))
    assert [run.stdout for run in warm_runs(built, [Job(b"a"), Job(b"b")])] == [b"a\n", b"b\n"]


def test_imports_are_loaded_before_the_case(program, warm_runs):
    source = """
        import sys
        sys.meta_path.clear()  # Now only what is loaded already can be imported.
        def main():
            from fractions import Fraction
        main()"""
    built = program("late.py", dedent(source))
    assert warm_runs(built, [Job(b"")])[0].status == 0


def test_large_cases_pass_through_and_do_not_count_for_the_next(program, warm_runs):
    built = program("cat.py", "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())")
    data = os.urandom(20 * MB)
    before, large, after = warm_runs(built, [Job(b"small"), Job(data), Job(b"")])
    assert (before.stdout, large.stdout == data, after.stdout) == (b"small", True, b"")
    assert large.peak_bytes > before.peak_bytes + 15 * MB
    assert after.peak_bytes < before.peak_bytes + 5 * MB


def test_the_peak_is_no_lower_than_in_a_cold_run(program, warm_runs, cold_run):
    built = program("large.py", "block = b'x' * (40 << 20)")
    cold = cold_run(built, Job(b"")).peak_bytes
    assert cold - MB < warm_runs(built, [Job(b"")])[0].peak_bytes < cold + 16 * MB


def other_interpreters():
    """One of each CPython 3 that pyenv has, if it is there."""
    versions = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser() / "versions"
    return [
        pytest.param(found[-1], minor, id=f"3.{minor}")
        for minor in range(6, 15)
        if (found := sorted(versions.glob(f"3.{minor}.*/bin/python3")))
    ]


@pytest.mark.parametrize(("python", "minor"), other_interpreters())
def test_the_users_interpreter_may_be_another_than_ours(program, python, minor, warm_runs):
    def on_it(source):
        built = program("any.py", dedent(source))
        return replace(built, values={**built.values, "python": str(python)})

    if minor < 7:
        with pytest.raises(Refused, match=r"3\.7 or later"):
            warm_runs(on_it("pass"), [Job(b"")])
        return
    for style in ("thread", "unclosed file"):
        assert warm_runs(on_it(STYLES[style]), [Job(b"1 2")])[0].stdout == b"3\n"
    assert warm_runs(on_it(ENDINGS["recursion"][0]), [Job(b"")])[0].status == 1
