"""From a spec's text to its model."""

from collections.abc import Iterator

from harness.inputs.spec import terms
from harness.inputs.spec.binding import bind, is_grid
from harness.inputs.spec.errors import MOST_RULES, BadSpec, at_line
from harness.inputs.spec.layout import LayoutBuilder
from harness.inputs.spec.model import Expr, Field, Kind, Model, Rule, Scope, constant
from harness.inputs.spec.names import PLACES, Names
from harness.inputs.spec.pasted import plain
from harness.inputs.spec.patterns import Count, Pattern, parse_pattern
from harness.inputs.spec.source import Written, read_source
from harness.inputs.spec.syntax import COMPARISONS, Node
from harness.inputs.spec.terms import apply, folded


def parse_model(text: str) -> Model:
    source, model, names = read_source(text), Model(Scope()), Names()
    layout = LayoutBuilder(source, model, names)
    layout.build()
    for name, (_, _, line) in source.decimals.items():
        with at_line(line):
            if name not in names.fields:
                raise names.unknown(name)
            if name in source.patterns:
                raise BadSpec(f"{name} is a string, which has no decimals; keep one of the two")
    for name, written in source.patterns.items():
        with at_line(written.line):
            if name not in names.fields:
                raise names.unknown(name)
            for field in names.fields[name]:
                _give_pattern(field, written, model, layout)
    parts: list[tuple[Node, Written]] = []
    for node, written in source.rules:
        with at_line(written.line):
            parts += [(part, written) for part in _conjuncts(names.resolved(node))]
    zero = Node("number", text="0")
    names.from_zero = {p.args[1].text for p, _ in parts if p.op == "<=" and p.args[0] == zero}
    for part, written in parts:
        with at_line(written.line):
            _check_habits(part, names)
            for term in () if _bounds_a_place(part, names) else bind(names, part):
                terms.expect(terms.CONDITION, term)
                _add_rule(model, term.expr, written)
    return model


def _conjuncts(node: Node) -> Iterator[Node]:
    if node.op == "and":
        for arg in node.args:
            yield from _conjuncts(arg)
    else:
        yield node


def _bounds_a_place(node: Node, names: Names) -> bool:
    """A statement's `1 <= i <= n` says nothing about the input."""

    def is_single(part: Node) -> bool:
        fields = names.fields.get(part.text, ()) if part.op in ("name", "index") else ()
        repeated = any(f.scope.parent and not f.scope.is_tests for f in fields)
        return not repeated and all(map(is_single, part.args))

    places = [a for a in node.args if a.op == "name" and a.text not in names.fields]
    return node.op in COMPARISONS and any(a.text in PLACES for a in places) and is_single(node)


def _check_habits(node: Node, names: Names) -> None:
    """Rules that have a meaning, but hardly the one that their writer had in mind."""
    if node.op not in COMPARISONS:
        return
    for one, other in (node.args, node.args[::-1]):
        subject = other.args[0] if other.op == "bars" else other
        fields = names.fields.get(subject.text, ()) if subject.op in ("name", "index") else ()
        if not fields or fields[0].kind is not Kind.NUMBER:
            continue
        name = subject.text
        if (
            one.op == "number"
            and "." in one.text
            and "e" not in one.text.lower()
            and not fields[0].decimals
        ):
            raise BadSpec(f"{name} is whole, but {one.text} is not; add: {name} has 6 decimals")
        from_below = node.op == "=" or (node.op[0] == "<") == (other is node.args[1])
        is_limited = one.op == "name" and name.lower() in ("s", "t", "str")
        if (
            other.op == "bars"
            and node.op != "!="
            and one.op != "bars"
            and (from_below or is_limited)
        ):
            raise BadSpec(
                f"is {name} a string? Add: {name} matches [a-z]+; for a number write abs({name})"
            )


def _add_rule(model: Model, condition: Expr, written: Written) -> None:
    if condition.op == "and":
        for part in condition.args:
            _add_rule(model, part, written)
    elif condition == constant(False):
        raise BadSpec(f"{written.text} can never hold; mend the rule", written.line)
    elif condition.scope:
        if len(model.rules) >= MOST_RULES:
            raise BadSpec(f"a spec may make {MOST_RULES:,} comparisons; use arrays", written.line)
        model.rules.append(Rule(condition, condition.scope, *written))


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
    _add_rule(model, apply("<=", least, field.length.ref), rule)
    if most:
        _add_rule(model, apply("<=", field.length.ref, most), rule)
    if pattern.is_plain:
        scope = layout.scope(field.scope, least if least == most else field.length.ref)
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
