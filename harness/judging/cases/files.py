"""Loads fixed cases from their files, cleaning up the input and checking that it is legal."""

from collections.abc import Iterator
from pathlib import Path

from harness.errors import IllegalInput, ProblemFault, Refusal, UsageError
from harness.inputs.normalize import Reading, as_a_judge_gives, as_meant, in_utf8, readings, trimmed
from harness.judging.cases.case import Case
from harness.judging.jury.jury import Jury
from harness.judging.parts.program_parts import ProgramGenerator
from harness.problem.comparison import WHITESPACE
from harness.problem.model import FixedCase, InlineText, Problem, ProgramPart
from harness.settings.limits import INPUT_LIMIT_BYTES, MB, OUTPUT_LIMIT_BYTES
from harness.system.files import read_limited

_SAVED_CASE_SECONDS = 1
"""How long the references get for a saved failure. After that it runs without an answer.

It may have been too large for them even in the run that saved it.
"""
_MAX_NOTED_BYTES = MB
"""Larger files get no notes on their encoding or whitespace."""


def read_input(path: Path) -> bytes:
    return read_limited(path, INPUT_LIMIT_BYTES, "an input file")


def admit(jury: Jury, data: bytes, label: str | Path) -> Reading:
    """Returns the least altered reading of `data` that is valid, or raises IllegalInput.

    A reading is the data with some flaws of encoding or whitespace corrected.
    """
    for reading in readings(data):
        (objection,) = jury.validate([reading.data])
        if objection is None:
            return reading
    assert objection is not None
    # Each reading is cleaned up, but a rare format requires what the clean-up removes.
    if jury.validate([data]) == [None]:
        return Reading(data, ())

    place = f"{label}"
    if objection.line:
        place += f":{reading.line_in_file(objection.line)}"
    raise IllegalInput(f"{place}: {objection.rule}")


def load_case(jury: Jury, fixed: FixedCase) -> Case:
    """Loads a case with its stored answer, or else with the references' answer."""
    input = load_input(jury, fixed)
    if fixed.answer is None:
        return Case(input, _reference_answer(jury, fixed, input), fixed.name)

    most_bytes = max(OUTPUT_LIMIT_BYTES, jury.problem.limits.output_bytes)
    answer = _content(fixed.answer, most_bytes, "an answer file")
    if jury.problem.comparison.rule in ("exact", WHITESPACE):
        # Whitespace matters to these rules, so at most the encoding is changed.
        if not fixed.official:
            answer = in_utf8(answer)
    elif fixed.official:
        answer = as_a_judge_gives(answer)
    else:
        answer = as_meant(answer)
    return Case(input, answer, fixed.name)


def load_saved_case(jury: Jury, fixed: FixedCase) -> Case:
    """Loads a failure saved by an earlier run. It has no answer if the references fail on it."""
    input = load_input(jury, fixed)
    extent = jury.extent_of(input)
    try:
        answer = jury.references.answer_within(input, _SAVED_CASE_SECONDS, extent)
    except ProblemFault:
        answer = None
    return Case(input, answer, fixed.name, extent=extent)


def load_input(jury: Jury, fixed: FixedCase) -> bytes:
    """Returns a case's input. Unless the case is official, it is cleaned up and validated."""
    source = fixed.source
    if isinstance(source, ProgramPart):
        data = ProgramGenerator(source, jury.runners).unseeded()
        label = str(source.path)
    else:
        data = _content(source, INPUT_LIMIT_BYTES, "an input file")
        label = str(source)

    if fixed.official:
        return as_a_judge_gives(data)
    if fixed.users and not jury.problem.is_validated:
        return trimmed(as_meant(data))
    try:
        return admit(jury, data, label).data
    except IllegalInput as error:
        if fixed.users:
            raise
        raise ProblemFault(f"a case of the corpus is invalid: {error}", data) from None


def file_notes(problem: Problem, fixed: FixedCase) -> Iterator[str]:
    """Yields notes on a failing case's files: guessed encodings, and suspect whitespace."""
    if fixed.official or isinstance(fixed.source, ProgramPart):
        return
    for file in filter(None, (fixed.source, fixed.answer)):
        try:
            literal = next(readings(_content(file, _MAX_NOTED_BYTES, "a case file")))
        except UsageError:  # Too large to have been typed, so it has no typing flaws.
            continue
        yield from (f"{file} has {flaw}" for flaw in literal.complaints if "read as" in flaw)
        if file is fixed.source and not problem.is_validated:
            *_, most_cleaned = readings(trimmed(literal.data) if fixed.users else literal.data)
            if flaws := ", ".join(most_cleaned.complaints):
                yield f"{file} has {flaws}, which were kept; remove them if the judge has none"
        elif problem.comparison.rule == "exact" and file is fixed.answer and literal.complaints:
            yield f"{file} has {', '.join(literal.complaints)}, and the comparison is exact"


def _reference_answer(jury: Jury, fixed: FixedCase, input: bytes) -> bytes | None:
    """Returns the references' answer. A refusal is blamed on whoever supplied the case."""
    try:
        return jury.references.answers([input])[0]
    except Refusal as refusal:
        if fixed.users:
            raise IllegalInput(f"{fixed.source}: {refusal}") from None
        raise ProblemFault(
            f"a case of the corpus is invalid: {fixed.name}: {refusal}", input
        ) from None


def _content(file: Path | InlineText, limit_bytes: int, description: str) -> bytes:
    if isinstance(file, InlineText):
        return file.data
    return read_limited(file, limit_bytes, description)
