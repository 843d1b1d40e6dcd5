"""From a spec's text to its model."""

from typing import NamedTuple

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions.patterns import Count, Pattern, parse_pattern
from harness.inputs.spec.expressions.terms import apply, folded
from harness.inputs.spec.model import Expr, Field, Kind, Model, Scope, constant, is_grid
from harness.inputs.spec.parsing.layout import LayoutBuilder
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.pasted import plain
from harness.inputs.spec.parsing.rules import ReadRule, add_rule, add_rules
from harness.inputs.spec.parsing.source import Written, read_source
from harness.inputs.spec.parsing.state import Parsing


class Parsed(NamedTuple):
    """A spec's model, and its rules as they were understood."""

    model: Model
    rules: list[ReadRule]


def parse(text: str, parsing: Parsing) -> Parsed:
    source, model, names = read_source(text, parsing), Model(Scope()), Names(parsing)
    layout = LayoutBuilder(source, model, names)
    layout.build()
    for name, (_, _, line) in source.decimals.items():
        with parsing.at(line):
            if name not in names.fields:
                raise names.unknown(name)
            if name in source.patterns:
                raise BadSpec(f"{name} is a string, which has no decimals; keep one of the two")
    for name, written in source.patterns.items():
        with parsing.at(written.line):
            if name not in names.fields:
                raise names.unknown(name)
            for field in names.fields[name]:
                _give_pattern(field, written, model, layout)
    return Parsed(model, add_rules(model, source.rules, names))


def _give_pattern(field: Field, written: Written, model: Model, layout: LayoutBuilder) -> None:
    assert field.length

    def bound(text: str) -> Count:
        count = layout.count(plain(text), field.scope)
        if field.length in count.fields():
            raise BadSpec(f"the pattern of {field.name} counts with its own length; use + instead")
        if count.op == "constant":
            return max(0, int(count.value))
        field.pattern_counts[text] = count
        return text

    field.pattern = pattern = parse_pattern(written.text).with_counts(bound)
    field.pattern_text = f"{field.name} matches {written.text}"
    least, most = _lengths(pattern, field.pattern_counts)
    rule = Written(field.pattern_text, written.line)
    add_rule(model, apply("<=", least, field.length.ref), rule)
    if most:
        add_rule(model, apply("<=", field.length.ref, most), rule)
    if least == most:
        field.width = least
    if pattern.is_plain:
        scope = layout.scope(field.scope, field.width or field.length.ref)
        field.letters = layout.field(field.name, Kind.LETTER, scope, field.scope)
        field.letters.string, field.letters.line = field, written.line
        if is_grid(field):
            field.letters.group = field.group


def _lengths(pattern: Pattern, counts: dict[str, Expr]) -> tuple[Expr, Expr | None]:
    """The least and the greatest length of a match."""
    if not pattern.parts:
        return (constant(int(pattern.kind == "letters")),) * 2
    lengths = [_lengths(part, counts) for part in pattern.parts]
    leasts, mosts = [least for least, _ in lengths], [most for _, most in lengths if most]
    bounded = len(mosts) == len(leasts)
    if pattern.kind == "sequence":
        return folded("+", leasts), folded("+", mosts) if bounded else None
    if pattern.kind == "choice":
        return folded("min", leasts), folded("max", mosts) if bounded else None

    def times(count: Count, length: Expr) -> Expr:
        return apply("*", counts[count] if isinstance(count, str) else constant(count), length)

    most = times(pattern.most, mosts[0]) if bounded and pattern.most is not None else None
    return times(pattern.least, leasts[0]), most
