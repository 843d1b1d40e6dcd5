"""The entry point: turns sample inputs into the text of a spec that accepts them all."""

from collections.abc import Mapping

from harness.errors import UsageError
from harness.inputs.draft.search import find_layout
from harness.inputs.draft.writing import write_spec
from harness.inputs.normalize import Reading, readings
from harness.inputs.spec import parse_spec
from harness.text import visible


def draft_spec(samples: Mapping[str, bytes]) -> str:
    """Returns the drafted spec. `samples` maps each name, for messages, to an input's raw bytes."""
    # The last reading is the most normalized one.
    cleaned = {name: [*readings(data)][-1] for name, data in samples.items()}
    rows = [_rows(name, reading) for name, reading in cleaned.items()]
    text = write_spec(find_layout(rows), rows)

    # Never return a draft that does not parse, or that rejects one of its own samples.
    spec = parse_spec(text, "the draft")
    for reading in cleaned.values():
        spec.validate(reading.data)
    return text


def _rows(name: str, reading: Reading) -> list[list[str]]:
    """Splits a sample into rows of tokens.

    Raises `UsageError` if it is empty or not plain ASCII.
    """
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
