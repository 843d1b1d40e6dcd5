"""Hints for a program that uses other files or streams than the judge's.

Each hint rests on what a run was seen to do, not on the source alone.
"""

import shlex
from collections.abc import Iterator, Sequence

from harness.execution import file_use
from harness.execution.build import Program
from harness.execution.build_messages import withheld_file_hint
from harness.results.error_output import missing_file
from harness.settings.limits import Limits
from harness.settings.named_files import NamedFiles, is_plain_name

_MOST_DATA_FILES = 3
"""The most files beside a program that are tested for being needed, as each costs runs."""


def file_hints(program: Program, input: bytes, stderr: str, limits: Limits) -> Iterator[str]:
    """Yields hints on the file use of a program that failed on `input` with this `stderr`."""
    files = program.options.files
    if missing := missing_file(stderr):
        if missing in program.source.withheld:
            yield withheld_file_hint(missing)
        else:
            yield _wrong_input_file_hint(missing, files)
        return
    if not file_use.may_open_files(program):
        return
    use = file_use.observe(program, input, limits)
    found_input = use.read_stdin or use.read
    if not found_input:
        wanted_file = file_use.wanted_input(program, input, limits)
        if wanted_file:
            yield _wrong_input_file_hint(wanted_file, files)

    if not use.finished or files.output in use.written:
        return
    if files.output and use.written:
        yield f"it writes {use.written[0]}, but the judge reads {files.output}"
    elif files.output and use.printed and not use.read_stdin:
        yield f"it prints to standard output, but the judge reads {files.output}"
    elif use.written and not use.printed:
        name = use.written[0]
        yield f"it prints nothing, and writes {name}{_remedy('--output-file', name, 'output')}"


def notes_on_pass(program: Program, inputs: Sequence[bytes], limits: Limits) -> Iterator[str]:
    """Yields notes on file use that passes here on `inputs`, but may fail on the judge."""
    files = program.options.files
    source = program.source
    if files:
        use = file_use.observe(program, inputs[0], limits)
        streams = []
        if files.input and use.read_stdin and not use.read:
            streams.append(f"standard input for {files.input}")
        if files.output and use.printed and files.output not in use.written:
            streams.append(f"standard output for {files.output}")
        if streams:
            yield f"it uses {', and '.join(streams)}; unless the judge takes both, open its files"

    data_files = [name for name in source.data if name not in files.names and not source.folder]
    for name in data_files[:_MOST_DATA_FILES]:
        if any(file_use.depends_on(program, name, input, limits) for input in inputs):
            yield f"it opens {name}, which lies beside it here but not on a judge"
            return


def _wrong_input_file_hint(name: str, files: NamedFiles) -> str:
    if files.input:
        return f"it opens {name}, but the judge's input is in {files.input}"
    return f"it opens {name}, which is not provided{_remedy('--input-file', name, 'input')}"


def _remedy(flag: str, name: str, stream: str) -> str:
    """Returns the end of a hint: use the standard stream, or name the judge's file with `flag`."""
    if not is_plain_name(name):
        return f": use standard {stream}"
    return (
        f": use standard {stream} or, if the judge uses that file, give {flag} {shlex.quote(name)}"
    )
