"""Python: the program rewritten so that its statements count themselves.

That is several times as fast as tracing, and the result is an ordinary program to a warm server.
"""

import ast
import re
import warnings
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from harness.execution.build import Program, build
from harness.execution.builder import BuildFailed
from harness.execution.cold import ColdRunner
from harness.execution.counting.work import NANOSECONDS, Profile
from harness.execution.generator_host import hosted
from harness.execution.server import Job
from harness.settings.limits import Limits

STEP_NANOSECONDS = 30

_START_SECONDS = 0.1
_GUESTS = Path(__file__).with_name("guests")
_NEW_DUMP = re.compile(rb"(?<!\n\n)(?:Current thread|Thread) 0x")
_USERS_FRAME = re.compile(rb'File "[^"]*/sampler-host/[^"]*", line (\d+)')
_BODIES = ("body", "orelse", "finalbody")
_REPEATED = (ast.For, ast.While, ast.FunctionDef)
_COUNT = "_ojstress_counts[{location}] += {statements}"
_CHECK = "if not _ojstress_counts[{location}] & 1023: _ojstress_check()"
_AWAIT_THREADS = """import threading as _ojstress_threading
for _ojstress_thread in _ojstress_threading.enumerate()[1:]:
    _ojstress_thread.daemon or _ojstress_thread.join()
"""


def counting(program: Program) -> Program:
    """Raises BuildFailed if our Python and the user's do not both understand the program."""
    try:
        with warnings.catch_warnings(action="ignore"):
            content = _instrumented(program.source.text).encode()
    except (SyntaxError, ValueError, RecursionError) as error:
        raise BuildFailed(str(error)) from None
    return build(replace(program.source, content=content), program.options, program.builder)


def profile(program: Program, input: bytes, cap: int, limits: Limits) -> Profile:
    """Samples are taken by CPU time, as a line such as `x in items` can hide any amount of work."""
    source = hosted(program.source, _GUESTS / "sampler.py")
    sampled = build(source, program.options, program.builder)
    limits = limits.with_time(_START_SECONDS + cap / NANOSECONDS, limits.wall_seconds)
    with closing(ColdRunner(sampled.command(limits), sampled.environment, limits)) as runner:
        run = runner.run(Job(input))
    # The newest thread comes first in a dump, and that is where a deep recursion is run.
    lines = map(_USERS_FRAME.search, _NEW_DUMP.split(run.stdout)[1:])
    return Profile([(1, int(line[1]) if line else 0) for line in lines], run.timed_out)


def _instrumented(text: str) -> str:
    module = ast.parse(text)
    futures = [node for node in module.body if _is_future(node)]
    module.body = [node for node in module.body if not _is_future(node)]
    locations = _add_counters(module)
    prelude = ast.parse((_GUESTS / "prelude.py").read_bytes()).body[1:]
    sizing = ast.parse(f"_ojstress_counts += [0] * {locations}").body
    ending = ast.parse(_AWAIT_THREADS * ("threading" in text) + "_ojstress_send()").body
    program = ast.Try(module.body or [ast.Pass()], [], [], ending)
    module.body = [*futures, *prelude, *sizing, program]
    return ast.unparse(module)


def _is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def _add_counters(module: ast.Module) -> int:
    """Returns the number of locations: runs of statements, and loops of comprehensions."""
    location = 0
    for node in list(ast.walk(module)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, ast.parse(f"_ojstress_step({location})", mode="eval").body)
            location += 1
        for name in _BODIES:
            body = getattr(node, name, None)
            if not isinstance(body, list):
                continue
            counted: list[ast.stmt] = []
            for run in _straight_runs(body):
                repeated = isinstance(node, _REPEATED) and not counted
                if repeated:
                    code = f"{_COUNT}\n{_CHECK}"
                else:
                    code = _COUNT
                counted += ast.parse(code.format(location=location, statements=len(run))).body + run
                location += 1
            setattr(node, name, counted)
    return location


def _straight_runs(body: list[ast.stmt]) -> list[list[ast.stmt]]:
    """A run ends at a compound statement, as that may leave the body."""
    runs: list[list[ast.stmt]] = [[]]
    for statement in body:
        runs[-1].append(statement)
        if hasattr(statement, "body") or isinstance(statement, ast.Match):
            runs.append([])
    return [run for run in runs if run]
