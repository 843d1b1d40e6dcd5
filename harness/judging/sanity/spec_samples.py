"""Checks a spec against the samples, before any verdict rests on it."""

from harness.errors import UsageError
from harness.hooks import InvalidInput
from harness.inputs.normalize import readings
from harness.judging.cases.files import read_input
from harness.judging.jury.jury import Jury
from harness.problem.model import InlineText, ProgramPart


def check_samples(jury: Jury) -> None:
    """Raise unless each sample, and each case that the user has named, obeys the spec."""
    problem = jury.problem
    for case in problem.corpus:
        source = case.source
        if not (problem.spec and (case.sample or case.users)) or isinstance(source, ProgramPart):
            continue
        if isinstance(source, InlineText):
            data = source.data
        else:
            data = read_input(source)

        # One valid reading is enough. If there is none, the error is that of the last.
        objection = ""
        for reading in readings(data):
            try:
                problem.spec.validate(reading.data)
                break
            except InvalidInput as error:
                line = ""
                if error.line:
                    line = f":{reading.line_in_file(error.line)}"
                objection = f"{source}{line}: {error.rule}"
        else:
            raise UsageError(f"a sample breaks the spec: {objection}; mend the spec, or the sample")
