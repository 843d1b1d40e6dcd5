"""Edits that change a condition, or add one."""

import re
from itertools import combinations

from harness.edits.code import Code
from harness.edits.dialects import JAVA, PYTHON
from harness.edits.expressions import as_operand, is_comparison, is_condition
from harness.edits.rows import Texts
from harness.edits.rows.statements import guarded, is_needed, sequence
from harness.edits.syntax import Kind, Node

# How many nearby variables, existing comparisons and subexpressions a new clause draws on. The
# number of clauses is quadratic in the number of operands.
_NEAREST_VARIABLES = 5
_NEAREST_FOR_A_GUARD = 3
_NEAREST_CONDITIONS = 6
_OWN_OPERANDS = 3
_TESTS_AGAINST_CONSTANTS = (
    *((">", "0"), ("==", "0"), ("!=", "0"), (">=", "0"), ("<", "0")),
    *(("==", "1"), ("!=", "1"), (">", "1"), ("==", "2"), ("!=", "-1")),
)
_TESTS_BETWEEN_OPERANDS = ("<", "<=", ">", ">=", "==", "!=")
_SHORT_ANSWER = re.compile(r"[\w-]{1,10}", re.ASCII)
"""An expected output that is short, and safe to put between quotes."""


def negated(node: Node, code: Code) -> Texts:
    """Negates a condition, or an operand of `and` or `or`, unless it is a comparison or unary."""
    is_part = node.parent.operator in (code.dialect.both, code.dialect.either)
    if (is_condition(node) or is_part) and not is_comparison(node) and node.kind is not Kind.UNARY:
        yield code.dialect.negation + as_operand(node, "prefix")


def never_or_always(node: Node, code: Code) -> Texts:
    """Replaces a condition with false or true, which in effect deletes a branch."""
    if is_condition(node) and node.enclosing(Kind.IF, Kind.LOOP, Kind.STATEMENT):
        if code.dialect is PYTHON:
            yield from ("False", "True")
        elif code.dialect is JAVA:
            yield from ("false", "true")
        else:
            yield from ("0", "1")


def richer_condition(node: Node, code: Code) -> Texts:
    """Adds a clause with `and` or `or`. It goes first, where it can guard an index."""
    if not is_condition(node):
        return
    both, either = code.dialect.both, code.dialect.either
    for clause in _clauses(node, code, _NEAREST_VARIABLES):
        yield f"{clause} {both} {as_operand(node, both)}"
        yield f"{clause} {either} {as_operand(node, either)}"


def guarded_statement(node: Node, code: Code) -> Texts:
    """Puts a statement under a new condition, such as `if n > 1:`."""
    if node.type == "expression_statement" and not is_needed(node, code):
        for clause in _clauses(node, code, _NEAREST_FOR_A_GUARD):
            yield from guarded(node, clause, [node.text], code)


def special_case(node: Node, code: Code) -> Texts:
    """Inserts `if n == 1:`, which prints the expected output and exits.

    Only 0, 1 and 2 are ever singled out, and only if the failing input contains them.
    """
    answer = code.clues.answer.strip()
    if node.type != "expression_statement" or node.parent.kind is not Kind.BLOCK:
        return
    if node.enclosing(Kind.LOOP, Kind.IF) or not _SHORT_ANSWER.fullmatch(answer):
        return

    ending = [statement.format(answer) for statement in code.dialect.print_and_exit]
    values = [value for value in "012" if value in code.clues.input.split()]
    for name in code.numbers_near(node, _NEAREST_VARIABLES):
        for value in values:
            for branch in guarded(node, code.joined(name, "==", value), ending, code):
                yield sequence(node, [branch, node.text], code)


def _clauses(node: Node, code: Code, variables: int) -> Texts:
    """Yields simple conditions on the variables and expressions that are available at `node`."""
    own = [part.text for part in node.walk() if part in code.short_calculations]
    operands = code.numbers_near(node, variables) + list(dict.fromkeys(own))[:_OWN_OPERANDS]
    if code.dialect is PYTHON:
        sequences = [each.name for each in code.variables_near(node) if not each.is_number]
        yield from sequences[:2]
        operands += [f"len({name})" for name in sequences[:1]]

    others = [other for other in code.nodes if is_comparison(other) and not node.holds(other)]
    others.sort(key=lambda other: abs(other.start - node.start))
    for other in others[:_NEAREST_CONDITIONS]:
        if code.can_move(other, node):
            yield other.text

    for operator, number in _TESTS_AGAINST_CONSTANTS:
        yield from (code.joined(operand, operator, number) for operand in operands)
    for left, right in combinations(operands, 2):
        yield from (code.joined(left, operator, right) for operator in _TESTS_BETWEEN_OPERANDS)
