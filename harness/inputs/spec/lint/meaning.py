"""Finds the doubtful forms that show once a rule's names are resolved.

Each `_about_...` function returns a warning, or None if it has no doubt.
"""

from itertools import product

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.model import Field, Kind, in_a_list
from harness.inputs.spec.parsing.dotted import Start
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.nodes import COMPARISONS, ORDERS, Node, written
from harness.inputs.spec.parsing.statements import TEST_COUNTS


def check_meaning(rule: Node, names: Names) -> None:
    """Warns of a rule's doubtful forms. Raises `BadSpec` if it needs a missing declaration."""
    if rule.op in COMPARISONS:
        for bound, operand in (rule.args, rule.args[::-1]):
            _refuse_undeclared(rule, bound, operand, names)
    if warning := _about_mixed_firsts(rule, names):
        names.parsing.warn(warning)
    for node in rule.walk():
        if warning := _doubt_about(node, names):
            names.parsing.warn(warning)


def _field_of(node: Node, names: Names) -> Field | None:
    if node.op in ("name", "index") and node.text in names.fields:
        return names.fields[node.text][0]
    return None


def _refuse_undeclared(rule: Node, bound: Node, operand: Node, names: Names) -> None:
    """Raises `BadSpec` if a comparison treats an integer as a decimal or as a string.

    A name is an integer unless it is declared otherwise. In `x <= 1.5`, the operand is x and the
    bound is 1.5.
    """
    if operand.op == "bars":
        subject = operand.args[0]
    else:
        subject = operand
    field = _field_of(subject, names)
    if not field or field.kind is not Kind.NUMBER:
        return

    name = subject.text
    is_decimal = bound.op == "number" and "." in bound.text and "e" not in bound.text.lower()
    if is_decimal and not field.decimals:
        raise BadSpec(f"{name} is whole, but {bound.text} is not; add: {name} has 6 decimals")

    if operand.op != "bars" or bound.op == "bars" or rule.op == "!=":
        return
    # `|x|` could be an absolute value. But one is seldom fixed or bounded from below, as a length
    # is in `1 <= |x|`, and `|s| <= n` has the name of a string.
    is_on_the_right = operand is rule.args[1]
    is_less_than = rule.op[0] == "<"
    is_bounded_below = rule.op == "=" or is_less_than == is_on_the_right
    is_named_like_a_string = bound.op == "name" and name.lower() in ("s", "t", "str")
    if is_bounded_below or is_named_like_a_string:
        raise BadSpec(
            f"is {name} a string? Add: {name} matches [a-z]+; for a number write abs({name})"
        )


def _about_mixed_firsts(rule: Node, names: Names) -> str | None:
    """Warns if a rule indexes two lists of one length, and only one has a stated first index."""
    fields = [names.fields[node.text][0] for node in rule.walk() if node.op == "index"]
    for stated, other in product(fields, repeat=2):
        if stated.first is None or other.first is not None or other.scope is not stated.scope:
            continue
        start = Start(stated.first, stated.from_diagonal).subscript()
        if start != "1":
            return (
                f"{stated.name} is read as counting from {start}, and {other.name} from 1, "
                "so one subscript names different rows of the two. To compare them row by row, "
                "leave the subscripts out, or give both the same in the layout"
            )
    return None


def _doubt_about(node: Node, names: Names) -> str | None:
    if node.op in ORDERS and node.args[0].op == "tuple":
        return (
            f"{written(node)} is read in dictionary order, so the second values matter only when "
            "the first are equal. To bound each value, write a rule for each"
        )
    if node.op in ("=", "!="):
        return _about_a_letter(node, names)
    if node.op == "index":
        return _about_a_subscript(node, names)
    if node.op == "call" and node.text == "distinct":
        return _about_distinct(node, names)
    if node.op == "bars" or (node.op == "call" and node.text == "len"):
        return _about_a_length(node, names)
    return None


def _about_a_letter(node: Node, names: Names) -> str | None:
    """Warns of `s[i] = "a"` on a list of strings, where `s[i]` is a whole string."""
    subject, value = node.args
    field = _field_of(subject, names)
    if not field or not field.letters or not in_a_list(field) or len(subject.args) != 1:
        return None
    is_one_letter = field.pattern is not None and field.pattern.kind == "letters"
    if value.op != "text" or len(value.text) != 1 or is_one_letter:
        return None
    place, name = written(subject.args[0]), subject.text
    if place == "i":
        letter = "i][j"
    else:
        letter = f"i][{place}"
    return (
        f"{written(subject)} is read as a whole string of the list {name}. "
        f"For a letter of each string, write {name}[{letter}]"
    )


def _about_a_subscript(node: Node, names: Names) -> str | None:
    field = names.fields[node.text][0]
    if field.first not in (None, 1) and not field.from_diagonal and len(node.args) > 1:
        return (
            f"in {written(node)}, only the last subscript is read as counting from {field.first}, "
            "and the others from 1. Write the list as a[n][m], and count each from 1"
        )
    for name in ("i", "j"):
        if name in names.fields and any(name in place.names() for place in node.args):
            return (
                f"in {written(node)}, {name} is read as the value on line "
                f"{names.fields[name][0].line}, and not as every place. Rename that value"
            )
    return None


def _about_distinct(node: Node, names: Names) -> str | None:
    """Warns where `distinct` could mean strings or their letters, or one row or all the rows."""
    fields = [_field_of(arg, names) for arg in node.args]
    if not fields[0] or not all(fields):
        return None
    field, first = fields[0], node.args[0]
    listed = ", ".join(arg.text for arg in node.args)
    if len(fields) == 1 and field.kind is Kind.TEXT:
        # A whole string takes one subscript if it is in a list, and otherwise none.
        subscripts = 1 if in_a_list(field) else 0
        if len(first.args) != subscripts:
            return None
        return (
            f"{written(node)} is read as: no string {listed} comes twice. If so, write "
            f"count({listed}, {listed}) = 1. For the letters of each, write "
            f"distinct(letters({listed}))"
        )
    if len(fields) == 1:
        return None

    on_each_row = all([place.text for place in arg.args] in (["i"], ["j"]) for arg in node.args)
    if (on_each_row and in_a_list(field)) or (not first.args and _is_in_unnamed_tests(field)):
        return (
            f"{written(node)} is read as: they differ on each row alone. If so, write it with !=. "
            f"For no row that comes twice, write distinct(({listed}))"
        )
    return None


def _is_in_unnamed_tests(field: Field) -> bool:
    """Returns whether the field's repeat is taken for tests by shape, and not by its name."""
    count = field.scope.count
    if not field.scope.is_tests or not count or not count.field:
        return False
    return count.field.name.lower() not in TEST_COUNTS


def _about_a_length(node: Node, names: Names) -> str | None:
    """Warns of `len(x)` and `|x|` on a number, where they may not mean what they seem to."""
    subject = node.args[0]
    field = _field_of(subject, names)
    if not field or field.kind is not Kind.NUMBER or subject.op != "name":
        return None
    name, count = subject.text, field.scope.count
    if node.op == "call" and not in_a_list(field):
        return (
            f"len({name}) is read as the number of tests, as {name} is no string. "
            f"To limit its digits, write it like {name} < 10^9"
        )
    is_uncounted = count and count.field and count.field.name == f"count({name})"
    if node.op == "bars" and is_uncounted:
        return (
            f"|{name}| is read as abs({name}). If so, write that. "
            f"For the length of the list, write count({name})"
        )
    return None
