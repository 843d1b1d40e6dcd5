"""Reading a case from its files: the clean input that it stands for, or why it is not legal."""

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
_NOTED_BYTES = MB


def read_input(path: Path) -> bytes:
    return read_limited(path, INPUT_LIMIT_BYTES, "an input file")


def admit(jury: Jury, data: bytes, label: str | Path) -> Reading:
    """The most literal reading of `data` that the validator accepts."""
    for reading in readings(data):
        (objection,) = jury.validate([reading.data])
        if objection is None:
            return reading
    assert objection is not None
    if jury.validate([data]) == [None]:  # A rare format wants what others call a flaw.
        return Reading(data, ())
    line = f":{reading.line_in_file(objection.line)}" if objection.line else ""
    raise IllegalInput(f"{label}{line}: {objection.rule}")


def load_case(jury: Jury, fixed: FixedCase) -> Case:
    """The case with its stored answer, or else with the jury's."""
    input = load_input(jury, fixed)
    if fixed.answer is None:
        return Case(input, _answer(jury, fixed, input), fixed.name)
    most_bytes = max(OUTPUT_LIMIT_BYTES, jury.problem.limits.output_bytes)
    answer = _content(fixed.answer, most_bytes, "an answer file")
    if jury.problem.comparison.rule in ("exact", WHITESPACE):
        if fixed.official:
            answer = answer
        else:
            answer = in_utf8(answer)
    else:
        if fixed.official:
            answer = as_a_judge_gives(answer)
        else:
            answer = as_meant(answer)
    return Case(input, answer, fixed.name)


def load_saved_case(jury: Jury, fixed: FixedCase) -> Case:
    """A failure of an earlier run. It may have been too large for the references even then."""
    input = load_input(jury, fixed)
    extent = jury.extent_of(input)
    try:
        answer = jury.references.answer_within(input, _SAVED_CASE_SECONDS, extent)
    except ProblemFault:
        answer = None
    return Case(input, answer, fixed.name, extent=extent)


def load_input(jury: Jury, fixed: FixedCase) -> bytes:
    """Unless the case is official, the clean input that its file stands for."""
    if isinstance(source := fixed.source, ProgramPart):
        data, label = ProgramGenerator(source, jury.runners).unseeded(), str(source.path)
    else:
        data, label = _content(source, INPUT_LIMIT_BYTES, "an input file"), str(source)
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
    """For a case that a program fails: what in its files was guessed at, or may be to blame."""
    if fixed.official or isinstance(fixed.source, ProgramPart):
        return
    for file in filter(None, (fixed.source, fixed.answer)):
        try:
            first = next(readings(_content(file, _NOTED_BYTES, "a case file")))
        except UsageError:  # Nobody has typed a file so large.
            continue
        yield from (f"{file} has {flaw}" for flaw in first.complaints if "read as" in flaw)
        if file is fixed.source and not problem.is_validated:
            *_, boldest = readings(trimmed(first.data) if fixed.users else first.data)
            if kept := ", ".join(boldest.complaints):
                yield f"{file} has {kept}, which were kept; remove them if the judge has none"
        elif problem.comparison.rule == "exact" and file is fixed.answer and first.complaints:
            yield f"{file} has {', '.join(first.complaints)}, and the comparison is exact"


def _answer(jury: Jury, fixed: FixedCase, input: bytes) -> bytes | None:
    try:
        return jury.references.answers([input])[0]
    except Refusal as refusal:
        if fixed.users:
            raise IllegalInput(f"{fixed.source}: {refusal}") from None
        raise ProblemFault(
            f"a case of the corpus is invalid: {fixed.name}: {refusal}", input
        ) from None


def _content(file: Path | InlineText, limit_bytes: int, kind: str) -> bytes:
    if isinstance(file, InlineText):
        return file.data
    return read_limited(file, limit_bytes, kind)
