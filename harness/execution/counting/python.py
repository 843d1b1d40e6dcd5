"""Counts a Python program's steps, by rewriting its syntax tree to increment counters.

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

# The nominal time of one step: a statement, or a turn of a comprehension.
STEP_NANOSECONDS = 30

# The time that a profiled run gets beyond its cap, for the interpreter to start.
_START_SECONDS = 0.1
_GUESTS = Path(__file__).with_name("guests")
# The start of a dump by `faulthandler`. Further threads of one dump follow a blank line.
_NEW_DUMP = re.compile(rb"(?<!\n\n)(?:Current thread|Thread) 0x")
_USERS_FRAME = re.compile(rb'File "[^"]*/sampler-host/[^"]*", line (\d+)')
_BODIES = ("body", "orelse", "finalbody")
_REPEATED = (ast.For, ast.While, ast.FunctionDef)
_COUNT = "_ojstress_counts[{location}] += {statements}"
# Checks the cap, which sums all counters, only when a counter is a multiple of 1,024.
_CHECK = "if not _ojstress_counts[{location}] & 1023: _ojstress_check()"
_AWAIT_THREADS = """import threading as _ojstress_threading
for _ojstress_thread in _ojstress_threading.enumerate()[1:]:
    _ojstress_thread.daemon or _ojstress_thread.join()
"""


def counting(program: Program) -> Program:
    """Returns a build that counts its steps.

    Raises BuildFailed if our Python and the user's do not both understand the program.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            content = _instrumented(program.source.text).encode()
    except (SyntaxError, ValueError, RecursionError) as error:
        raise BuildFailed(str(error)) from None
    return build(replace(program.source, content=content), program.options, program.builder)


def profile(program: Program, input: bytes, cap: int, limits: Limits) -> Profile:
    """Runs the program, and samples its stack.

    Samples are taken by CPU time, as a line such as `x in items` can hide any amount of work.
    """
    source = hosted(program.source, _GUESTS / "sampler.py")
    sampled = build(source, program.options, program.builder)
    limits = limits.with_time(_START_SECONDS + cap / NANOSECONDS, limits.wall_seconds)
    with closing(ColdRunner(sampled.command(limits), sampled.environment, limits)) as runner:
        run = runner.run(Job(input))

    # The newest thread comes first in a dump, and that is where a deep recursion is run.
    samples = []
    for dump in _NEW_DUMP.split(run.stdout)[1:]:
        frame = _USERS_FRAME.search(dump)
        line = int(frame[1]) if frame else 0
        samples.append((1, line))
    return Profile(samples, run.timed_out)


def _instrumented(text: str) -> str:
    """Returns the source with counters, inside a `try` whose `finally` writes the counts."""
    module = ast.parse(text)
    # Imports from __future__ must stay ahead of the prelude.
    futures = [node for node in module.body if _is_future(node)]
    module.body = [node for node in module.body if not _is_future(node)]
    locations = _add_counters(module)

    prelude = ast.parse((_GUESTS / "prelude.py").read_bytes()).body[1:]
    sizing = ast.parse(f"_ojstress_counts += [0] * {locations}").body
    ending_code = "_ojstress_send()"
    if "threading" in text:
        ending_code = _AWAIT_THREADS + ending_code
    ending = ast.parse(ending_code).body
    program = ast.Try(module.body or [ast.Pass()], [], [], ending)
    module.body = [*futures, *prelude, *sizing, program]
    return ast.unparse(module)


def _is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def _add_counters(module: ast.Module) -> int:
    """Inserts a counter at each location, and returns how many there are.

    A location is a straight run of statements, or a loop of a comprehension.
    """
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
                # Only loops and calls can go on for long, so their first run checks the cap.
                if isinstance(node, _REPEATED) and not counted:
                    code = f"{_COUNT}\n{_CHECK}"
                else:
                    code = _COUNT
                counted += ast.parse(code.format(location=location, statements=len(run))).body + run
                location += 1
            setattr(node, name, counted)
    return location


def _straight_runs(body: list[ast.stmt]) -> list[list[ast.stmt]]:
    """Splits a body after each compound statement, as control may leave the body there."""
    runs: list[list[ast.stmt]] = [[]]
    for statement in body:
        runs[-1].append(statement)
        if hasattr(statement, "body") or isinstance(statement, ast.Match):
            runs.append([])
    return [run for run in runs if run]
