"""`verify` for an ICPC or Polygon package: checks its cases and its solutions' verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.commands.stressing.sandbox import sandbox_for
from harness.commands.verifying.cross_check import cross_check
from harness.commands.verifying.solution_runs import (
    CaseRun,
    SolutionRuns,
    first_violation,
    is_met,
    marks_from,
    run_solutions,
)
from harness.commands.verifying.stated_scores import has_known_points, points_check, scoring_runs
from harness.commands.verifying.time_limit import derived_time_limit
from harness.execution.languages import DEFAULT_JUDGE, judges, language_of
from harness.judging.cases.files import load_input
from harness.judging.cases.stream import Stream, selected
from harness.judging.jury.jury import Jury, open_jury
from harness.judging.parts.roles import validator_of
from harness.judging.sanity.checker import try_checker
from harness.judging.sanity.validator import try_validators
from harness.problem.model import Expectation, FixedCase, Problem, ProgramPart
from harness.results.verdict import Verdict
from harness.results.verify import Catch, Check, Verification
from harness.settings.budget import Progress, SearchBudget, Warn
from harness.text import counted

_ACCEPTED = Expectation(frozenset({Verdict.AC}), frozenset({Verdict.AC}))
_MOST_LISTED = 10
"""How many invalid cases the report names."""
_CROSS_CHECK_BUDGET = SearchBudget(cases=200, seconds=10)


def verify_package(
    problem: Problem, sandbox: str, jobs: int, progress: Progress, warn: Warn
) -> Verification:
    right = [p for p in (*problem.references, *problem.accepted) if isinstance(p, ProgramPart)]
    solutions = {
        **dict.fromkeys(right, (_ACCEPTED,)),
        **{wrong.part: wrong.expectations for wrong in problem.known_wrong},
    }

    # The package's own generators only repeat the cases that are checked here anyway.
    added_generators = tuple(
        generator for generator in selected(problem.generators) if not generator.may_repeat
    )
    problem = replace(problem, generators=added_generators)
    if not added_generators and all(case.answer for case in problem.corpus):
        problem = replace(problem, references=(), oracle=None)

    with open_jury(problem, warm=bool(added_generators), jobs=jobs) as jury:
        checks = [_validity_check(jury, progress)]
        if not right:
            checks.append(Check(False, "it has no accepted solution that ojstress can run"))
        for warning in (*try_validators(jury), *try_checker(jury, Stream(problem.corpus))):
            warn(warning)
        jury.close()
        if added_generators:
            count = cross_check(
                jury.built, Stream((), added_generators), _CROSS_CHECK_BUDGET, jobs, progress
            )
            checks.append(Check(True, f"{counted(count, 'generated case')}, with no fault found"))

        box, _ = sandbox_for(jury.built, sandbox, (), strangers=False)
        runs = {}
        if rule := problem.time_limit_rule:
            timed = {part: solutions.get(part, ()) for part in rule.solutions}
            timings = run_solutions(jury.built, timed, box, jobs, progress, only=rule.solutions)
            # One that was timed on only some cases is run again, with the limit.
            for (part, names), timing in zip(rule.solutions.items(), timings, strict=True):
                if len(names) == len(problem.corpus):
                    runs[part] = timing
            problem, explanation = derived_time_limit(problem, timings)
            checks.append(Check(True, explanation))
        rest = {part: rules for part, rules in solutions.items() if part not in runs}
        built = replace(jury.built, problem=problem)
        runs |= zip(rest, run_solutions(built, rest, box, jobs, progress), strict=True)

        stated = []
        for part, rules in solutions.items():
            stated += [(part, expected.points) for expected in rules if expected.points]
        unchecked = list(problem.unchecked)
        if has_known_points(problem):
            # Most have met every case already. The others stopped once their verdict was settled.
            unfinished = {p: None for p, _ in stated if len(runs[p].cases) < len(problem.corpus)}
            whole = runs | scoring_runs(built, list(unfinished), box, jobs, progress)
            checks += [points_check(problem, whole[part], *points) for part, points in stated]
        else:
            unchecked += [f"{runs[part].name}: its score" for part, _ in stated]

    catches = tuple(
        _check_expectations(problem, runs[part], rules) for part, rules in solutions.items()
    )
    for solution_runs in runs.values():
        if solution_runs.standard_note:
            note = f"{solution_runs.name} {solution_runs.standard_note}"
            warn(f"{note}; check that the judge offers the former")
    judge = judges()[problem.judge or DEFAULT_JUDGE]
    too_slow = (part for part, rules in solutions.items() if _has_forbidden_tle(runs[part], rules))
    for hint in {judge.speed_hint(language_of(part.path)) for part in too_slow}:
        if hint:
            warn(hint)
    return Verification(problem.name, tuple(checks), catches, tuple(unchecked))


def _has_forbidden_tle(runs: SolutionRuns, rules: Sequence[Expectation]) -> bool:
    violations = (first_violation(rule, runs.cases) for rule in rules)
    return any(case and case.verdict is Verdict.TLE for case in violations)


def _validity_check(jury: Jury, progress: Progress) -> Check:
    cases = jury.problem.corpus
    if not (cases and jury.problem.is_validated):
        return Check(bool(cases), f"{counted(len(cases), 'case')}, which no validator checks")
    findings: list[str] = []
    for done, case in enumerate(cases):
        progress(done, len(cases), "case")
        findings += _objections(jury, case)
    if len(findings) > _MOST_LISTED:
        findings[_MOST_LISTED:] = [f"and {len(findings) - _MOST_LISTED} more cases are invalid"]
    return Check(not findings, "\n".join(findings) or f"{counted(len(cases), 'case')}, all valid")


def _objections(jury: Jury, case: FixedCase) -> Iterator[str]:
    """Yields the first objection of a validator to the case, if there is one."""
    input = load_input(jury, case)
    if jury.problem.has_validators_of(case) and not jury.problem.spec:
        found = [validator_of(part, jury.runners)([input], False)[0] for part in case.validators]
    else:
        found = jury.validate([input])
    for objection in filter(None, found):
        place = case.name
        if objection.line:
            place += f", line {objection.line}"
        yield f"{place}: {objection.rule}"
        return


def _check_expectations(
    problem: Problem, runs: SolutionRuns, rules: Sequence[Expectation]
) -> Catch:
    """Checks that a solution got no forbidden verdict, and every required one."""
    name = runs.name
    cases = runs.cases
    slowest = max((case.cpu_seconds for case in cases), default=0)
    if runs.error:
        return Catch(name, runs.is_excused, remark=f"not judged: {runs.error}")
    if not cases:
        return Catch(name, False, remark="not judged: there is no case")

    for rule in rules:
        if case := first_violation(rule, cases):
            permitted = _verdicts_with_or(rule.permitted)
            remark = f"{case.verdict} on {case.origin}, where it may only get {permitted}"
            if case.reason:
                remark += f": {case.reason}"
            return Catch(name, False, remark=remark)

    partial_score = _partial_score_remark(problem, cases)
    for rule in rules:
        if is_met(rule, cases) or (rule.or_fewer_points and partial_score):
            continue
        if rule.cases:
            where = f"none of {', '.join(sorted(rule.cases))}"
        else:
            where = "no case"
        required = _verdicts_with_or(rule.required)
        remark = f"{where} gives {required}; the slowest takes {slowest:.2f} s"
        if not rule.cases:
            remark += "; `ojstress corpus harden` looks for one"
        return Catch(name, False, remark=remark)

    if failed := [case for case in cases if case.verdict is not Verdict.AC]:
        case = _failure_to_show(failed, rules)
        return Catch(name, True, remark=f"{case.verdict} on {case.origin}")
    return Catch(name, True, remark=f"AC, in {slowest:.2f} s{partial_score}")


def _failure_to_show(failed: Sequence[CaseRun], rules: Sequence[Expectation]) -> CaseRun:
    """Returns the first failure that meets every rule about all the cases, or else the first."""
    general_rules = [rule for rule in rules if not rule.cases]
    for case in failed:
        if all(case.verdict in rule.required for rule in general_rules):
            return case
    return failed[0]


def _partial_score_remark(problem: Problem, cases: Sequence[CaseRun]) -> str:
    """Returns ", with a score of N" if all cases were run and it is below 100, or else ""."""
    if len(cases) < len(problem.corpus):
        return ""
    score = marks_from(problem, cases).score
    if score < 100:
        return f", with a score of {score:g}"
    return ""


def _verdicts_with_or(verdicts: frozenset[Verdict]) -> str:
    return " or ".join(verdict for verdict in Verdict if verdict in verdicts - {Verdict.OLE})
