"""Validates an input against a spec, with the same code that ojstress itself uses."""

from harness.commands.exporting.shipped.parts import HOME, Entry
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.validating.validator import Validator


def check_spec(entry: Entry, input: bytes) -> None:
    """Raises InvalidInput if the input does not match the entry's spec."""
    text = (HOME / entry["spec"]).read_bytes().decode()
    Validator(parse(text, Parsing(entry["at_face_value"])).model).read(input)
