"""Derives the time limit of a package that states none, by timing its solutions.

The limit is the slowest run times the package's factor, rounded up to a multiple of its step. It is
cached on disk until the solutions or the cases change.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.commands.verifying.solution_runs import SolutionRuns, run_solutions
from harness.judging.jury.jury import open_jury
from harness.problem.model import DEFAULT_LIMITS, Problem, TimeLimitRule
from harness.results.verdict import Verdict
from harness.settings.budget import Progress, Warn
from harness.system.files import write_whole
from harness.system.folders import cache_folder
from harness.system.hashing import key_of


def with_time_limit(problem: Problem, jobs: int, progress: Progress, warn: Warn) -> Problem:
    """Returns the problem with its real time limit, timing the solutions unless that is cached."""
    rule = problem.time_limit_rule
    if rule is None:
        return problem
    package = rule.package or problem
    if seconds := _cached_seconds(package, rule):
        return _with_fixed_limit(problem, seconds)
    warn("the package states no time limit, so its solutions are timed once; --time-limit skips it")

    def timing(done: int, total: int | None, _: str) -> None:
        progress(done, total, "timed solution")

    with open_jury(package.for_judging(), warm=False, jobs=jobs) as jury:
        no_rules = dict.fromkeys(rule.solutions, ())
        runs = run_solutions(jury.built, no_rules, None, jobs, timing, only=rule.solutions)
    timed, explanation = derived_time_limit(package, runs)
    warn(explanation)
    return _with_fixed_limit(problem, timed.limits.cpu_seconds)


def with_least_time_limit(problem: Problem) -> Problem:
    """Returns the problem with its real time limit if known, or else the lowest possible one.

    Timing a package's solutions can take minutes. A wrong answer does not depend on the result,
    and neither does a pass that stays far below the least limit.
    """
    rule = problem.time_limit_rule
    if rule is None:
        return problem
    package = rule.package or problem
    if seconds := _cached_seconds(package, rule):
        return _with_fixed_limit(problem, seconds)
    least = _with_fixed_limit(problem, rule.step_seconds)
    return replace(least, time_limit_rule=replace(rule, package=package))


def derived_time_limit(problem: Problem, runs: Iterable[SolutionRuns]) -> tuple[Problem, str]:
    """Returns the problem with the limit that the runs imply, and a sentence that explains it.

    The limit is also written to the cache.
    """
    rule = problem.time_limit_rule
    assert rule is not None
    times = []
    for solution_runs in runs:
        for case in solution_runs.cases:
            if case.verdict is not Verdict.TLE:
                times.append((case.cpu_seconds, solution_runs.name, case.origin))
    if not times:
        seconds = DEFAULT_LIMITS.cpu_seconds
        explanation = f"no solution could be timed; the limit is {seconds:g} s"
        return _with_fixed_limit(problem, seconds), explanation

    slowest, solution, case_name = max(times)
    seconds = max(1, math.ceil(slowest * rule.factor / rule.step_seconds)) * rule.step_seconds
    with suppress(OSError):
        cache_file = _cache_file(problem, rule)
        cache_file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(cache_file, repr(seconds).encode())

    explanation = (
        f"the time limit is {seconds:g} s: {rule.factor:g} × {slowest:.2f} s, rounded up, "
        f"which {solution} takes on {case_name}"
    )
    return _with_fixed_limit(problem, seconds), explanation


def _with_fixed_limit(problem: Problem, seconds: float) -> Problem:
    return replace(problem, limits=problem.limits.with_time(seconds), time_limit_rule=None)


def _cached_seconds(problem: Problem, rule: TimeLimitRule) -> float | None:
    with suppress(OSError, ValueError):
        seconds = float(_cache_file(problem, rule).read_text())
        if 0 < seconds < math.inf:
            return seconds
    return None


def _cache_file(problem: Problem, rule: TimeLimitRule) -> Path:
    """Returns the path of the cached limit. Its name is a hash of all that the limit depends on."""
    files = []
    for part in rule.solutions:
        files += [part.path, *sorted(part.path.rglob("*"))]
    files += [case.source for case in problem.corpus if isinstance(case.source, Path)]

    states = []
    for file in files:
        info = file.stat()
        states.append((str(file), info.st_size, info.st_mtime_ns))

    timed = [sorted(names) for names in rule.solutions.values()]
    key = key_of(repr((states, timed, rule.factor, rule.step_seconds, problem.judge)))
    return cache_folder() / "time-limits-v1" / key
