"""No case may see what an earlier one did, though they share a process."""

from contextlib import closing
from pathlib import Path

import pytest

from harness.execution.build import build
from harness.execution.cold import ColdRunner
from harness.execution.generator_host import hosted, with_seeded_randomness
from harness.execution.server import Job
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.inputs.choices import guest
from harness.results.verdict import Verdict, verdict_of
from harness.settings.limits import MB, Limits

pytestmark = pytest.mark.needs("python")

JOBS = [Job(b"1\n2\n3\n", ("x", "뱀 사다리")), Job(b"4\n", ("", "y")), Job(b"5\n6", ("z", "z"))]

# Each prints some state, and then changes it.
UNDONE = {
    "globals": """
        try: print(mark)
        except NameError: print(dir(), __name__, __doc__)
        mark = len = 1""",
    "defaults and caches": """
        import functools
        @functools.lru_cache(None)
        def read(seen=[]): return seen.append(input()) or seen
        print(read())""",
    "settings": """
        import decimal, gc, sys, threading
        print(sys.getrecursionlimit(), gc.isenabled(), gc.get_threshold(), decimal.getcontext())
        print(threading.stack_size(1 << 26), sys.path, sys.argv, sys.get_int_max_str_digits())
        sys.setrecursionlimit(5000), gc.disable(), gc.set_threshold(9), sys.path.append("..")
        sys.set_int_max_str_digits(0), sys.argv.pop()
        decimal.getcontext().prec = 3
        decimal.Decimal(1) / 3""",
    "streams": """
        import io, sys
        for it in sys.stdin, sys.stdout, sys.stderr:
            print(it, it.errors, it.line_buffering, it.write_through, it.name)
        sys.stdout.reconfigure(encoding="utf-16", line_buffering=True)
        sys.stderr.close()
        sys.stdin, sys.stdout = io.StringIO("stale"), io.StringIO()""",
    "streams in memory": """
        import sys
        for it in sys.stdin, sys.stdout:
            print(it.encoding, it.errors, it.mode, it.isatty(), type(it.buffer))
        print(repr(input("prompt")), sys.stdin.read(1), file=sys.__stdout__)
        sys.stdout.buffer.write(b"overtakes")
        sys.stdin.close(), sys.stdout.close()""",
    "closed descriptors": """
        import os
        print(os.read(0, 2), os.write(2, b"x"), open("/dev/null").fileno(), flush=True)
        os.close(0), os.close(1), os.close(2)""",
    "unread input": "print(input())",
    "past the end of the input": "input(), input(), print(input())",
    "exit from deep inside": """
        import sys
        def down(n):
            try: down(n - 1) if n else sys.exit(int(input()))
            finally: print(n, end=" ")
        down(300)""",
    "exit without flushing": "import os\nprint(input(), flush=True)\nprint('lost')\nos._exit(0)",
    "exit handlers": "import atexit\natexit.register(print, input())\n1 / 0",
    "files": """
        import os
        print(os.listdir())
        kept = open("notes", "a")
        kept.write(input())""",
    "unflushed files": """
        import sys
        out = open(1, "w", closefd=False)
        def cycle(): pass
        print("last", input(), file=out), print("first")""",
    "garbage": """
        class Noisy:
            def __init__(self): self.me, self.word = self, input()
            def __del__(self): print(self.word)
        Noisy()""",
    "garbage that the library holds": """
        from typing import List
        class Noisy:
            def __del__(self): print("gone")
        all: List[Noisy] = [Noisy()]""",
    "threads": """
        import threading, time
        def late(): time.sleep(0.01), threading.Thread(target=print, args=[input()]).start()
        threading.Thread(target=late).start()
        threading.Thread(target=lambda: 1 / 0).start()""",
    "the library's own caches": """
        import collections, copy, fractions
        class Box: pass
        box = Box()
        box.items = collections.Counter(input()).most_common(1), fractions.Fraction(1, 3)
        print(copy.deepcopy(box).items)""",
}

# Why each needs a process for each case, and its source.
LASTING = {
    "it changes the module math": "import math\nprint(math.pi)\nmath.pi = 3",
    "it changes the module heapq": "import heapq as h\nprint(hasattr(h, 'x'))\nm = [h]\nm[0].x = 1",
    "it changes the module string": "import string\nprint(string.digits)\ndel string.digits",
    "it changes the class Counter": """
        from collections import Counter
        print(Counter()[0])
        Counter.__missing__ = lambda *_: 7""",
    "it changes the class PosixPath": """
        from pathlib import Path
        print(hasattr(Path(), "mark"))
        type(Path()).mark = 1""",
    "it changes copy.copy": "import copy\nprint(hasattr(copy.copy, 'n'))\ncopy.copy.n = 1",
    "it changes os.environ": "import os\nprint(os.getenv('A'))\nos.environ['A'] = '1'",
    "it uses decimal.DefaultContext": """
        import decimal
        print(decimal.Context().prec)
        decimal.DefaultContext.prec = 5""",
    "it imports builtins": "import builtins\nprint(abs(-1))\nbuiltins.abs = str",
    "it uses __builtins__": "print(abs(-1))\n__builtins__.abs = str",
    "it uses setattr": "import math\nprint(math.e)\nsetattr(math, 'e', 2)",
    "it uses __dict__": "import math\nprint(math.e)\nmath.__dict__['e'] = 2",
    "it uses exec": "import math\nprint(math.e)\nexec('math.e = 2')",
    "it sets __name__": "import copy\nprint(copy.copy.__name__)\ncopy.copy.__name__ = 'x'",
    "it imports signal": "import signal\nprint(signal.signal(signal.SIGTERM, signal.SIG_IGN))",
    "it uses os.umask": "from os import umask as mask\nprint(mask(0o777))",
    "it uses time.process_time": "from time import *\nprint(process_time() < 10)",
    "it changes a resource limit": """
        from resource import *
        print(getrlimit(RLIMIT_CPU)[0] == 3)
        setrlimit(RLIMIT_CPU, (3, 3))""",
    "it registers a virtual subclass": """
        from numbers import Number
        print(isinstance("", Number))
        Number.register(str)""",
}


def cold_endings(built, jobs):
    limits = Limits(20, 256 * MB)
    with closing(ColdRunner(built.command(limits), built.environment, limits)) as runner:
        return [(run.status, run.stdout) for run in map(runner.run, jobs)]


@pytest.mark.parametrize("name", UNDONE)
def test_what_programs_usually_change_is_undone(script, serve, name):
    built = script(UNDONE[name])
    served, cold = serve(built, JOBS), cold_endings(built, JOBS)
    assert any(output for _, output in cold)
    assert (served.endings, served.why_forked) == (cold, None)


@pytest.mark.parametrize("reason", LASTING)
def test_a_change_that_would_last_gets_a_fork_for_each_case(script, serve, reason):
    built, jobs = script(LASTING[reason]), JOBS[:1]
    served, cold = serve(built, jobs * 2), cold_endings(built, jobs)
    assert cold[0][0] == 0
    assert (served.endings, served.why_forked) == (cold * 2, reason)


def test_a_module_beside_the_program_is_held_to_the_same_rules(write, script, serve):
    write("patches.py", "import math\nmath.tau += 1")
    served = serve(script("import math, patches\nprint(int(math.tau))"), JOBS)
    assert (served.endings, served.why_forked) == ([(0, b"7\n")] * 3, "it changes the module math")


def test_a_seed_that_one_case_sets_does_not_decide_the_next(script, serve):
    served = serve(script("import random\nprint(random.random())\nrandom.seed(1)"), JOBS * 9)
    assert (len(set(served.endings)), served.why_forked) == (27, None)


def test_a_steadied_generator_prints_what_it_does_cold(script, serve):
    plain = script("""
        import random, time
        class Clock: pass
        Clock.time = Clock.seed = time.time()
        print(random.random(), random.Random().random(), Clock.time)""")
    built = build(with_seeded_randomness(plain.source), plain.options, plain.builder)
    jobs = [Job(b"", (seed,)) for seed in ("1", "2", "1")]
    served = serve(built, jobs)
    assert (served.endings, served.why_forked) == (cold_endings(built, jobs), None)
    assert served.endings[0] == served.endings[2] != served.endings[1]


def test_a_steadied_generator_finds_its_data_and_takes_its_last_argument_for_the_seed(
    write, script, serve
):
    write("words.txt", "snake")
    plain = script("""
        import pathlib, random, sys
        print((pathlib.Path(__file__).parent / "words.txt").read_text(), sys.argv[1])
        print(random.random())""")
    built = build(with_seeded_randomness(plain.source), plain.options, plain.builder)
    served = serve(built, [Job(b"", ("small", seed)) for seed in ("1", "2", "1")])
    assert served.endings[0] == served.endings[2] != served.endings[1]
    assert (served.runs[0].stdout.split()[:2], served.why_forked) == ([b"snake", b"small"], None)


def test_a_host_that_promises_nothing_gets_a_fork_for_each_case(script):
    plain = script("import random")
    source = hosted(plain.source, Path(guest.__file__))
    plan = plan_for(build(source, plain.options, plain.builder), Limits(1, 64 * MB))
    assert (plan.fallback, plan.why_slower) == (None, "its host needs a process for each case")


@pytest.mark.parametrize(
    "source",
    [
        "open(1, 'wb').write(open(0, 'rb').read())",
        "import sys\nwhile part := sys.stdin.buffer.read(999): sys.stdout.buffer.write(part)",
    ],
    ids=["files", "memory"],
)
def test_inputs_and_outputs_of_every_size_keep_their_order(script, serve, source):
    sizes = [
        0,
        5,
        9000,
        20_000,
        2,
        60_000,
        70_000,
        3,
        100_000,
        40_000,
        40_000,
        40_000,
        1,
        300_000,
        0,
    ] * 3
    jobs = [Job(bytes([index]) * size) for index, size in enumerate(sizes)]
    served = serve(script(source), jobs)
    assert (served.endings, served.why_forked) == ([(0, job.input) for job in jobs], None)


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("while True: pass", Verdict.TLE),
        ("block = b'x' * (70 << 20)", Verdict.MLE),
        ("print('x' * 2000)", Verdict.OLE),
        ("import os; os._exit(3)", Verdict.RE),
    ],
)
def test_the_case_that_fails_amid_a_batch_is_the_one_blamed(script, source, verdict):
    limits = Limits(0.5, 64 * MB, 1000, own_wall_seconds=60)
    built = script(f"word = input()\nprint(word, flush=True)\nif word == 'go':\n  {source}")
    jobs, runs = [Job(word) for word in (b"a", b"b", b"go", b"c")], []
    with closing(WarmRunner(plan_for(built, limits), limits)) as runner:
        while len(runs) < len(jobs):
            runs += runner.run(jobs[len(runs) :])
    assert [verdict_of(run, limits) for run in runs] == [*[Verdict.AC] * 2, verdict, Verdict.AC]
    assert [run.stdout for run in (*runs[:2], runs[3])] == [b"a\n", b"b\n", b"c\n"]


def test_memory_does_not_grow_with_the_number_of_cases(script, serve):
    # `struct` keeps each format, and so 1 MB for each case.
    source = "import struct\nstruct.calcsize(input() + 'x' + ' ' * 2**20)\nprint('done')"
    runs = serve(script(source), [Job(b"%d" % number) for number in range(90)]).runs
    assert {run.stdout for run in runs} == {b"done\n"}
    assert max(run.peak_bytes for run in runs) < runs[0].peak_bytes + 40 * MB


@pytest.mark.needs("pypy")
def test_pypy_recurses_no_deeper_for_having_run_earlier_cases(script, serve, cold_run):
    source = """
        def down(n): return n and down(n - 1) + 1
        print(down(int(input())))"""
    built = script(source, "pypy")
    depth = next(n for n in range(1000, 9000, 500) if cold_run(built, Job(b"%d" % n)).status)
    served = serve(built, [*[Job(b"300")] * 200, Job(b"%d" % depth)])
    assert (served.endings[-2:], served.why_forked) == ([(0, b"300\n"), (1, b"")], None)
