"""The `validate` command: checks whether files are legal inputs."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path

from harness.commands.preparing.select_problem import load_problem
from harness.errors import UsageError
from harness.judging.cases.files import admit, read_input
from harness.judging.jury.jury import open_jury
from harness.judging.sanity.validator import try_validators
from harness.settings.budget import Warn
from harness.settings.options import ProblemOptions


def validate(
    options: ProblemOptions, files: Sequence[str], warn: Warn
) -> Generator[tuple[str, ...] | UsageError, None, None]:
    """Yields one result for each file.

    For a legal input, that is a tuple of its formatting flaws. Otherwise it is the error that says
    why the file is illegal (IllegalInput) or cannot be read.
    """
    problem = load_problem(options, warn)
    if not problem.is_validated:
        raise UsageError(f"{problem.name} has no validator; name one with --validator")
    validators_only = replace(problem.without_solvers(), generators=(), completer=None)
    with open_jury(validators_only, warm=False) as jury:
        for warning in try_validators(jury):
            warn(warning)
        for file in files:
            try:
                yield admit(jury, read_input(Path(file)), file).complaints
            except UsageError as error:
                yield error
