"""From sample inputs to the text of a spec that accepts them all."""

from collections.abc import Mapping

from harness.errors import UsageError
from harness.inputs.draft.search import find_layout
from harness.inputs.draft.writing import write_spec
from harness.inputs.normalize import Reading, readings
from harness.inputs.spec import parse_spec
from harness.text import visible


def draft_spec(samples: Mapping[str, bytes]) -> str:
    """`samples` maps a name for messages to an input, as a person may have saved it."""
    cleaned = {name: [*readings(data)][-1] for name, data in samples.items()}
    rows = [_rows(name, reading) for name, reading in cleaned.items()]
    text = write_spec(find_layout(rows), rows)
    spec = parse_spec(text, "the draft")
    for reading in cleaned.values():
        spec.validate(reading.data)
    return text


def _rows(name: str, reading: Reading) -> list[list[str]]:
    if not reading.data.strip():
        raise UsageError(f"{name}: this sample is empty; paste the input in, or leave it out")
    lines = reading.data.decode(errors="surrogateescape").split("\n")[:-1]
    for number, line in enumerate(lines, 1):
        if not (line.isascii() and line.isprintable()):
            odd = next(letter for letter in line if not " " <= letter <= "~")
            raise UsageError(
                f"{name}:{reading.line_in_file(number)}: a draft needs plain ASCII text, "
                f"but here is '{visible(odd)}'; retype it, or check that this file is an input"
            )
    return [line.split(" ") for line in lines]
