"""Parses a spec's text into its model: the layout first, then the patterns, then the rules."""

from typing import NamedTuple

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions.patterns import Count, Pattern, parse_pattern
from harness.inputs.spec.expressions.terms import apply, folded
from harness.inputs.spec.model import Expr, Field, Kind, Model, Scope, constant, is_grid
from harness.inputs.spec.parsing.layout import LayoutBuilder
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.pasted import plain
from harness.inputs.spec.parsing.rules import ReadRule, add_rule, add_rules
from harness.inputs.spec.parsing.source import PlacedText, read_source
from harness.inputs.spec.parsing.state import Parsing


class Parsed(NamedTuple):
    """A spec's model, and its rules as they were understood."""

    model: Model
    rules: list[ReadRule]


def parse(text: str, parsing: Parsing) -> Parsed:
    source = read_source(text, parsing)
    model = Model(Scope())
    names = Names(parsing)
    layout = LayoutBuilder(source, model, names)
    layout.build()

    for name, decimals in source.decimals.items():
        with parsing.at(decimals.line):
            if name not in names.fields:
                raise names.unknown(name)
            if name in source.patterns:
                raise BadSpec(f"{name} is a string, which has no decimals; keep one of the two")

    for name, declaration in source.patterns.items():
        with parsing.at(declaration.line):
            if name not in names.fields:
                raise names.unknown(name)
            for field in names.fields[name]:
                _attach_pattern(field, declaration, model, layout)

    return Parsed(model, add_rules(model, source.rules, names))


def _attach_pattern(
    field: Field, declaration: PlacedText, model: Model, layout: LayoutBuilder
) -> None:
    """Attaches a pattern to a string, with the rules on its length that follow from it.

    A plain pattern, such as `[a-z]+`, also gives the string a field for its letters.
    """
    assert field.length

    def bind_count(text: str) -> Count:
        count = layout.count(plain(text), field.scope)
        if field.length in count.fields():
            raise BadSpec(f"the pattern of {field.name} counts with its own length; use + instead")
        if count.op == "constant":
            return max(0, int(count.value))
        field.pattern_counts[text] = count
        return text

    field.pattern = pattern = parse_pattern(declaration.text).with_counts(bind_count)
    field.pattern_text = f"{field.name} matches {declaration.text}"

    least, most = _lengths(pattern, field.pattern_counts)
    rule = PlacedText(field.pattern_text, declaration.line)
    add_rule(model, apply("<=", least, field.length.ref), rule)
    if most:
        add_rule(model, apply("<=", field.length.ref, most), rule)

    if least == most:
        field.width = least
    if pattern.is_plain:
        scope = layout.scope(field.scope, field.width or field.length.ref)
        field.letters = layout.field(field.name, Kind.LETTER, scope, field.scope)
        field.letters.string = field
        field.letters.line = declaration.line
        if is_grid(field):
            field.letters.group = field.group


def _lengths(pattern: Pattern, counts: dict[str, Expr]) -> tuple[Expr, Expr | None]:
    """Returns the (min, max) length of a match. The max is None if it is unbounded."""
    if not pattern.parts:
        length = constant(1 if pattern.kind == "letters" else 0)
        return length, length

    lengths = [_lengths(part, counts) for part in pattern.parts]
    leasts = [least for least, _ in lengths]
    mosts = [most for _, most in lengths if most]
    bounded = len(mosts) == len(leasts)
    if pattern.kind == "sequence":
        if bounded:
            return folded("+", leasts), folded("+", mosts)
        return folded("+", leasts), None
    if pattern.kind == "choice":
        if bounded:
            return folded("min", leasts), folded("max", mosts)
        return folded("min", leasts), None

    def times(count: Count, length: Expr) -> Expr:
        if isinstance(count, str):
            return apply("*", counts[count], length)
        return apply("*", constant(count), length)

    most = None
    if bounded and pattern.most is not None:
        most = times(pattern.most, mosts[0])
    return times(pattern.least, leasts[0]), most
