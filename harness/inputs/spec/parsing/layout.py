"""Builds the scopes, fields and lines that a spec's layout describes."""

import re
from collections.abc import Sequence

from harness.inputs.spec.errors import MOST_DEPTH, MOST_NAMES, BadSpec
from harness.inputs.spec.expressions import terms
from harness.inputs.spec.expressions.operators import ROW_OPERATORS
from harness.inputs.spec.lint.spelling import slips_in_count
from harness.inputs.spec.model import (
    Expr,
    Field,
    Item,
    Kind,
    Line,
    Model,
    OneOf,
    Part,
    Repeat,
    Rule,
    Scope,
    constant,
)
from harness.inputs.spec.numerals import read_number
from harness.inputs.spec.parsing.binding import Binder
from harness.inputs.spec.parsing.dotted import DottedLine
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.nodes import Node, written
from harness.inputs.spec.parsing.source import Block, Source
from harness.inputs.spec.parsing.statements import TEST_COUNTS
from harness.inputs.spec.parsing.syntax import parse_expression
from harness.inputs.spec.parsing.tokens import NAME

# Groups: a word in double quotes, in single quotes, a number, or a name and its [counts].
_ITEM = rf"""\s*(?:"([^"]*)"|'([^']*)'|(-?\d+(?:\.\d+)?)\b|({NAME})((?:\[[^\[\]]*\])*)),?"""
_MISTYPED = r"(?:repea?t|reapeat|repaet|for|loop|while)\b"
"""Words that suggest a misspelt or malformed `repeat n:`."""


class LayoutBuilder:
    """Fills a model from the layout lines."""

    def __init__(self, source: Source, model: Model, names: Names) -> None:
        self._source = source
        self._model = model
        self._names = names
        self._parsing = names.parsing
        self._texts: dict[Expr, str] = {}

    def build(self) -> None:
        """Builds the layout, and marks a final repeat as the tests if it looks like them."""
        model = self._model
        model.layout = self._parts(self._source.layout, model.root)

        # The repeat holds tests if its count is the only value outside it, and either that count
        # has a name like t, or the body is more than one line.
        *before, last = model.layout
        if isinstance(last, Repeat) and len(before) <= 1 and last.scope.count:
            own = [field for field in model.fields if field.scope is model.root]
            if own and own == [last.scope.count.field]:
                nested = len(last.body) > 1 or isinstance(last.body[0], Repeat)
                last.scope.is_tests = nested or own[0].name.lower() in TEST_COUNTS

    def count(self, text: str, scope: Scope) -> Expr:
        """Parses and binds a count, as it is seen from `scope`. A fraction is rounded down."""
        for slip in slips_in_count(text):
            self._parsing.warn(slip)
        node = self._names.resolved(parse_expression(text, self._parsing))
        term = Binder(self._names, node, scope).term(node)
        count = terms.whole(term)
        self._texts.setdefault(count, written(_without_subscripts(node)))

        if count.scope not in (None, *scope.chain):
            raise BadSpec(
                f"the count {text} is inside a repeat or an array that this is outside of; "
                "indent the line, or write repeat t: { n; a[n] }"
            )
        if not all(map(_is_arithmetic, count.walk())):
            raise BadSpec(f"the count {text} is not plain arithmetic; count with earlier numbers")
        if _counts_by_test(count, scope):
            self._parsing.warn(
                f"in the count {text}, i is read as the number of the test. "
                "For the row of the repeat inside it, write j"
            )
        if term.scale != 1:
            remainder = terms.apply("%", term.expr, constant(term.scale))
            is_whole = terms.apply("=", remainder, constant(0))
            self._model.whole_counts.append(Rule(is_whole, scope, text, self._parsing.line))
        return count

    def scope(self, parent: Scope, count: Expr) -> Scope:
        """Returns the child scope with this count, creating it if there is none."""
        for scope in self._model.scopes:
            if scope.parent is parent and scope.count == count:
                return scope
        if len(parent.chain) > MOST_DEPTH:
            raise BadSpec(f"repeats and arrays may nest {MOST_DEPTH} deep; flatten the layout")
        text = self._texts.get(count, "")
        self._model.scopes.append(Scope(parent, count, self._parsing.line, count_text=text))
        return self._model.scopes[-1]

    def field(self, name: str, kind: Kind, scope: Scope, group: Scope | None = None) -> Field:
        """Adds a field to the model, and returns it."""
        if len(self._model.fields) >= MOST_NAMES:
            raise BadSpec(f"a spec may have {MOST_NAMES} names; use arrays")
        self._model.fields.append(
            Field(name, kind, scope, group or scope.outer, self._parsing.line)
        )
        return self._model.fields[-1]

    def _parts(self, blocks: Sequence[Block], scope: Scope) -> tuple[Part, ...]:
        parts: list[Part] = []
        for block in blocks:
            with self._parsing.at(block.line):
                if parts and _runs_to_the_end(parts[-1]):
                    raise BadSpec("nothing can follow 'repeat until end'; indent this line")
                if found := re.fullmatch(r"(repeat\b|one of\b)([^:]*):(.*)", block.text):
                    inline = found[3].strip()
                    if inline:
                        body = [Block(inline, block.line, body=block.body)]
                    else:
                        body = block.body
                    if not body:
                        raise BadSpec("nothing follows the colon; indent the lines under it")
                    parts.append(self._block(found[1], found[2].strip(), body, scope))
                elif re.match(rf"{_MISTYPED}|one ?of\b", block.text):
                    raise BadSpec("a block starts with 'repeat n:' or 'one of:'; mend this line")
                else:
                    parts.append(self._line_of(block.text, scope))
        return tuple(parts)

    def _block(self, keyword: str, head: str, body: list[Block], scope: Scope) -> Part:
        """Builds a `one of:`, a `repeat n:` or a `repeat until ...:`."""
        if keyword == "one of":
            if head:
                self._parsing.warn(f"'one of' picks one line, and '{head}' is ignored; take it out")
            return self._one_of(body, scope)

        until = re.fullmatch(r"until\s+(.+)", head)
        if not until:
            inner = self.scope(scope, self.count(head.removesuffix(" times"), scope))
            return Repeat(inner, self._parts(body, inner))

        count = self.field("rows", Kind.LENGTH, scope)
        inner = self.scope(scope, count.ref)
        sentinel = self._sentinel(until[1])
        if not sentinel and scope.parent:
            raise BadSpec("'repeat until end' cannot be inside a repeat; give it a count")
        first = len(self._model.fields)
        parts = self._parts(body, inner)
        named = [field.name for field in self._model.fields[first:] if field.name.isidentifier()]
        if named:
            count.name = f"count({named[0]})"
        if isinstance(parts[0], Line) and len(parts[0].items) == len(sentinel):
            self._forbid_sentinel(parts[0], sentinel, inner, count.line)
        return Repeat(inner, parts, count, sentinel)

    def _sentinel(self, text: str) -> tuple[str, ...]:
        """Returns the words of the line that ends a repeat, or none if the input's end does."""
        if text.lower() in ("end", "eof"):
            if text not in ("end", "eof", "EOF"):
                self._parsing.warn(
                    f"'until {text}' is read as the end of the input. If so, write 'until end'. "
                    f'For a last line that says so, write until "{text}"'
                )
            return ()
        text = re.sub(r"^'(.+)'$", r'"\1"', text)
        words = text.replace('"', "").split()
        if re.search(r"[^\W\d]|[=,]", re.sub(r'"[^"]*"', "", text)):
            self._parsing.warn(
                f"'until {text}' is read as a last line that says '{' '.join(words)}'. If so, put "
                "it in quotes. Otherwise write its values, as in 'until 0 0', or 'until end'"
            )
        return tuple(words)

    def _forbid_sentinel(
        self, line: Line, sentinel: Sequence[str], scope: Scope, number: int
    ) -> None:
        """Adds the rule that no row of a repeat equals its sentinel line."""
        differences = []
        for item, word in zip(line.items, sentinel, strict=True):
            if item.field and not item.array:
                value: int | str | None = word
                if item.field.kind is not Kind.TEXT:
                    value = read_number(word, item.field.decimals)
                if value is None:
                    return  # The word is no number, so no row can equal the sentinel.
                differences.append(terms.apply("!=", item.field.ref, constant(value)))
        if differences:
            text = f"only the last line is {' '.join(sentinel)}"
            self._model.rules.append(Rule(terms.folded("or", differences), scope, text, number))

    def _one_of(self, body: list[Block], scope: Scope) -> OneOf:
        choice = self.field("kind of line", Kind.CHOICE, scope)
        branches = []
        for number, block in enumerate(body):
            # A branch's count is the condition `choice = number`, which is 1 or 0.
            inner = self.scope(scope, terms.apply("=", choice.ref, constant(number)))
            inner.is_branch = True
            if re.match(r"repeat\b|one of\b", block.text):
                raise BadSpec("each choice starts with a plain line; add one", block.line)
            first = Block(block.text.removesuffix(":"), block.line)
            branches.append(Repeat(inner, self._parts([first, *block.body], inner)))
        for ends in ((constant(0), choice.ref), (choice.ref, constant(len(body) - 1))):
            self._model.rules.append(Rule(terms.apply("<=", *ends), scope, "one of", choice.line))
        return OneOf(choice, tuple(branches))

    def _line_of(self, text: str, scope: Scope) -> Part:
        """Parses one layout line into its items. A matrix such as `a[h][w]` becomes a repeat."""
        dotted = DottedLine(text, len(scope.repeats), self._names)
        text = dotted.text
        if text.count("[i]") > 1:
            self._parsing.warn(
                f"in '{text}', each [i] is read as a count, so line i has i values of each. "
                f"For one value of each, write '{text.replace('[i]', '')}'"
            )

        items: list[Item] = []
        rest = text
        while rest:
            found = re.match(_ITEM, rest)
            if indexed := re.match(r"\s*(\w+)\[(\w+)\[i\]\]", rest):
                raise BadSpec(
                    f"a count takes no place; in a repeat as long as {indexed[2]}, "
                    f"write {indexed[1]}[{indexed[2]}]"
                )
            if not found or _runs_into_next(found):
                raise BadSpec(
                    f"cannot read {rest.strip()[:30]!r}; a layout line has names, arrays such as "
                    'a[n] and words in "quotes", with spaces between them'
                )
            if items and items[-1].open_count:
                raise BadSpec("an array with no count takes the rest of its line; put it last")

            rest = rest[found.end() :]
            double_quoted, single_quoted, number, name, brackets = found.groups()
            if not name:
                literal = double_quoted or single_quoted or number or ""
                items += [Item(word) for word in literal.split()]
                continue

            counts = re.findall(r"\[([^\]]*)\]", brackets)
            if len(counts) > 1 and (items or rest):
                raise BadSpec(f"{name} takes several lines; put it on a line of its own")
            if len(counts) > 1:
                return self._matrix(name, counts, scope, scope)
            count = counts[0] if counts else None
            item = self._item(name, count, scope, scope)
            if item.field and name in dotted.starts and not self._parsing.at_face_value:
                item.field.first, item.field.from_diagonal = dotted.starts[name]
            items.append(item)
        return Line(tuple(items), text)

    def _matrix(self, name: str, counts: Sequence[str], scope: Scope, home: Scope) -> Part:
        if len(counts) == 1:
            return Line((self._item(name, counts[0], scope, home),), f"{name}[{counts[0]}]")
        inner = self.scope(scope, self.count(counts[0], scope))
        return Repeat(inner, (self._matrix(name, counts[1:], inner, home),))

    def _item(self, name: str, count: str | None, scope: Scope, home: Scope) -> Item:
        """Builds a single value if `count` is None, or else an array.

        An empty count, as in `a[]`, takes the rest of the line. `home` is the scope that has one
        row for each whole array or matrix.
        """
        if count is None:
            return Item(field=self._named_field(name, scope, scope.outer))
        open_count = None
        if count.strip():
            length = self.count(count, scope)
        else:
            open_count = self.field(f"count({name})", Kind.LENGTH, scope)
            length = open_count.ref
        array = self.scope(scope, length)
        return Item("", self._named_field(name, array, home), array, open_count)

    def _named_field(self, name: str, scope: Scope, group: Scope) -> Field:
        """Adds the field for a name in the layout, and for a string, one for its length."""
        name = re.sub(r"(?<=.)_i$", "", name)
        others = self._names.fields.setdefault(name, [])
        for other in others:
            if other.scope in scope.chain or scope in other.scope.chain:
                raise BadSpec(f"{name} is already on line {other.line}; give this another name")

        is_text = name in self._source.patterns
        kind = Kind.TEXT if is_text else Kind.NUMBER
        field = self.field(name, kind, scope, group)
        others.append(field)
        if is_text:
            field.length = self.field(f"len({name})", Kind.LENGTH, scope, group)
            field.length.string = field
        elif name in self._source.decimals:
            field.decimals, field.trimmed, _ = self._source.decimals[name]
        return field


def _runs_into_next(item: re.Match[str]) -> bool:
    """Returns whether more text follows an item, with no space or comma between."""
    next_character = item.string[item.end() :][:1]
    return bool(next_character.strip()) and not item[0].endswith(",")


def _counts_by_test(count: Expr, scope: Scope) -> bool:
    """Returns whether the count's `i` is the test's number, though an inner repeat has one too."""
    if len(scope.repeats) < 2:
        return False
    outer = scope.repeats[0]
    uses_place = Expr("place", scope=outer) in count.walk()
    return uses_place and outer.count_text.lower() in TEST_COUNTS


def _without_subscripts(count: Node) -> Node:
    """Drops the subscripts of a count. It can only name its own row, so `k_i` is `k`."""
    if count.op == "index":
        return Node("name", text=count.text)
    return count._replace(args=tuple(map(_without_subscripts, count.args)))


def _is_arithmetic(part: Expr) -> bool:
    if part.field and part.field.kind is Kind.TEXT:
        return False
    return part.op in ROW_OPERATORS or part.op in ("constant", "field", "place")


def _runs_to_the_end(part: Part) -> bool:
    return isinstance(part, Repeat) and part.open_count is not None and not part.sentinel
