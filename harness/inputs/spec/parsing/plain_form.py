"""Writes a spec back as it was understood, in the plain spelling. The result is a valid spec."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from harness.inputs.spec.expressions.operators import AGGREGATES, GRAPH_TESTS
from harness.inputs.spec.model import Field, Item, Line, OneOf, Part, Repeat, Scope
from harness.inputs.spec.parsing.dotted import Start, counted_up
from harness.inputs.spec.parsing.nodes import PLACES, Node, written_chains
from harness.inputs.spec.parsing.parser import Parsed
from harness.inputs.spec.parsing.rules import ReadRule

_INDENT = "  "
_OF_A_LIST = (*AGGREGATES, "distinct")


def plain_form(parsed: Parsed) -> str:
    layout = list(_layout(parsed.model.layout))
    declarations = [line for field in parsed.model.fields for line in _declarations(field)]
    rules: list[str] = []
    for _, on_one_line in groupby(parsed.rules, lambda rule: rule.line):
        rules += _rules(list(on_one_line))
    return "\n".join([*layout, "", *dict.fromkeys([*declarations, *rules])]) + "\n"


def _layout(parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Line):
            yield " ".join(map(_item, part.items)) or '""'
        elif isinstance(part, OneOf):
            yield "one of:"
            for branch in part.branches:
                first, *others = _layout(branch.body)
                if others:
                    first += ":"
                yield _INDENT + first
                yield from (2 * _INDENT + line for line in others)
        elif matrix := _matrix(part):
            yield matrix
        else:
            yield f"repeat {_head(part)}:"
            yield from (_INDENT + line for line in _layout(part.body))


def _head(repeat: Repeat) -> str:
    if not repeat.open_count:
        return repeat.scope.count_text
    return "until " + (" ".join(map(_word, repeat.sentinel)) or "end")


def _matrix(repeat: Repeat) -> str | None:
    """Returns the repeat as `a[h][w]` if it is the rows of a matrix, or else None."""
    counts = ""
    part = repeat.body[0]
    while isinstance(part, Repeat):
        counts += f"[{part.scope.count_text}]"
        part = part.body[0]
    if isinstance(part, Line) and part.items:
        item = part.items[0]
    else:
        item = Item()
    if not item.array or not item.field or item.field.group is not repeat.scope.parent:
        return None
    return f"{item.field.name}[{repeat.scope.count_text}]{counts}[{item.array.count_text}]"


def _word(word: str) -> str:
    if word.removeprefix("-").isdecimal():
        return word
    if '"' in word:
        return f"'{word}'"
    return f'"{word}"'


def _item(item: Item) -> str:
    if not item.field:
        return _word(item.word)
    name, first = item.field.name, item.field.first
    if not item.array:
        return name

    count = item.array.count_text
    if first is not None and item.field.from_diagonal:
        row = PLACES[len(item.array.repeats) - 2]
        start = Start(first, from_diagonal=True).subscript(row)
        last = counted_up(count, first - 1)
        if last.endswith(f" - {row}"):
            last = last.removesuffix(f" - {row}")
        else:
            last = f"{last} + {row}"
        return f"{name}_{{{row},{start}}} ... {name}_{{{row},{last}}}"
    if first is None or first == 1:
        return f"{name}[{count}]"
    return f"{name}_{first} ... {name}_{{{counted_up(count, first - 1)}}}"


def _declarations(field: Field) -> Iterator[str]:
    if field.pattern:
        yield field.pattern_text
    if field.decimals and field.trimmed:
        yield f"{field.name} has at most {field.decimals} decimals"
    elif field.decimals:
        yield f"{field.name} has {field.decimals} decimals"


def _rules(rules: Sequence[ReadRule]) -> Iterator[str]:
    """Yields the rules as lines. Neighbours with the same range and remark may form a chain."""
    for (limits, remark), alike in groupby(rules, lambda rule: (_limits(rule.node), _remark(rule))):
        if limits:
            conditions = [rule.node.args[0] for rule in alike]
        else:
            conditions = [rule.node for rule in alike]
        for text in written_chains(conditions):
            if limits:
                text += f" ({', '.join(written_chains(limits))})"
            if remark:
                text += f"  # {remark}"
            yield text


def _limits(node: Node) -> Sequence[Node]:
    if node.op != "for":
        return ()
    return node.args[1:]


def _remark(rule: ReadRule) -> str:
    """Returns a comment on what the rule does not show: a list's extent, or its first value."""
    first = 0 if rule.counts_from_zero else 1
    if any(node.op == "call" and node.text == "permutation" for node in rule.node.walk()):
        return f"values from {first}"
    for term in rule.terms:
        for part in term.expr.walk():
            if part.op in GRAPH_TESTS:
                return f"vertices from {first}"
            if part.op in _OF_A_LIST and part.scope:
                return _extent(part.scope)
    return ""


def _extent(scope: Scope) -> str:
    if not scope.parent:
        return "over the whole input"
    if scope.is_tests:
        return "within each test"
    return "within each row"
