"""Adds further rules to a spec, such as a subtask's. They can only reduce the valid inputs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from harness.errors import UsageError
from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions.patterns import Pattern, parse_pattern
from harness.inputs.spec.parsing.source import Source, add_unless_layout, read_source
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.parsing.statements import lines_of, statements
from harness.inputs.spec.spec import Spec
from harness.text import clipped, visible


class FurtherRule(NamedTuple):
    """One line of rules, and the file and line that it is written on."""

    text: str
    place: str


def narrowed(spec: Spec, rules: Sequence[FurtherRule], subject: str) -> Spec:
    """Returns a spec with `rules` appended. Its warnings are only those about `rules`.

    `subject` is what messages call the rules. Raises a `UsageError` with the place and the fix.
    """
    own_lines = lines_of(spec.text)
    places = [f"{spec.label}:{number}" for number in range(1, len(own_lines) + 1)]
    places += [rule.place for rule in rules]
    first_rule_line = len(own_lines) + 1

    def with_place(line: int | None, message: str) -> str:
        """Prefixes a message with its file and line, and rewrites line numbers within it."""
        # The spec opened without the new rules, so they are the cause of any error.
        if line is None or line < first_rule_line:
            line = first_rule_line
        for number, place in enumerate(places, 1):
            message = message.replace(f"(line {number})", f"({place})")
        return visible(f"{places[line - 1]}: in {subject}, {message}")

    def rule_warnings() -> list[str]:
        own = [warning for warning in parsing.warnings if warning.line >= first_rule_line]
        return [with_place(*warning) for warning in own]

    source = read_source(spec.text, Parsing(spec.at_face_value))
    parsing = Parsing(spec.at_face_value)
    lines = list(own_lines)
    try:
        for number, rule in enumerate(rules, first_rule_line):
            try:
                lines.append(_as_rules(rule.text.strip(), source))
            except BadSpec as error:
                raise BadSpec(error.message, number) from None
        result = Spec("\n".join(lines), spec.label, parsing)
    except BadSpec as error:
        # A doubtful reading may be the very cause.
        doubts = rule_warnings()
        raise UsageError("\n".join([with_place(error.line, error.message), *doubts])) from None

    # A rule of the spec may well never apply within a subtask, which is no fault.
    result.warnings = rule_warnings()
    return result


def _as_rules(line: str, spec: Source) -> str:
    """Returns the line with each pattern rewritten as rules. Raises `BadSpec` for a non-rule."""
    parsing = Parsing()
    pieces = []
    has_pattern = False
    for statement in statements(line, parsing):
        added = Source()
        if not add_unless_layout(added, statement, parsing):
            raise BadSpec(
                f"'{clipped(statement.text, 60)}' is a line of the layout, and not a rule; "
                "write a condition, such as n <= 100"
            )
        for name in added.decimals:
            raise BadSpec(f"only the spec can give {name} its decimals; write a condition on it")
        for name in added.patterns.keys() - spec.patterns.keys():
            raise BadSpec(
                f"{name} is not a string in the spec; mend the name, or compare it with numbers"
            )

        if added.patterns and re.search(r"\smatch(es)?\s", statement.text):
            has_pattern = True
            for name, pattern in added.patterns.items():
                pieces += _pattern_as_rules(name, pattern.text, spec.patterns[name].text)
        else:
            pieces.append(statement.text)

    if has_pattern:
        return "; ".join(pieces)
    return line


def _pattern_as_rules(name: str, narrow_text: str, wide_text: str) -> list[str]:
    """Rewrites a pattern as rules on letters and length, since a string can have only one."""
    narrow, wide = parse_pattern(narrow_text), parse_pattern(wide_text)
    if not (narrow.is_plain and wide.is_plain):
        raise BadSpec(
            f"{name} matches {wide_text} in the spec, and only a pattern such as [a-z]+ can be "
            f'narrowed by one such as [ab]+; write rules such as {name} in {{"x", "y"}}, '
            f'len({name}) <= 10 or count({name}, "x") = 0'
        )
    letters = [letter for letter in narrow.alphabet if letter in wide.alphabet]
    if not letters:
        raise BadSpec(
            f"{name} matches {narrow_text} has no letter of {wide_text}, its pattern in the spec; "
            "choose among those letters"
        )
    rules = [_length_rule(name, narrow)]
    if len(letters) < len(wide.alphabet):
        options = ", ".join(map(_quoted, letters))
        rules.append(f"letters({name}) in {{{options}}}")
    return rules


def _length_rule(name: str, pattern: Pattern) -> str:
    if pattern.most is None:
        return f"len({name}) >= {pattern.least}"
    return f"{pattern.least} <= len({name}) <= {pattern.most}"


def _quoted(letter: str) -> str:
    if letter == '"':
        return f"'{letter}'"
    return f'"{letter}"'
