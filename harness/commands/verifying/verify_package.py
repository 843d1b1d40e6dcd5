"""`verify` for an ICPC or Polygon package: valid cases, and each solution's expected verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness.commands.stressing.sandbox import sandbox_for
from harness.commands.verifying.cross_check import cross_check
from harness.commands.verifying.solution_runs import (
    CaseRun,
    SolutionRuns,
    breach,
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
_GENERATED = SearchBudget(cases=200, seconds=10)


def verify_package(
    problem: Problem, sandbox: str, jobs: int, progress: Progress, warn: Warn
) -> Verification:
    right = [p for p in (*problem.references, *problem.accepted) if isinstance(p, ProgramPart)]
    solutions = {
        **dict.fromkeys(right, (_ACCEPTED,)),
        **{wrong.part: wrong.expectations for wrong in problem.known_wrong},
    }
    # The package's own generators only repeat the cases that are checked here anyway.
    added = tuple(
        generator for generator in selected(problem.generators) if not generator.may_repeat
    )
    problem = replace(problem, generators=added)
    if not added and all(case.answer for case in problem.corpus):
        problem = replace(problem, references=(), oracle=None)
    with open_jury(problem, warm=bool(added), jobs=jobs) as jury:
        checks = [_validity(jury, progress)]
        if not right:
            checks.append(Check(False, "it has no accepted solution that ojstress can run"))
        for warning in (*try_validators(jury), *try_checker(jury, Stream(problem.corpus))):
            warn(warning)
        jury.close()
        if added:
            count = cross_check(jury.built, Stream((), added), _GENERATED, jobs, progress)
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
            problem, how = derived_time_limit(problem, timings)
            checks.append(Check(True, how))
        rest = {part: rules for part, rules in solutions.items() if part not in runs}
        built = replace(jury.built, problem=problem)
        runs |= zip(rest, run_solutions(built, rest, box, jobs, progress), strict=True)
        stated = [(part, r.points) for part, rules in solutions.items() for r in rules if r.points]
        unchecked = list(problem.unchecked)
        if has_known_points(problem):
            # Most have met every case already. The others stopped once their verdict was settled.
            unfinished = {p: None for p, _ in stated if len(runs[p].cases) < len(problem.corpus)}
            whole = runs | scoring_runs(built, list(unfinished), box, jobs, progress)
            checks += [points_check(problem, whole[part], *points) for part, points in stated]
        else:
            unchecked += [f"{runs[part].name}: its score" for part, _ in stated]
    catches = tuple(_catch(problem, runs[part], rules) for part, rules in solutions.items())
    for each in runs.values():
        if each.standard_note:
            warn(f"{each.name} {each.standard_note}; check that the judge offers the former")
    judge = judges()[problem.judge or DEFAULT_JUDGE]
    late = (part for part, rules in solutions.items() if _is_late(runs[part], rules))
    for hint in {judge.speed_hint(language_of(part.path)) for part in late}:
        if hint:
            warn(hint)
    return Verification(problem.name, tuple(checks), catches, tuple(unchecked))


def _is_late(runs: SolutionRuns, rules: Sequence[Expectation]) -> bool:
    breaches = (breach(rule, runs.cases) for rule in rules)
    return any(case and case.verdict is Verdict.TLE for case in breaches)


def _validity(jury: Jury, progress: Progress) -> Check:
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
    input = load_input(jury, case)
    if jury.problem.has_validators_of(case) and not jury.problem.spec:
        found = [validator_of(part, jury.runners)([input], False)[0] for part in case.validators]
    else:
        found = jury.validate([input])
    for objection in [*filter(None, found)][:1]:
        line = f", line {objection.line}" if objection.line else ""
        yield f"{case.name}{line}: {objection.rule}"


def _catch(problem: Problem, runs: SolutionRuns, rules: Sequence[Expectation]) -> Catch:
    name, cases = runs.name, runs.cases
    slowest = max((case.cpu_seconds for case in cases), default=0)
    if runs.error:
        return Catch(name, runs.is_excused, remark=f"not judged: {runs.error}")
    if not cases:
        return Catch(name, False, remark="not judged: there is no case")
    for rule in rules:
        if case := breach(rule, cases):
            why = f": {case.reason}" if case.reason else ""
            remark = (
                f"{case.verdict} on {case.origin}, where it may only get {_either(rule.permitted)}"
            )
            return Catch(name, False, remark=remark + why)
    fewer = _fewer_points(problem, cases)
    for rule in rules:
        if not (is_met(rule, cases) or (rule.or_fewer_points and fewer)):
            if rule.cases:
                where = f"none of {', '.join(sorted(rule.cases))}"
            else:
                where = "no case"
            remark = f"{where} gives {_either(rule.required)}; the slowest takes {slowest:.2f} s"
            fix = "" if rule.cases else "; `ojstress corpus harden` looks for one"
            return Catch(name, False, remark=remark + fix)
    if failed := [case for case in cases if case.verdict is not Verdict.AC]:
        wanted = (c for c in failed if all(c.verdict in r.required for r in rules if not r.cases))
        case = next(wanted, failed[0])
        return Catch(name, True, remark=f"{case.verdict} on {case.origin}")
    return Catch(name, True, remark=f"AC, in {slowest:.2f} s{fewer}")


def _fewer_points(problem: Problem, cases: Sequence[CaseRun]) -> str:
    """How a solution that was run on all cases falls short of full marks, if it does."""
    if len(cases) < len(problem.corpus):
        return ""
    score = marks_from(problem, cases).score
    if score < 100:
        return f", with a score of {score:g}"
    return ""


def _either(verdicts: frozenset[Verdict]) -> str:
    return " or ".join(verdict for verdict in Verdict if verdict in verdicts - {Verdict.OLE})
