"""The time limit of a package that states none, which follows from its solutions' speed."""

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
    """The solutions are timed once, and again only when they or the cases have changed."""
    if (rule := problem.time_limit_rule) is None:
        return problem
    package = rule.package or problem
    if seconds := _recorded_seconds(package, rule):
        return _limited(problem, seconds)
    warn("the package states no time limit, so its solutions are timed once; --time-limit skips it")

    def timing(done: int, total: int | None, _: str) -> None:
        progress(done, total, "timed solution")

    with open_jury(package.for_judging(), warm=False, jobs=jobs) as jury:
        no_rules = dict.fromkeys(rule.solutions, ())
        runs = run_solutions(jury.built, no_rules, None, jobs, timing, only=rule.solutions)
    timed, how = derived_time_limit(package, runs)
    warn(how)
    return _limited(problem, timed.limits.cpu_seconds)


def with_least_time_limit(problem: Problem) -> Problem:
    """With its limit if that is known, and else with the least that its rule could give.

    Timing a package's solutions can take minutes. A wrong answer does not depend on the result,
    and neither does a pass that stays far below the least limit.
    """
    if (rule := problem.time_limit_rule) is None:
        return problem
    package = rule.package or problem
    if seconds := _recorded_seconds(package, rule):
        return _limited(problem, seconds)
    least = _limited(problem, rule.step_seconds)
    return replace(least, time_limit_rule=replace(rule, package=package))


def derived_time_limit(problem: Problem, runs: Iterable[SolutionRuns]) -> tuple[Problem, str]:
    """The problem with the limit that these runs imply, and a sentence on how it came about."""
    rule = problem.time_limit_rule
    assert rule is not None
    times = [
        (case.cpu_seconds, each.name, case.origin)
        for each in runs
        for case in each.cases
        if case.verdict is not Verdict.TLE
    ]
    if not times:
        seconds = DEFAULT_LIMITS.cpu_seconds
        return _limited(problem, seconds), f"no solution could be timed; the limit is {seconds:g} s"
    slowest, solution, case_name = max(times)
    seconds = max(1, math.ceil(slowest * rule.factor / rule.step_seconds)) * rule.step_seconds
    with suppress(OSError):
        record = _record(problem, rule)
        record.parent.mkdir(parents=True, exist_ok=True)
        write_whole(record, repr(seconds).encode())
    return _limited(problem, seconds), (
        f"the time limit is {seconds:g} s: {rule.factor:g} × {slowest:.2f} s, rounded up, "
        f"which {solution} takes on {case_name}"
    )


def _limited(problem: Problem, seconds: float) -> Problem:
    return replace(problem, limits=problem.limits.with_time(seconds), time_limit_rule=None)


def _recorded_seconds(problem: Problem, rule: TimeLimitRule) -> float | None:
    with suppress(OSError, ValueError):
        if 0 < (seconds := float(_record(problem, rule).read_text())) < math.inf:
            return seconds
    return None


def _record(problem: Problem, rule: TimeLimitRule) -> Path:
    files = [file for part in rule.solutions for file in (part.path, *sorted(part.path.rglob("*")))]
    files += [case.source for case in problem.corpus if isinstance(case.source, Path)]
    states = [(str(file), (info := file.stat()).st_size, info.st_mtime_ns) for file in files]
    timed = [sorted(names) for names in rule.solutions.values()]
    key = key_of(repr((states, timed, rule.factor, rule.step_seconds, problem.judge)))
    return cache_folder() / "time-limits-v1" / key
