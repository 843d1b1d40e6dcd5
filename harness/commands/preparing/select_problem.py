"""Which problem the user means. Testing a right program against the wrong one would accuse it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.errors import IllegalInput, UsageError
from harness.judging.cases.files import admit, read_input
from harness.judging.jury.jury import open_jury
from harness.problem.cases import given_cases
from harness.problem.loading import Chosen, choose, overridden
from harness.problem.model import FixedCase, InlineText, Problem
from harness.settings.budget import Warn
from harness.settings.limits import INPUT_LIMIT_BYTES
from harness.settings.options import ProblemOptions
from harness.system.files import STDIN, decode

_ROOM_FOR_SLACK = 50
"""How many times the size of the largest stored case a file may have, with all its blanks."""


def load_problem(options: ProblemOptions, warn: Warn) -> Problem:
    """The problem for a command that judges no submission."""
    chosen = choose(options)
    for warning in chosen.warnings:
        warn(warning)
    return chosen.problem


def problem_for(
    options: ProblemOptions,
    judged: Sequence[Path],
    case_paths: Sequence[Path],
    timed: Callable[[Problem], Problem],
) -> Chosen:
    """The chosen problem, with the cases at `case_paths`, if any, in place of its corpus.

    `timed` settles the time limit, for which it may need that corpus.
    """
    chosen = choose(options, judged)
    chosen = replace(chosen, problem=timed(chosen.problem))
    if {path.resolve() for path in judged} & {path.resolve() for path in options.references}:
        warning = "a submission is also a reference, so it cannot give a wrong answer"
        chosen = replace(chosen, warnings=(*chosen.warnings, warning))
    if chosen.by_default and options.generators:
        _require_own_cases(chosen.problem)
    if not case_paths:
        return chosen
    given = given_cases(case_paths)
    problem, cases = chosen.problem, given.cases
    if chosen.by_default and (options.no_references or _are_foreign(cases, problem)):
        name = ", ".join(map(str, case_paths))
        problem = overridden(Problem(f"the cases in {name}", "cases"), options)
    if not (problem.references or problem.spec or problem.interactor or options.no_references):
        for case in (case for case in cases if not case.answer):
            raise UsageError(
                f"{case.source}: has no answer; put one in NAME.out, or give --ref or --no-ref"
            )
    return Chosen(replace(problem, corpus=cases), (*chosen.warnings, *given.warnings))


def _require_own_cases(bundled: Problem) -> None:
    """`--gen` alone adds a generator to the bundled problem, or else `--ref` was forgotten."""
    with open_jury(bundled.without_solvers(), warm=False) as jury:
        if any(jury.validate(jury.generate([(bundled.generators[0], 0)]))):
            raise UsageError(
                f"{bundled.generators[0].part.name} makes an invalid case for {bundled.name}; "
                "if it is for another problem, add --ref REFERENCE or --no-ref"
            )


def _are_foreign(cases: Sequence[FixedCase], bundled: Problem) -> bool:
    """Whether none is for the bundled problem. An illegal one without an answer may be a typo."""
    own = [text for case in bundled.corpus if (text := _text(case))]
    most_bytes = _ROOM_FOR_SLACK * max(map(len, own), default=0)
    texts = [text for case in cases if (text := _text(case, most_bytes)) is not None]
    with open_jury(bundled.without_solvers(), warm=False) as jury:
        for text in texts:
            with suppress(IllegalInput):
                admit(jury, text, "")
                return False
    return any(case.answer for case in cases) or not any(_is_laid_out_as(own, t) for t in texts)


def _text(case: FixedCase, most_bytes: int = INPUT_LIMIT_BYTES) -> bytes | None:
    """The input, unless it is larger than that."""
    source = case.source
    if isinstance(source, Path) and (source == STDIN or source.stat().st_size <= most_bytes):
        source = InlineText(str(source), read_input(source))
    if isinstance(source, InlineText) and len(source.data) <= most_bytes:
        return source.data
    return None


def _is_laid_out_as(examples: Sequence[bytes], text: bytes) -> bool:
    """Whether most of its lines have as many words as some line of the examples."""
    usual = {len(line.split()) for example in examples for line in example.splitlines()}
    widths = [width for line in decode(text)[0].splitlines() if (width := len(line.split()))]
    return 2 * sum(width in usual for width in widths) > len(widths) or not widths
