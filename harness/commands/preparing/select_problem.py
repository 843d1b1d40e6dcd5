"""Loads the problem that the user means.

If nothing names a problem, the bundled one is used. A right program for another problem would fail
it, so the user's cases and generators are first checked for belonging to it.
"""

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
from harness.system.encoding import decode
from harness.system.files import STDIN

_MAX_SIZE_FACTOR = 50
"""A file this many times larger than the bundled problem's largest case is not for that problem.

The margin leaves room for extra whitespace.
"""


def load_problem(options: ProblemOptions, warn: Warn) -> Problem:
    """Loads the problem for a command that judges no submission."""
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
    """Chooses the problem for the programs in `judged`. Any `case_paths` replace its corpus.

    `timed` settles the time limit. It is called first, as it may need the original corpus.
    """
    chosen = choose(options, judged)
    chosen = replace(chosen, problem=timed(chosen.problem))
    if {path.resolve() for path in judged} & {path.resolve() for path in options.references}:
        warning = "a submission is also a reference, so it cannot give a wrong answer"
        chosen = replace(chosen, warnings=(*chosen.warnings, warning))
    if chosen.by_default and options.generators:
        _require_generator_fits(chosen.problem)
    if not case_paths:
        return chosen

    given = given_cases(case_paths)
    problem = chosen.problem
    cases = given.cases
    if chosen.by_default and (options.no_references or _are_for_another_problem(cases, problem)):
        name = ", ".join(map(str, case_paths))
        problem = overridden(Problem(f"the cases in {name}", "cases"), options)
    if not (problem.references or problem.spec or problem.interactor or options.no_references):
        for case in cases:
            if not case.answer:
                raise UsageError(
                    f"{case.source}: has no answer; put one in NAME.out, or give --ref or --no-ref"
                )
    return Chosen(replace(problem, corpus=cases), (*chosen.warnings, *given.warnings))


def _require_generator_fits(bundled: Problem) -> None:
    """Raises UsageError if the generator's first case is invalid for the bundled problem.

    `--gen` alone adds a generator to the bundled problem, but the user may have forgotten `--ref`.
    """
    with open_jury(bundled.without_solvers(), warm=False) as jury:
        if any(jury.validate(jury.generate([(bundled.generators[0], 0)]))):
            raise UsageError(
                f"{bundled.generators[0].part.name} makes an invalid case for {bundled.name}; "
                "if it is for another problem, add --ref REFERENCE or --no-ref"
            )


def _are_for_another_problem(cases: Sequence[FixedCase], bundled: Problem) -> bool:
    """Returns whether none of the cases seems to be for the bundled problem."""
    bundled_inputs = []
    for case in bundled.corpus:
        if text := _input_within(case):
            bundled_inputs.append(text)
    most_bytes = _MAX_SIZE_FACTOR * max(map(len, bundled_inputs), default=0)

    texts = []
    for case in cases:
        text = _input_within(case, most_bytes)
        if text is not None:
            texts.append(text)

    with open_jury(bundled.without_solvers(), warm=False) as jury:
        for text in texts:
            with suppress(IllegalInput):
                admit(jury, text, "")
                return False

    if any(case.answer for case in cases):
        return True
    # An illegal input without an answer may be a mistyped one for the bundled problem.
    return not any(_is_laid_out_as(bundled_inputs, text) for text in texts)


def _input_within(case: FixedCase, most_bytes: int = INPUT_LIMIT_BYTES) -> bytes | None:
    """Returns the case's input, or None if it is over `most_bytes` or a program makes it."""
    source = case.source
    if isinstance(source, Path) and (source == STDIN or source.stat().st_size <= most_bytes):
        source = InlineText(str(source), read_input(source))
    if isinstance(source, InlineText) and len(source.data) <= most_bytes:
        return source.data
    return None


def _is_laid_out_as(examples: Sequence[bytes], text: bytes) -> bool:
    """Returns whether most non-blank lines have as many words as some line of the examples."""
    usual_counts = {len(line.split()) for example in examples for line in example.splitlines()}
    word_counts = [len(line.split()) for line in decode(text).text.splitlines() if line.split()]
    if not word_counts:
        return True
    matching = sum(count in usual_counts for count in word_counts)
    return 2 * matching > len(word_counts)
