"""Admitting an input from a file: the clean input that it stands for, or why it is not legal."""

from pathlib import Path

from harness.errors import ProblemFault, UsageError
from harness.files import read_limited
from harness.jury.jury import Case, Jury
from harness.limits import INPUT_LIMIT_BYTES, OUTPUT_LIMIT_BYTES
from harness.problem.model import FixedCase, ProgramPart
from harness.problem.tidying import Reading, readings


class IllegalInput(UsageError):
    """The message names the file, the line and the rule."""


def read_input(path: Path) -> bytes:
    return read_limited(path, INPUT_LIMIT_BYTES, "an input file")


def admit(jury: Jury, data: bytes, label: str | Path) -> Reading:
    """The most literal reading of `data` that the validator accepts."""
    for reading in readings(data):
        (objection,) = jury.objections([reading.data])
        if objection is None:
            return reading
    assert objection is not None
    if jury.objections([data]) == [None]:  # A rare format wants what others call a flaw.
        return Reading(data, ())
    line = f":{reading.line_in_file(objection.line)}" if objection.line else ""
    raise IllegalInput(f"{label}{line}: {objection.rule}")


def load_case(jury: Jury, fixed: FixedCase) -> Case:
    """The case with its stored answer, or else with the jury's."""
    if isinstance(fixed.source, ProgramPart):
        data, label = jury.printed_by(fixed.source), fixed.source.path
    else:
        data, label = read_input(fixed.source), fixed.source
    try:
        input = admit(jury, data, label).data
    except IllegalInput as error:
        if fixed.users:
            raise
        raise ProblemFault(f"a case of the corpus is invalid: {error}", data) from None
    if fixed.answer is None:
        return Case(input, jury.answers([input])[0])
    answer = read_limited(fixed.answer, OUTPUT_LIMIT_BYTES, "an answer file")
    exact = jury.problem.comparison.rule == "exact"
    return Case(input, answer if exact else next(readings(answer)).data)
