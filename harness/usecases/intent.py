"""Which problem the user means. Testing a right program against the wrong one would accuse it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.jury.inputs import IllegalInput, admit, read_input
from harness.problem.cases import named_cases
from harness.problem.choice import Choice, Chosen, choose, overridden
from harness.problem.model import FixedCase, Problem
from harness.results import Result
from harness.usecases.venue import open_jury


def problem_for(choice: Choice, judged: Sequence[Path], case_paths: Sequence[Path]) -> Chosen:
    """The chosen problem, with the cases at `case_paths`, if any, in place of its corpus."""
    chosen = choose(choice, judged)
    if {path.resolve() for path in judged} & {path.resolve() for path in choice.references}:
        warning = "a submission is also a reference, so it cannot give a wrong answer"
        chosen = replace(chosen, warnings=(*chosen.warnings, warning))
    if chosen.by_default and choice.generators:
        _require_own_cases(chosen.problem)
    if not case_paths:
        return chosen
    problem, cases = chosen.problem, named_cases(case_paths)
    if chosen.by_default and _are_foreign(cases, problem):
        name = ", ".join(map(str, case_paths))
        problem = overridden(Problem(f"the cases in {name}", "cases"), choice)
    for case in cases:
        if not (case.answer or problem.references):
            raise UsageError(f"{case.source}: has no answer; put one in NAME.out, or give --ref")
    return replace(chosen, problem=replace(problem, corpus=cases))


def _require_own_cases(bundled: Problem) -> None:
    """`--gen` alone adds a generator to the bundled problem, or else `--ref` was forgotten."""
    with open_jury(bundled.without_solvers(), warm=False) as jury:
        if any(jury.objections(jury.generate([(bundled.generators[0], 0)]))):
            raise UsageError(
                f"{bundled.generators[0].part.name} makes an invalid case for {bundled.name}; "
                "if it is for another problem, add --ref REFERENCE"
            )


def _are_foreign(cases: tuple[FixedCase, ...], bundled: Problem) -> bool:
    """Whether cases bring their own answers, and not one of them is for the bundled problem."""
    if not any(case.answer for case in cases):
        return False
    with open_jury(bundled.without_solvers(), warm=False) as jury:
        for source in (case.source for case in cases if isinstance(case.source, Path)):
            with suppress(IllegalInput):
                admit(jury, read_input(source), source)
                return False
    return True


def with_doubt(result: Result) -> Result:
    """For a run in which nothing said which problem it is about."""
    example = result.counterexample
    if example is None or example.found.number > 1 or result.diagnosis:
        return result
    doubt = (
        "it fails the first case; if it is for another problem, give --ref and --gen, or --problem"
    )
    return replace(result, notes=(*result.notes, doubt))
