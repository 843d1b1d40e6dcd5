"""What can be said about a failure: facts, and a name where the program's behaviour proves one."""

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
_OTHER_SEEDS = 12
_STEADY_REPEATS = 4
_HASH_SEED_SECONDS = 0.5
_AT_ONCE_SECONDS = 0.25
"""A run that blows up is compared only with runs that are clearly quick."""


def diagnose(evaluator: Evaluator, failure: Outcome) -> tuple[tuple[str, ...], Diagnosis | None]:
    """Facts about a failure and, if the program's behaviour proves one, its known mistake."""
    problem, output = evaluator.jury.problem, failure.run.stdout[:_LONGEST_OUTPUT_BYTES]
    others = OtherCases(evaluator, failure)
    facts = [
        *_hash_seed_facts(evaluator, failure),
        *hints_for(evaluator, failure, others),
        *explained(problem, failure.case.input, failure.verdict, output),
    ]
    if problem.mistakes:
        diagnosis, likeness = identify(evaluator, failure)
    else:
        diagnosis, likeness = (None, None)
    if likeness:
        facts.append(likeness)
    # A named mistake explains a wrong answer in full, but does not say where a crash is.
    if diagnosis is None or failure.verdict is Verdict.RE:
        facts += _lines_at_fault(evaluator, failure, others)
    if not (diagnosis or likeness):
        facts += _pattern_facts(evaluator, failure, others)
    return tuple(facts), diagnosis


def explained(
    problem: Problem, input: bytes, verdict: Verdict | None = None, output: bytes | None = None
) -> list[str]:
    if problem.explainer is None:
        return []
    said = None if output is None else to_hook(output)
    with guarded("the explainer", input):
        return [str(fact) for fact in problem.explainer(to_hook(input), verdict, said)]


def _lines_at_fault(evaluator: Evaluator, failure: Outcome, others: OtherCases) -> list[str]:
    """In C and C++. Each kind of evidence costs a build, so the first that is found will do."""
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
    """What the outputs show, in any language."""
    if failure.verdict.is_costly or evaluator.jury.problem.interactor:
        return []
    return several_tests_facts(evaluator, failure) or relation_facts(evaluator, failure, others)


def _hash_seed_facts(evaluator: Evaluator, failure: Outcome) -> list[str]:
    """How to repeat a failure that another hash seed does not have. Its seed is remembered."""
    seed = failure.case.hash_seed
    if seed is None or evaluator.hash_seeds is None:
        return []
    evaluator.hash_seeds.remember(failure.case)
    limits = failure.limits_for_similar(evaluator.limits)
    if failure.verdict.is_blow_up:
        limits = limits.with_time(
            min(limits.cpu_seconds / 2, _AT_ONCE_SECONDS), limits.wall_seconds
        )

    def fails_with(hash_seed: int) -> bool:
        return evaluator.cold(failure.case._replace(hash_seed=hash_seed), limits).failed

    # A slow failure gets fewer runs.
    runs = int(_HASH_SEED_SECONDS / max(min(failure.run.cpu_seconds, limits.cpu_seconds), 0.001))
    others = [other for other in range(1, 1 + min(max(2, runs), _OTHER_SEEDS)) if other != seed]
    passing = next((other for other in others if not fails_with(other)), None)
    if passing is None:
        return []
    # A program that draws random numbers also fails only at times, but under any seed.
    for _ in range(min(max(1, runs // 2), _STEADY_REPEATS)):
        if fails_with(passing) or not fails_with(seed):
            return []
    return [
        f"it fails with PYTHONHASHSEED={seed} and passes with PYTHONHASHSEED={passing}, "
        "so it depends on the order of a set, or on hash()"
    ]
