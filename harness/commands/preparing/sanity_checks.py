"""Tests a problem's references, generators, validators and checker before they are trusted."""

from collections.abc import Iterator

from harness.commands.stressing.reference_check import check_references
from harness.judging.cases.stream import Stream
from harness.judging.jury.jury import Jury
from harness.judging.sanity.checker import try_checker
from harness.judging.sanity.spec_samples import check_samples
from harness.judging.sanity.validator import try_validators
from harness.judging.sanity.variety import check_variety
from harness.problem.model import ProgramPart


def try_parts(jury: Jury, stream: Stream) -> tuple[str, ...]:
    """Runs all the sanity checks, and returns their warnings.

    Raises an error if a part would accuse a right program, or pass every wrong one.
    """
    check_samples(jury)
    if stream.generators:
        check_references(jury, stream)
    programs = [
        generator for generator in stream.generators if isinstance(generator.part, ProgramPart)
    ]
    return (
        *_unusual_standards(jury),
        *check_variety(jury, programs),
        *try_validators(jury),
        *try_checker(jury, stream),
    )


def _unusual_standards(jury: Jury) -> Iterator[str]:
    """Yields a warning for each part that compiles only in an unusual version of its language."""
    for part, runnable in jury.built.runnables.items():
        if note := runnable.program.standard_note:
            yield f"{jury.problem.name_of(part)} {note}, so it runs as the former"
