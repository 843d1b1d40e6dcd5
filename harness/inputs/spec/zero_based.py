"""Tells whether a graph's vertices, or a permutation's values, are numbered from 0 or from 1."""

from collections.abc import Sequence
from contextlib import suppress

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.operators import GRAPH_TESTS
from harness.inputs.spec.parsing.binding import bind
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.nodes import ORDERS, ZERO, Node, written


class ZeroBased:
    """Infers 0-based numbering from the bounds that a spec's conditions give each name."""

    def __init__(self, conditions: Sequence[Node], names: Names) -> None:
        self._names = names
        # Each comparison as (lesser side, "<" or "<=", greater side).
        self._ascending = [_ascending(node) for node in conditions if node.op in ORDERS]

    def calls_in(self, condition: Node) -> set[Node]:
        """Returns the calls like `tree(n, u, v)` and `permutation(p)` whose values start at 0."""
        calls = [node for node in condition.walk() if node.op == "call"]
        return {
            call
            for call in calls
            if self._is_graph_from_zero(call) or self._is_permutation_from_zero(call)
        }

    def _is_permutation_from_zero(self, call: Node) -> bool:
        if call.text != "permutation" or len(call.args) != 1:
            return False
        (values,) = call.args
        size = Node("call", call.args, "count")
        return self._may_be_zero(values) and -1 in self._upper_offsets(values, size)

    def _is_graph_from_zero(self, call: Node) -> bool:
        """Returns whether the call is a graph test on vertices from 0. Warns if bounds conflict."""
        if call.text not in GRAPH_TESTS or len(call.args) != 3:
            return False
        count, *ends = call.args
        may_be_zero = [self._may_be_zero(end) for end in ends]
        if not any(may_be_zero):
            return False

        offsets = [offset for end in ends for offset in self._upper_offsets(end, count)]
        # An offset of 0 lets an end be n, so vertices start at 1. One of -1 says they start at 0.
        # One end's lower bound of 0 may imply the other's: in `0 <= u < v < n`, and for a list of
        # parents in `0 <= p[i] < i`.
        is_implied = 0 not in offsets and (-1 in offsets or any(map(self._names.is_place, ends)))
        from_zero = all(may_be_zero) or (is_implied and not self._names.parsing.at_face_value)
        if not from_zero or 0 in offsets:
            first_vertex = 0 if from_zero else 1
            self._names.parsing.warn(
                f"{written(call)} is read with vertices from {first_vertex}, which is not "
                f"all that the bounds allow. Bound both ends from 0 to {written(count)} - 1, "
                f"or from 1 to {written(count)}"
            )
        return from_zero

    def _may_be_zero(self, subject: Node) -> bool:
        bounded = [high for low, sign, high in self._ascending if (low, sign) == (ZERO, "<=")]
        return any(_is_same_name(high, subject) for high in bounded)

    def _upper_offsets(self, subject: Node, size: Node) -> list[int]:
        """Returns `bound - size` for each upper bound where that is constant: -1 for `p < n`."""
        offsets = []
        for low, sign, high in self._ascending:
            if not _is_same_name(low, subject):
                continue
            # What is wrong with a bound is reported when its own rule is added.
            with suppress(BadSpec):
                for term in bind(self._names, Node("-", (high, size))):
                    gap = P.value_of(P.poly(term.expr))
                    if gap is None or term.scale != 1:
                        continue
                    if sign == "<":
                        gap -= 1
                    offsets.append(gap)
        return offsets


def _is_same_name(node: Node, subject: Node) -> bool:
    """Returns whether both nodes are the same name, with or without a subscript."""
    return {node.op, subject.op} <= {"name", "index"} and node.text == subject.text


def _ascending(node: Node) -> tuple[Node, str, Node]:
    """Returns a comparison as (lesser side, sign, greater side)."""
    left, right = node.args
    if node.op[0] == ">":
        return right, node.op.replace(">", "<"), left
    return left, node.op, right
