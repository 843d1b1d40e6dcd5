"""Edits that replace a number, a string, a variable or an expression with another."""

import re

from harness.edits.code import Code
from harness.edits.dialects import JAVA
from harness.edits.edit import Change
from harness.edits.expressions import (
    constant,
    in_place_of,
    is_arithmetic,
    is_read,
    is_whole,
    moved_to,
    whole_number,
)
from harness.edits.rows import Changes, Texts
from harness.edits.syntax import Kind, Node
from harness.edits.variables import is_target

USUAL_MODULI = ("998244353", "1000000007")

_LEAST_INFINITY = 99
"""The smallest constant that an author is assumed to use as an infinity."""
_LEAST_MISTYPED_MODULUS = 10**8
"""A constant this large may be a mistyped modulus."""

# How many replacements of each sort are proposed for one node.
_NEAREST_VARIABLES = 12
_NEAREST_FOR_A_NUMBER = 6
_NEAREST_EXPRESSIONS = 8
_MOST_WORDS = 4
_MOST_LITERALS = 8

_PLAIN_WORD = re.compile(r"[\w#.:+*/()<>=?!-]{1,20}", re.ASCII)
_READS_INPUT = re.compile(r"\b(?:input|read\w*|next[A-Z]\w*)\(")
_QUOTED = re.compile(r"""(["'])([^"'\n]*)\1""")
_OPPOSITES = {"true": "false", "false": "true", "True": "False", "False": "True"}


def off_by_one(node: Node, code: Code) -> Texts:
    """Adds or subtracts 1 in a bound, an index, an argument or a result.

    An expression that reads input is left to `operand_off_by_one`, a later row, since changing the
    bound that uses the value is the plainer fix.
    """
    is_plain = is_whole(node) or node.kind is Kind.NUMBER
    if code.is_number(node) and is_plain and not _READS_INPUT.search(node.text):
        yield from (_plus(node, step, code) for step in (1, -1))


def operand_off_by_one(node: Node, code: Code) -> Texts:
    """Adds or subtracts 1 in any numeric expression, even an operand of a longer one."""
    if code.is_number(node):
        yield from (_plus(node, step, code) for step in (1, -1))


def off_by_two(node: Node, code: Code) -> Texts:
    if code.is_number(node) and is_whole(node):
        yield from (_plus(node, step, code) for step in (2, -2))


def larger_infinity(node: Node, code: Code) -> Texts:
    """Replaces a large constant with a larger "infinity" of the same sign."""
    value = constant(node)
    if value is None or constant(node.parent) is not None or not is_read(node):
        return
    is_modulus = node.parent.operator in ("%", "%=")
    if abs(value) >= _LEAST_INFINITY and not is_modulus:
        for infinity in _infinities_for(node, code):
            if value < 0:
                signed = f"-{infinity}"
            else:
                signed = infinity
            is_expression = " " in infinity  # Such as `4 * 10**18`.
            if is_expression:
                yield in_place_of(node, signed, "*")
            else:
                yield signed


def other_number(node: Node, code: Code) -> Texts:
    """Replaces a constant with a common value, a multiple, another literal, or an infinity."""
    value = constant(node)
    if value is None or not is_read(node):
        return
    if abs(value) >= _LEAST_MISTYPED_MODULUS:
        yield from USUAL_MODULI
    if node.kind is not Kind.NUMBER:
        return

    yield from ("0", "1", "2", _bracketed_if_needed(node, "-1"))
    whole = whole_number(node)
    if whole is None:
        yield from (code.extended(node, operator, "10") for operator in "*/")
    elif abs(whole) > 2:
        yield from (str(scaled) for scaled in (whole * 10, whole * 2, whole // 2, whole // 10))

    literals = (other.text for other in code.nodes if (whole_number(other) or 0) > 2)
    yield from list(dict.fromkeys(literals))[:_MOST_LITERALS]
    if is_whole(node) and node.parent.kind is not Kind.INDEX and whole in (0, 1, -1):
        infinity = _infinities_for(node, code)[0]
        yield from (infinity, f"-{infinity}")


def other_word(node: Node, code: Code) -> Texts:
    """Flips a boolean, or changes a string's case, word or trailing whitespace.

    New words come from the expected output, the input, and the source's other strings.
    """
    if node.kind is Kind.TRUTH and node.text in _OPPOSITES:
        yield _OPPOSITES[node.text]
    if node.kind is not Kind.STRING:
        return
    quoted = _QUOTED.fullmatch(node.text)
    if quoted is None:
        return

    quote, content = quoted.groups()
    word = content.removesuffix("\\n").strip()
    others = [word.capitalize(), word.upper(), word.lower()]
    others += _words(code.clues.answer) + _words(code.clues.input)
    strings = [other.text[1:-1] for other in code.nodes if other.kind is Kind.STRING]
    others += _words(" ".join(strings).replace("\\n", " "), _MOST_LITERALS)

    contents = [content.replace(word, other, 1) for other in others if word]
    contents += [f"{content} ", f"{content}\\n", content.replace("%d", "%lld"), " ", ""]
    is_character = node.type in ("char_literal", "character_literal")
    for new_content in contents:
        if len(new_content) == 1 or not is_character:
            yield quote + new_content + quote


def small_literal_for_answer(node: Node, code: Code) -> Texts:
    """Replaces a literal with the expected output, such as the -1 that means "impossible"."""
    answer = code.clues.answer.strip()
    if node.kind is Kind.NUMBER and is_whole(node) and re.fullmatch(r"-?\d{1,9}", answer):
        yield answer


def other_variable(node: Node, code: Code) -> Texts:
    """Replaces a variable with a nearby one of a similar type."""
    variable = code.variables.named_by(node)
    if variable is None or not (is_read(node) or is_target(node)):
        return
    others = [v for v in code.variables_near(node) if code.variables.are_alike(variable, v)]
    if is_target(node):
        # In Python a new target would become a local variable, and in Java stop being final.
        if code.dialect is JAVA and variable.declaration.parent.child("value") is None:
            return
        others = [v for v in others if v.scope is variable.scope]
        others = [v for v in others if v.is_reassigned or code.dialect is not JAVA]
    yield from (other.name for other in others[:_NEAREST_VARIABLES])


def variables_swapped(node: Node, code: Code) -> Changes:
    """Within one statement or condition, renames every use of a variable, or swaps two."""
    if node.kind is not Kind.STATEMENT and node.role != "condition":
        return
    mentions = [part for part in node.walk() if code.variables.named_by(part) and is_read(part)]
    names = [mention.text for mention in mentions]
    for first in mentions:
        own = [mention for mention in mentions if mention.text == first.text]
        if first is not own[0]:
            continue
        for other in list(other_variable(first, code))[:_NEAREST_FOR_A_NUMBER]:
            renamed = [Change(mention.start, mention.end, other) for mention in own]
            yield renamed
            if other in names:
                theirs = (mention for mention in mentions if mention.text == other)
                yield renamed + [Change(part.start, part.end, first.text) for part in theirs]


def variable_for_number(node: Node, code: Code) -> Texts:
    """Replaces a numeric literal or calculation with a nearby variable: `3` becomes `n`."""
    if code.is_number(node) and node.kind is not Kind.NAME:
        yield from code.numbers_near(node, _NEAREST_FOR_A_NUMBER)


def number_for_variable(node: Node, code: Code) -> Texts:
    """Replaces a numeric variable or calculation with 0, 1 or -1."""
    if code.is_number(node) and node.kind is not Kind.NUMBER:
        yield from ("0", "1", _bracketed_if_needed(node, "-1"))


def other_expression(node: Node, code: Code) -> Texts:
    """Replaces a number with an expression from nearby, such as `len(a)` or `a[i - 1]`."""
    if not code.is_number(node):
        return
    nearby = sorted(code.short_calculations, key=lambda other: abs(other.start - node.start))
    texts: set[str] = set()
    for other in nearby:
        if other.text not in texts and not other.holds(node) and code.can_move(other, node):
            texts.add(other.text)
            yield moved_to(node, other)
        if len(texts) == _NEAREST_EXPRESSIONS:
            return


def _infinities_for(node: Node, code: Code) -> tuple[str, ...]:
    """Returns the infinities that fit the variable beside `node`.

    C silently wraps a constant that is too large for an `int`, and such an edit may pass by luck.
    """
    stored_in = code.variables.first_in(node.parent)
    is_narrow = stored_in is not None and stored_in.type == "int"
    if is_narrow and not re.search(r"#\s*define\s+int\b", code.text):
        return code.dialect.infinities[1:]
    return code.dialect.infinities


def _plus(node: Node, step: int, code: Code) -> str:
    """Returns the text of `node + step`, simplified: `n - 1` plus 1 is `n`."""
    value = whole_number(node)
    if value is not None:
        return _bracketed_if_needed(node, str(value + step))

    if is_arithmetic(node) and node.operator in "+-":
        rest, last = node.children
        term = whole_number(last)
        if term is not None:
            if node.operator == "-":
                term = -term
            total = step + term
            if total == 0:
                return rest.text
            return code.joined(rest.text, _sign_of(total), str(abs(total)))

    return code.extended(node, _sign_of(step), str(abs(step)))


def _sign_of(number: int) -> str:
    return "+" if number > 0 else "-"


def _bracketed_if_needed(node: Node, number: str) -> str:
    if number.startswith("-") and not is_whole(node):
        return f"({number})"
    return number


def _words(text: str, most: int = _MOST_WORDS) -> list[str]:
    """Returns up to `most` distinct words of `text` that are safe between quotes, numbers last."""
    words = [word for word in dict.fromkeys(text.split()) if _PLAIN_WORD.fullmatch(word)]
    return sorted(words, key=str.isdigit)[:most]
