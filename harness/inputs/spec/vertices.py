"""Tells whether a graph's vertices are numbered from 0 or from 1."""

from collections.abc import Sequence

from harness.inputs.spec.functions import GRAPH_TESTS
from harness.inputs.spec.names import Names
from harness.inputs.spec.nodes import ORDERS, ZERO, Node, written


def counted_from_zero(conditions: Sequence[tuple[Node, int]], names: Names) -> set[Node]:
    """The calls, such as `tree(n, u, v)` and `permutation(p)`, whose values the rules start at 0.

    Each condition comes with its line.
    """
    orders = [_rising(node) for node, _ in conditions if node.op in ORDERS]
    may_be_zero = {high.text for low, sign, high in orders if (low, sign) == (ZERO, "<=")}
    found = set()
    for condition, line in conditions:
        for call in condition.walk():
            if call.op != "call" or not any(arg.text in may_be_zero for arg in call.args[-2:]):
                continue
            if call.text == "permutation" and _stays_below_a_size(call.args[0], orders):
                found.add(call)
            if call.text not in GRAPH_TESTS or len(call.args) != 3:
                continue
            count, *ends = call.args
            both_from_zero = all(end.text in may_be_zero for end in ends)
            reaches_count = any(
                (low.text, sign, high) == (end.text, "<=", count)
                for low, sign, high in orders
                for end in ends
                if end.text
            )
            are_names = all(end.op in ("name", "index") for end in ends)
            is_implied = are_names and not reaches_count and not names.parsing.at_face_value
            if both_from_zero or is_implied:
                found.add(call)
            if reaches_count:
                first, last = (
                    (0, f"{written(count)} - 1") if both_from_zero else (1, written(count))
                )
                names.parsing.warn(
                    f"{written(call)} is read with vertices {first} to {last}, though the rules "
                    f"allow both 0 and {written(count)}. Bound both ends from 0 to one less than "
                    "the number of vertices, or from 1 to that number",
                    line,
                )
    return found


def _rising(node: Node) -> tuple[Node, str, Node]:
    left, right = node.args
    if node.op[0] == ">":
        return right, node.op.replace(">", "<"), left
    return left, node.op, right


def _stays_below_a_size(subject: Node, orders: Sequence[tuple[Node, str, Node]]) -> bool:
    """As in `p < n` and `p <= n - 1`."""
    for low, sign, high in orders:
        is_one_less = high.op == "-" and high.args[1].text == "1"
        if low.text == subject.text and not high.is_constant and (sign == "<") != is_one_less:
            return True
    return False
