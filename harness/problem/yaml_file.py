"""Reads YAML that people type: within limits, and with a line number in each error.

Every scalar stays text until a caller asks for a number, so `name: no` and `name: 007` are names.
"""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from harness.errors import UsageError
from harness.settings.limits import MB
from harness.system.encoding import decode
from harness.system.files import read_limited, unix_lines
from harness.text import clipped, suggestion

YAML_LIMIT_BYTES = MB
DEEPEST_NESTING = 20
"""Bounds the recursion of the YAML composer."""
MOST_ALIASES = 100
"""Bounds how often a file may reuse a value by `*alias`."""

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TOO_DEEP = f"nested deeper than {DEEPEST_NESTING} levels; flatten it"
_COMMON_CAUSES = (
    (r"^ *\t", "indent with spaces, not tabs"),
    (r"^```", "remove the ``` lines around it"),
    ("[\xa0\u3000]", "it has a no-break or wide space; type a plain one"),
    (r"^ *(rules:|-) +\|\w.*\|", 'a value that starts with | needs quotes, as in "|s| <= 5"'),
    (
        r"^ *rules: *\[.*[\[{]",
        "within [ ], a rule that has [ or { needs quotes; "
        "or leave out the [ ] and part the rules with ;",
    ),
)
"""(pattern of a line, fix) for the usual causes of a syntax error."""
_NULL = "tag:yaml.org,2002:null"


@dataclass(frozen=True)
class Field:
    """One value of a YAML file, with its place and its name for error messages."""

    path: Path
    node: yaml.Node
    label: str

    @property
    def line(self) -> int:
        return int(self.node.start_mark.line) + 1

    @property
    def is_empty(self) -> bool:
        return bool(self.node.tag == _NULL)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    def error(self, complaint: str) -> UsageError:
        """Returns, for the caller to raise, an error that starts with this value's place."""
        return UsageError(f"{self.path}:{self.line}: {complaint}")

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error(
                f"{self.label} must be one value; put quotes around any [ ] {{ }} or :"
            )
        value: str = self.node.value
        if "\0" in value or any("\ud800" <= char <= "\udfff" for char in value):
            raise self.error(f"{self.label} holds an escape that is not a character; remove it")
        return value

    def word(self, choices: Collection[str]) -> str:
        """Returns the value in lower case. Raises UsageError unless it is among `choices`."""
        word = self.text().strip().lower()
        if word not in choices:
            raise self.error(f"{self.label} cannot be {self._shown()}; {suggestion(word, choices)}")
        return word

    def number(self, unit: str, most: float) -> float:
        """Returns a number above 0 and at most `most`. `unit` is for the error message."""
        try:
            value = float(self.text())
        except ValueError:
            value = math.nan
        if not 0 < value <= most:
            raise self.error(
                f"{self.label} is {self._shown()}; write a plain number of {unit}, "
                f"above 0 and at most {most:g}"
            )
        return value

    def integer(self) -> int:
        text = self.text().strip()
        if not (text.isascii() and text.isdigit() and len(text) < 20):
            raise self.error(f"{self.label} is {self._shown()}; write a whole number, such as 1")
        return int(text)

    def items(self) -> list["Field"]:
        """Returns a list's items. A single value counts as a list of one."""
        if not isinstance(self.node, yaml.SequenceNode):
            return [self]
        return [Field(self.path, node, f"each item of {self.label}") for node in self.node.value]

    def words(self) -> tuple[str, ...]:
        """Returns arguments that are written as a list, or as one text with spaces."""
        if isinstance(self.node, yaml.SequenceNode):
            return tuple(item.text() for item in self.items())
        return tuple(self.text().split())

    def mapping(
        self, allowed: Collection[str] | None = None, required: Collection[str] = ()
    ) -> dict[str, "Field"]:
        """Returns the keys that have a value.

        Raises UsageError for a key that is repeated or not `allowed`, or `required` and missing.
        """
        if not self.is_mapping:
            raise self.error(
                f"{self.label} must hold `key: value` lines, with a space after each :"
            )
        fields: dict[str, Field] = {}
        for key_node, value_node in self.node.value:
            key_field = Field(self.path, key_node, "a key")
            key = key_field.text()
            if allowed is not None and key not in allowed:
                raise key_field.error(
                    f"unknown key {key_field._shown()}; {suggestion(key, allowed)}"
                )
            if key in fields:
                raise key_field.error(f"{key_field._shown()} is given twice; remove one")
            fields[key] = Field(self.path, value_node, key)
        fields = {key: value for key, value in fields.items() if not value.is_empty}
        for key in required:
            if key not in fields:
                raise self.error(f"{self.label} has no value for {key!r}; add one")
        return fields

    def _shown(self) -> str:
        return repr(clipped(self.text(), 60))


def read_yaml_text(path: Path) -> str:
    return unix_lines(decode(read_limited(path, YAML_LIMIT_BYTES, "a YAML file")).text)


def read_yaml(path: Path) -> Field:
    return parse_yaml(read_yaml_text(path), path)


def read_optional_yaml(path: Path, constants: Mapping[str, str] | None = None) -> dict[str, Field]:
    """Returns the keys of a file that may be missing or empty. Each `{{constant}}` is filled in."""
    text = ""
    if path.exists():
        text = read_yaml_text(path)
    for name, value in (constants or {}).items():
        text = text.replace("{{" + name + "}}", value)
    top = _document(text, path)
    if not top:
        return {}
    return top.mapping()


def parse_yaml(text: str, path: Path) -> Field:
    if top := _document(text, path):
        return top
    raise UsageError(f"{path}: the file is empty; docs/formats.md shows what belongs in it")


def _document(text: str, path: Path) -> Field | None:
    """Returns the text's one YAML document, or None if it is empty."""
    try:
        _check_nesting_and_aliases(text, path)
        documents = [node for node in yaml.compose_all(text, _LOADER) if node.tag != _NULL]
    except (yaml.YAMLError, ValueError) as error:
        raise _syntax_error(error, text, path) from None
    if len(documents) > 1:
        raise Field(path, documents[1], "").error("a second document starts here; remove the ---")
    if not documents:
        return None
    return Field(path, documents[0], "the file")


def check_format(top: Field, newest: int) -> None:
    """Raises UsageError if the file is from a later release. Call it before judging any key."""
    field = top.mapping().get("format")
    if field and not 1 <= field.integer() <= newest:
        raise field.error(
            f"format {field.integer()} is unknown to this release, which reads format {newest}; "
            "upgrade ojstress"
        )


def _check_nesting_and_aliases(text: str, path: Path) -> None:
    """Enforces the limits on the parser's flat events, before the composer can recurse."""
    depth = aliases = 0
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        elif isinstance(event, yaml.AliasEvent):
            aliases += 1
        if depth > DEEPEST_NESTING or aliases > MOST_ALIASES:
            if depth > DEEPEST_NESTING:
                excess = _TOO_DEEP
            else:
                excess = f"more than {MOST_ALIASES} aliases; write the values out"
            if event.start_mark:
                line = event.start_mark.line + 1
            else:
                line = 1
            raise UsageError(f"{path}:{line}: {excess}")


def _syntax_error(error: Exception, text: str, path: Path) -> UsageError:
    """Turns PyYAML's exception into an error with a line and, if the cause is common, a fix."""
    if isinstance(error, yaml.reader.ReaderError) and isinstance(error.character, int):
        offset = text.find(chr(max(error.character, 0)))
        line = text.count("\n", 0, max(offset, 0)) + 1
        return UsageError(f"{path}:{line}: holds control character {error.character:#x}; remove it")
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return UsageError(f"{path}: not YAML ({error}); save it as plain text")
    number = error.problem_mark.line
    if "nesting depth" in str(error.problem):  # The scanner reads ahead, and has its own limit.
        return UsageError(f"{path}:{number + 1}: {_TOO_DEEP}")

    # The parser may stumble only on the line after the cause.
    numbered_lines = list(enumerate(text.split("\n"), 1))
    for near, content in numbered_lines[max(number - 1, 0) : number + 1]:
        for pattern, fix in _COMMON_CAUSES:
            if re.search(pattern, content):
                return UsageError(f"{path}:{near}: not valid YAML: {fix}")
    return UsageError(
        f"{path}:{number + 1}: not valid YAML ({error.problem}); check its indents and quotes"
    )
