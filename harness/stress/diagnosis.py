"""Diagnoses a failure: gathers facts, and names a known mistake if behaviour proves one."""

from harness.judging.cases.case import Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.other_cases import OtherCases
from harness.judging.hints.compiler_warnings import warning_facts
from harness.judging.hints.general import hints_for
from harness.judging.hints.sanitizer_facts import sanitizer_facts
from harness.judging.parts.hook_calls import guarded, to_hook
from harness.problem.model import Problem
from harness.results.stress import Diagnosis
from harness.results.verdict import Verdict
from harness.stress.causes.relations import relation_facts
from harness.stress.causes.several_tests import several_tests_facts
from harness.stress.known_mistakes import identify

_LONGEST_OUTPUT_BYTES = 1 << 16
"""How much of the output the problem's explainer is given."""
_OTHER_SEEDS = 12
"""The most hash seeds that are tried, in search of one that passes."""
_MOST_RECHECKS = 4
"""The most times that the passing and the failing hash seed are each run again."""
_HASH_SEED_SECONDS = 0.5
"""About how much CPU time goes to trying other hash seeds, so a slow failure gets fewer."""
_QUICK_RUN_SECONDS = 0.25
"""After a TLE or an MLE, another hash seed counts as passing only if it is this quick."""


def diagnose(evaluator: Evaluator, failure: Outcome) -> tuple[tuple[str, ...], Diagnosis | None]:
    """Returns facts about a failure, and its known mistake if the behaviour proves one."""
    problem = evaluator.jury.problem
    output = failure.run.stdout[:_LONGEST_OUTPUT_BYTES]
    others = OtherCases(evaluator, failure)
    facts = [
        *_hash_seed_facts(evaluator, failure),
        *hints_for(evaluator, failure, others),
        *explained(problem, failure.case.input, failure.verdict, output),
    ]

    diagnosis = resemblance = None
    if problem.mistakes:
        diagnosis, resemblance = identify(evaluator, failure)
    if resemblance:
        facts.append(resemblance)

    # A named mistake explains a wrong answer in full, but does not say where a crash is.
    if diagnosis is None or failure.verdict is Verdict.RE:
        facts += _lines_at_fault(evaluator, failure, others)
    if not (diagnosis or resemblance):
        facts += _pattern_facts(evaluator, failure, others)
    return tuple(facts), diagnosis


def explained(
    problem: Problem, input: bytes, verdict: Verdict | None = None, output: bytes | None = None
) -> list[str]:
    """Returns the facts that the problem's explainer hook gives about `input`, if there is one."""
    if problem.explainer is None:
        return []
    output_text = None if output is None else to_hook(output)
    with guarded("the explainer", input):
        return [str(fact) for fact in problem.explainer(to_hook(input), verdict, output_text)]


def _lines_at_fault(evaluator: Evaluator, failure: Outcome, others: OtherCases) -> list[str]:
    """Returns facts that point at lines of a C or C++ source, from warnings or sanitizers.

    Each kind of evidence costs a build, so the first that is found will do.
    """
    program = evaluator.runner.program
    if not program.language.sanitizable or program.sanitized:
        return []
    if failure.verdict.is_costly or evaluator.jury.problem.interactor:
        return []
    if facts := warning_facts(evaluator, failure, others):
        return facts
    # The sanitizers explain most crashes but few wrong answers, and would double a class's builds.
    if failure.verdict is Verdict.WA and evaluator.is_one_of_many:
        return []
    return sanitizer_facts(evaluator, failure, others)


def _pattern_facts(evaluator: Evaluator, failure: Outcome, others: OtherCases) -> list[str]:
    """Returns facts that follow from the outputs alone, in any language."""
    if failure.verdict.is_costly or evaluator.jury.problem.interactor:
        return []
    return several_tests_facts(evaluator, failure) or relation_facts(evaluator, failure, others)


def _hash_seed_facts(evaluator: Evaluator, failure: Outcome) -> list[str]:
    """Returns a fact if the failure depends on Python's hash seed. The seed is also remembered."""
    seed = failure.case.hash_seed
    if seed is None or evaluator.hash_seeds is None:
        return []
    evaluator.hash_seeds.remember(failure.case)
    limits = failure.limits_for_similar(evaluator.limits)
    if failure.verdict.is_blow_up:
        limits = limits.with_time(
            min(limits.cpu_seconds / 2, _QUICK_RUN_SECONDS), limits.wall_seconds
        )

    def fails_with(hash_seed: int) -> bool:
        return evaluator.cold(failure.case._replace(hash_seed=hash_seed), limits).failed

    run_seconds = max(min(failure.run.cpu_seconds, limits.cpu_seconds), 0.001)
    affordable_runs = int(_HASH_SEED_SECONDS / run_seconds)
    last_seed = min(max(2, affordable_runs), _OTHER_SEEDS)  # Of two, one is not the failing seed.
    other_seeds = [other for other in range(1, last_seed + 1) if other != seed]
    for passing_seed in other_seeds:
        if not fails_with(passing_seed):
            break
    else:
        return []
    # A program that draws random numbers also fails only at times, but under any seed.
    rechecks = min(max(1, affordable_runs // 2), _MOST_RECHECKS)  # Each takes two runs.
    for _ in range(rechecks):
        if fails_with(passing_seed) or not fails_with(seed):
            return []
    return [
        f"it fails with PYTHONHASHSEED={seed} and passes with PYTHONHASHSEED={passing_seed}, "
        "so it depends on the order of a set, or on hash()"
    ]
