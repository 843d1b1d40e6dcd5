"""What holds for both of Python's warm servers: habits, endings and limits."""

import os
import signal
from contextlib import closing
from pathlib import Path
from textwrap import dedent

import pytest

from harness.execution.server import Job, Refused
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.results.verdict import Verdict, verdict_of
from harness.settings.limits import MB, Limits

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
        for _ in enumerate("x"): pass
        def main():
            time.sleep(0.02)
            print({TOTAL} + down(20000))
        threading.Thread(target=main).start()""",
    "daemon thread": f"""
        import threading, time
        threading.Thread(target=time.sleep, args=[30], daemon=True).start()
        print({TOTAL})""",
    "fast io": """
        import io, os, sys
        class FastIO(io.IOBase):
            def __init__(self): self.buffer = io.BytesIO()
            def write(self, text): self.buffer.write(text.encode())
            def flush(self):
                os.write(1, self.buffer.getvalue())
                self.buffer.truncate(0), self.buffer.seek(0)
        sys.stdout = FastIO()
        print(sum(map(int, sys.stdin.buffer.readline().split())))""",
    "memo and precision": f"""
        from decimal import *
        from functools import lru_cache
        from typing import List, Optional
        getcontext().prec = 50
        class Node:
            def __init__(self, total): self.total = total
        Node.__lt__ = lambda a, b: a.total < b.total
        @lru_cache(None)
        def read(_: Optional[List[Node]]): return Node(Decimal({TOTAL}))
        print(min(read(None), read(None)).total)""",
    "stack limit": f"""
        import resource, sys
        resource.setrlimit(resource.RLIMIT_STACK, (1 << 26, resource.getrlimit(3)[1]))
        print("debugging", file=sys.stderr)
        print({TOTAL})""",
    "local test": f"""
        import os, sys
        if os.environ.get("LOCAL") or os.path.exists("input.txt"):
            sys.stdin = open("input.txt")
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

FORKED_STYLES = {
    "mmap": "it imports mmap",
    "daemon thread": "it leaves a thread running when it exits",
    "library": "it imports pickle",
}
# Those with a finalizer are left out, as PyPy does not run them when it exits.
PYPY_STYLES = ["readline", "descriptor", "fstat", "exit", "atexit", "thread", "fast io"]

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


SUM_JOBS = [Job(data) for data in SUMS]
SUM_ENDINGS = [(0, total) for total in SUMS.values()]
both_servers = pytest.mark.parametrize("fork", [False, True], ids=["restored", "forked"])


@pytest.mark.parametrize("name", STYLES)
def test_each_style_stays_warm_and_most_in_one_process(script, serve, name):
    built = script(STYLES[name])
    served = serve(built, SUM_JOBS)
    assert (served.endings, served.why_forked) == (SUM_ENDINGS, FORKED_STYLES.get(name))
    assert serve(built, SUM_JOBS, fork=True).endings == SUM_ENDINGS


@pytest.mark.needs("pypy")
@pytest.mark.parametrize("name", PYPY_STYLES)
def test_pypy_runs_warm_too(script, serve, name):
    served = serve(script(STYLES[name], "pypy"), SUM_JOBS)
    assert served.endings == SUM_ENDINGS
    assert (served.why_forked is None) == (name != "fast io")


def test_it_works_in_the_sandbox(program, sandbox, warm_runs):
    built = program("sum.py", STYLES["/dev/stdin"], sandbox)
    assert [run.stdout for run in warm_runs(built, [Job(data) for data in SUMS])] == [
        *SUMS.values()
    ]


@pytest.mark.parametrize("name", ENDINGS)
def test_a_program_ends_as_in_a_cold_run(script, name, serve, cold_run):
    source, status = ENDINGS[name]
    built = script(source)
    cold = cold_run(built, Job(b""))
    assert cold.status == status
    for fork in (False, True) if plan_for(built, LIMITS).fallback else (True,):
        assert serve(built, [Job(b"")] * 2, fork).endings == [(status, cold.stdout)] * 2


@pytest.mark.parametrize(
    ("source", "limits", "verdict"),
    [
        ("while True: pass", Limits(0.1, 64 * MB, MB), Verdict.TLE),
        ("import time; time.sleep(30)", Limits(0.1, 64 * MB, MB), Verdict.TLE),
        ("x = [b'x' * 2**20 for _ in range(1200)]", Limits(5, 64 * MB, MB), Verdict.MLE),
        ("for _ in range(200): print('x' * 2**20)", Limits(5, 64 * MB, MB), Verdict.OLE),
    ],
    ids=["loop", "sleep", "memory", "output"],
)
@both_servers
def test_the_limits_of_a_request_stop_a_case_and_end_the_reply(
    script, source, limits, verdict, fork
):
    plan = plan_for(script(f"if input() == 'stop': exit()\n{source}"), LIMITS)
    with closing(WarmRunner(plan.fallback if fork else plan, LIMITS)) as runner:
        (run,) = runner.run([Job(b"go"), Job(b"stop")], limits)
        assert verdict_of(run, limits) is verdict
        assert run.status != 0
        assert len(run.stdout) < MB
        assert verdict_of(runner.run([Job(b"stop")])[0], LIMITS) is Verdict.AC


def test_each_case_finds_the_state_of_a_cold_run(program, warm_runs, cold_run):
    built = program("state.py", dedent(STATE))
    jobs = [Job(b"", ("123", "뱀 사다리")), Job(b"", ("", "7"))]
    expected = [(0, cold_run(built, job).stdout) for job in jobs]
    assert [(run.status, run.stdout) for run in warm_runs(built, jobs)] == expected


@pytest.mark.parametrize("rest", ["", "time.sleep(30)"], ids=["left behind", "beside the case"])
def test_a_lasting_child_is_refused_and_ended(program, rest, tmp_path, serve):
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
        serve(program("parent.py", dedent(source)), [Job(b"")])
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)


@both_servers
def test_a_generator_follows_its_seed_and_varies_without_one(program, serve, cold_run, fork):
    source = """
        import sys
        from random import *
        if sys.argv[1]: seed(int(sys.argv[1]))
        print(random())"""
    built = program("gen.py", dedent(source))
    jobs = [Job(b"", (seed,)) for seed in ("7", "", "", "7")]
    seeded, unseeded, again, reseeded = (run.stdout for run in serve(built, jobs, fork).runs)
    assert seeded == reseeded == cold_run(built, jobs[0]).stdout
    assert unseeded != again


@both_servers
def test_a_module_beside_the_program_starts_afresh_in_each_case(write, script, serve, fork):
    write("tally.py", "seen = [input()]")
    served = serve(script("import tally\nprint(*tally.seen)"), [Job(b"a"), Job(b"b")], fork)
    assert (served.endings, served.why_forked) == ([(0, b"a\n"), (0, b"b\n")], None)


def test_imports_are_loaded_before_the_case(program, serve):
    source = """
        import sys
        sys.meta_path.clear()  # Now only what is loaded already can be imported.
        def main():
            from fractions import Fraction
        main()"""
    built = program("late.py", dedent(source))
    assert serve(built, [Job(b"")], fork=True).runs[0].status == 0


@both_servers
def test_large_cases_pass_through_and_do_not_count_for_the_next(program, serve, fork):
    built = program("cat.py", "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())")
    data = os.urandom(20 * MB)
    before, large, after = serve(built, [Job(b"small"), Job(data), Job(b"")], fork).runs
    assert (before.stdout, large.stdout == data, after.stdout) == (b"small", True, b"")
    assert large.peak_bytes > before.peak_bytes + 15 * MB
    assert after.peak_bytes < before.peak_bytes + 5 * MB


@both_servers
def test_the_peak_is_no_lower_than_in_a_cold_run(program, serve, cold_run, fork):
    built = program("large.py", "block = b'x' * (40 << 20)")
    cold = cold_run(built, Job(b"")).peak_bytes
    assert cold - MB < serve(built, [Job(b"")], fork).runs[0].peak_bytes < cold + 16 * MB


def other_interpreters():
    """The CPythons that differ most from each other, if pyenv has them."""
    versions = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser() / "versions"
    return [
        pytest.param(found[-1], minor, id=f"3.{minor}")
        for minor in (6, 7, 9, 12, 13, 14)
        if (found := sorted(versions.glob(f"3.{minor}.*/bin/python3")))
    ]


@pytest.mark.parametrize(("python", "minor"), other_interpreters())
def test_the_users_interpreter_may_be_another_than_ours(script, serve, python, minor):
    jobs = [Job(b"1 2")] * 2
    if minor < 7:
        with pytest.raises(Refused, match=r"3\.7 or later"):
            serve(script("pass", interpreter=python), jobs)
        return
    for style in ("thread", "unclosed file"):
        built = script(STYLES[style], interpreter=python)
        served = serve(built, jobs)
        assert (served.endings, served.why_forked) == ([(0, b"3\n")] * 2, None)
    assert serve(built, jobs, fork=True).endings == served.endings
    assert serve(script(ENDINGS["recursion"][0], interpreter=python), jobs).runs[1].status == 1
