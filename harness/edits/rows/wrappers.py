"""Edits that add a step to a calculation."""

from harness.edits.code import Code
from harness.edits.dialects import JAVA, PYTHON
from harness.edits.expressions import (
    arguments,
    as_operand,
    callee_name,
    in_place_of,
    is_arithmetic,
    is_read,
    is_whole,
)
from harness.edits.rows import Texts
from harness.edits.rows.values import USUAL_MODULI
from harness.edits.syntax import Kind, Node

# How many nearby variables, and how many of the program's moduli, are tried at one node.
_NEAREST_VARIABLES = 5
_MOST_MODULI = 2

_SEQUENCE_CALLS = ("sorted({})", "sorted({}, reverse=True)", "set({})", "sorted(set({}))")
_SEQUENCE_SUFFIXES = ("[::-1]", "[1:]", "[:-1]", "[:]")


def remainder(node: Node, code: Code) -> Texts:
    """Adds `% MOD` to a number, or to the result of `+=`, `-=` or `*=`."""
    moduli = code.moduli[:_MOST_MODULI]
    if node.kind is Kind.ASSIGNMENT and node.operator in ("+=", "-=", "*="):
        target, value = node.children
        result = code.joined(target.text, node.operator[0], as_operand(value, "prefix"))
        for modulus in moduli:
            for text in _remainders(f"({result})", modulus, code):
                yield f"{target.text} = {text}"
    elif code.is_number(node) and node.kind is not Kind.NUMBER:
        is_printed = callee_name(node.parent.parent).startswith("print")
        if is_whole(node) or is_arithmetic(node):
            if not moduli and is_printed:
                moduli = list(USUAL_MODULI)
            for modulus in moduli:
                for text in _remainders(as_operand(node, "%"), modulus, code):
                    yield in_place_of(node, text, "%")


def running_extreme(node: Node, code: Code) -> Texts:
    """Turns `best = x` into `best = max(best, x)`, or the same with `min`."""
    if node.kind is Kind.ASSIGNMENT and node.operator in ("=", "+="):
        target, value = node.children[0], node.children[-1]
        if code.is_number(value):
            for extreme in code.dialect.extremes:
                yield f"{target.text} = {extreme}({target.text}, {value.text})"


def wrapped_number(node: Node, code: Code) -> Texts:
    """Turns `x` into `abs(x)`, `max(0, x)`, `-x` and the like."""
    if code.is_number(node) and node.kind is not Kind.NUMBER:
        if is_whole(node) or node.kind is not Kind.NAME:
            yield from (wrapper.format(node.text) for wrapper in code.dialect.number_wrappers)
        negated = f"-{as_operand(node, 'prefix')}"
        if is_whole(node):
            yield negated
        else:
            yield f"({negated})"


def widened(node: Node, code: Code) -> Texts:
    """Casts the first operand of a calculation to 64 bits: `(long long) a * b`."""
    if _can_be_cast(node, code) and _starts_calculation(node, ("*", "+", "-", "<<")):
        yield f"({code.dialect.long_type}) {as_operand(node, 'prefix')}"


def converted(node: Node, code: Code) -> Texts:
    """Casts `pow`, `sqrt`, `ceil` or `floor` to an integer, or a dividend to double."""
    if _can_be_cast(node, code) and callee_name(node) in ("pow", "sqrt", "ceil", "floor"):
        yield f"({code.dialect.long_type}) {node.text}"
    if _can_be_cast(node, code) and _starts_calculation(node, ("/",)):
        yield f"(double) {as_operand(node, 'prefix')}"


def equal_contents(node: Node, code: Code) -> Texts:
    """Replaces Java's `==`, which compares strings and boxed numbers by identity, with `equals`."""
    if code.dialect is JAVA and node.kind is Kind.BINARY and node.operator in ("==", "!="):
        left, right = node.children
        variable = code.variables.named_by(left)
        is_boxed = variable is not None and variable.type[:1].isupper()
        if is_boxed or left.kind is Kind.CALL or right.type == "string_literal":
            negation = "!" if node.operator == "!=" else ""
            yield f"{negation}{as_operand(left, 'suffix')}.equals({right.text})"


def rearranged_sequence(node: Node, code: Code) -> Texts:
    """Sorts, reverses, trims, copies or unpacks a Python sequence, or strips an input line."""
    if code.dialect is not PYTHON or not is_read(node) or node.parent.kind is Kind.MEMBER:
        return
    is_printed = callee_name(node.parent.parent) == "print"
    may_be_row = node.kind is Kind.INDEX and (
        node.role == "right" or node.parent.type == "list_splat"
    )
    if code.is_number(node) and not (is_printed or may_be_row):
        return
    if node.kind in (Kind.NAME, Kind.CALL, Kind.INDEX, Kind.COLLECTION):
        if is_printed:
            yield f"*{node.text}"
        yield from (as_operand(node, "suffix") + suffix for suffix in _SEQUENCE_SUFFIXES)
        yield from (call.format(node.text) for call in _SEQUENCE_CALLS)
    if callee_name(node) in ("input", "readline"):
        yield f"{node.text}.strip()"


def other_arguments(node: Node, code: Code) -> Texts:
    """Drops an argument of a Python call, or adds a common one such as `reverse=True`."""
    if code.dialect is not PYTHON or node.kind is not Kind.CALL:
        return
    name = callee_name(node)
    given = [argument.text for argument in arguments(node)]

    argument_lists: list[list[str]] = []
    if len(given) > 1:
        argument_lists += [given[:place] + given[place + 1 :] for place in range(len(given))]
    if name == "range" and len(given) == 1:
        one_more = code.joined(as_operand(arguments(node)[0], "+"), "+", "1")
        argument_lists += [["1", *given], ["1", one_more]]
    if name in ("sort", "sorted"):
        argument_lists.append([*given, "reverse=True"])
    if name == "print":
        argument_lists += [[*given, 'sep=""'], [*given, 'sep="\\n"'], [*given, 'end=""']]
    if name == "pop" and not given:
        argument_lists.append(["0"])
    if name in ("min", "max"):
        argument_lists += [[*given, "0"], [*given, "default=0"]]
    if name == "pow":
        argument_lists += [[*given, modulus] for modulus in code.moduli[:1]]

    for new_arguments in argument_lists:
        yield node.with_part(node.children[-1], f"({', '.join(new_arguments)})")


def scaled(node: Node, code: Code) -> Texts:
    """Doubles or halves a number."""
    if code.is_number(node) and node.kind is not Kind.NUMBER:
        yield code.extended(node, "*", "2")
        yield code.extended(node, code.dialect.quotient, "2")


def clamped(node: Node, code: Code) -> Texts:
    """Turns `x` into `min(x, n)` or `max(x, n)`, for a nearby variable `n`."""
    if code.is_number(node) and is_whole(node):
        for name in code.numbers_near(node, _NEAREST_VARIABLES):
            yield from (f"{extreme}({node.text}, {name})" for extreme in code.dialect.extremes)


def further_term(node: Node, code: Code) -> Texts:
    """Turns `x` into `x + n`, `x - n`, `x * n` or `x % n`, for a nearby variable `n`."""
    if code.is_number(node) and is_whole(node):
        for name in code.numbers_near(node, _NEAREST_VARIABLES):
            yield from (code.extended(node, operator, name) for operator in "+-*%")


def _can_be_cast(node: Node, code: Code) -> bool:
    """Whether `node` is a number in a language with casts, and a cast is safe there."""
    # A lambda's result must keep its type, and the compiler would blame the lambda's caller.
    statement, function = node.enclosing(Kind.STATEMENT), node.enclosing(Kind.FUNCTION)
    is_returned = statement is not None and statement.type == "return_statement"
    if is_returned and function is not None and function.type == "lambda_expression":
        return False
    return code.dialect is not PYTHON and code.is_number(node)


def _starts_calculation(node: Node, operators: tuple[str, ...]) -> bool:
    """Whether `node` is the left operand of one of `operators`, and is not itself arithmetic."""
    parent = node.parent
    is_first = is_arithmetic(parent) and parent.children[0] is node and not is_arithmetic(node)
    return is_first and parent.operator in operators


def _remainders(dividend: str, modulus: str, code: Code) -> Texts:
    """Yields `x % m`, and then `(x % m + m) % m` where a remainder can be negative."""
    plain = code.joined(dividend, "%", modulus)
    yield plain
    if code.dialect is not PYTHON:
        yield code.joined(f"({code.joined(plain, '+', modulus)})", "%", modulus)
