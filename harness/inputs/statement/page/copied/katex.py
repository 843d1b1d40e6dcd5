r"""Repairs Chrome's copy of KaTeX's formulas, as on AtCoder.

KaTeX writes each formula twice. A copy has its MathML with a line for each symbol, and then what
was drawn, with a line for each script. `A_i \le 10^9` comes as these lines, where `~` is a space
and `0` alone is a zero-width space:

    A   i   ≤   10   9   A~   i   0   ~≤10~   9   ~
"""

import re

from harness.inputs.statement.page.blocks import formula
from harness.inputs.statement.page.inline import upright

ZERO_WIDTH = "\u200b"

# Private-use characters stand for the restored TeX until `with_tex`, so that the text's own braces
# can be escaped first.
_SUB, _SUP, _FRACTION, _NEXT, _END = "\ue100\ue101\ue102\ue103\ue104"
_TEX = str.maketrans({_SUB: "_{", _SUP: "^{", _FRACTION: r"\frac{", _NEXT: "}{", _END: "}"})
_BRACES = str.maketrans({"{": r"\{", "}": r"\}"})
_INVISIBLE = frozenset(f" \t\xa0\u2009\u2061{ZERO_WIDTH}{_SUB}{_SUP}{_FRACTION}{_NEXT}{_END}")

_STRUCK_EQUALS = re.compile("\n?[\ue020\u0338]\n?=")
_STACKED_NAME = re.compile(r" \n([A-Za-z])\n\1")
"""Matches a one-letter formula twice: as MathML on its own line, and then as it was drawn."""
_TRIMMED_LINE_END = re.compile(rf"\n{ZERO_WIDTH}\n|[≤×<]10\n\d+\n[ \n]")
_TRIMMED_POWER = re.compile(r"(?:(?<=\D10)|(?<=[≤<]2))\n(\w{1,6})\n(?:( )|(?=\n))")
_TRIMMED_WORD = re.compile(r"(?: |^[A-Z])[a-z]++,?$(?!\n\n)", re.MULTILINE)
_LONGEST_SCRIPT = 40
"""A longer line is not taken for an exponent."""
_LONGEST_LINE = 5000
"""Nothing more is folded into a longer line, as each fold copies it."""


def with_not_equal(text: str) -> str:
    """Restores ≠, which KaTeX draws as a stroke and an equals sign."""
    return _STRUCK_EQUALS.sub("≠", text)


def is_stacked(text: str) -> bool:
    """Whether the copy includes the MathML, with each symbol on a line of its own.

    Half of the ≤ signs then stand alone. A third is enough to count.
    """
    signs = text.count("≤") + text.count("≦")
    if signs == 0:
        return _STACKED_NAME.search(upright(text)) is not None
    return 3 * (text.count("\n≤\n") + text.count("\n≦\n")) >= signs


def is_trimmed(text: str) -> bool:
    """Whether an editor has removed the spaces at the ends of the lines."""
    return " \n" not in text and _TRIMMED_LINE_END.search(text) is not None


def untrim(text: str) -> str:
    """Restores the trailing spaces that can be inferred: around a power, and before a formula."""
    text = _TRIMMED_POWER.sub(lambda match: f" \n{match[1]}\n{match[2] or ' '}", text)
    return _TRIMMED_WORD.sub(r"\g<0> ", text)


def fold_scripts(text: str) -> str:
    """Puts subscripts, powers and fractions back on their line."""
    lines: list[str] = []
    for line in text.split("\n"):
        if len(lines) > 2 and lines[-1] == ZERO_WIDTH and _fold_rows(lines):
            lines[-1] += line.removeprefix(" ")
        elif line.startswith(" ") and len(lines) > 1 and _is_power(lines[-2], lines[-1]):
            lines[-2:] = [f"{lines[-2][:-1]}{_SUP}{lines[-1]}{_END}{line[1:]}"]
        else:
            lines.append(line)
    return "\n".join(lines)


def _is_power(base: str, exponent: str) -> bool:
    if not 0 < len(exponent) <= _LONGEST_SCRIPT or " " in exponent or len(base) > _LONGEST_LINE:
        return False
    return re.fullmatch(r"[A-Za-z0-9)∣] ", base[-2:]) is not None


def _fold_rows(lines: list[str]) -> bool:
    """Folds the lines before a zero-width space into one: a sum, a subscript or a fraction.

    KaTeX draws such rows from the lowest to the highest. It changes `lines` in place, and returns
    whether it did.
    """
    # The three lines before the zero-width space, the nearest being `first`. `third` may not exist.
    *_, third, second, first, _ = ["", *lines[-4:]]
    if max(len(third), len(second)) > _LONGEST_LINE:
        return False
    if second in ("∑", "∏"):  # A sum with both limits.
        lines[-4:] = [f"{second}{_SUB}{third}{_END}{_SUP}{first}{_END}"]
    elif first in ("∑", "∏"):  # A sum with only a lower limit.
        lines[-3:] = [f"{first}{_SUB}{second}{_END}"]
    elif second.endswith(" ") or not third.endswith(" "):  # A subscript.
        lines[-3:] = [f"{second.removesuffix(' ')}{_SUB}{first}{_END}"]
    elif third[-2:-1].isalpha() or third[-2:-1] in ("∑", "∏"):  # A subscript and a superscript.
        lines[-4:] = [f"{third[:-1]}{_SUB}{second}{_END}{_SUP}{first}{_END}"]
    else:
        lines[-4:] = [f"{third[:-1]}{_FRACTION}{first}{_NEXT}{second}{_END}"]
    return True


def unstack(text: str) -> str:
    """Drops the MathML symbols before each folded formula, and uses them to mark its end."""
    # Work backwards, because only the last line is known not to be such a symbol.
    lines = upright(text).split("\n")
    parts = []
    while lines:
        line = lines.pop()
        count, end = _symbols_of(line, lines)
        if count:
            del lines[-count:]
            line = formula(line[:end].translate(_BRACES)) + line[end:]
        parts.append(line)
        if lines and not (count and _leads_to_formula(lines[-1])):
            parts.append("\n")
    return "".join(reversed(parts))


def _leads_to_formula(line: str) -> bool:
    # Older statements end the lines of a format with two spaces.
    return line.endswith(tuple(" ([{-/\"'“")) and not line.endswith("  ")


def _symbols_of(line: str, before: list[str]) -> tuple[int, int]:
    """Matches the last lines of `before`, as symbols, with the start of `line`.

    Returns how many lines match, and the offset in `line` at which the formula ends.
    """
    offsets = [offset for offset, letter in enumerate(line) if letter not in _INVISIBLE]
    found = 0, 0
    length = 0
    # The two may differ in order, as in a fraction, so they are compared by a sum of hashes.
    difference = 0
    for count in range(1, min(len(before), 2 * len(offsets)) + 1):
        symbol = [letter for letter in before[-count] if letter not in _INVISIBLE]
        if not before[-count] or length + len(symbol) > len(offsets):
            break
        for letter in symbol:
            difference += _symbol_hash(letter) - _symbol_hash(line[offsets[length]])
            length += 1
        if symbol and difference == 0:
            found = count, offsets[length - 1] + 1

    count, end = found
    while count and line[end : end + 1] == _END:
        end += 1
    return count, end


def _symbol_hash(letter: str) -> int:
    """Returns a hash of a symbol that is equal for its MathML and its drawn spelling.

    Hashes are added up. Without the cube, `ad` and `bc` would have the same sum.
    """
    return ord({"∣": "|", "∗": "*", "−": "-"}.get(letter, letter)) ** 3


def with_tex(text: str) -> str:
    """Replaces the private-use placeholders with TeX."""
    return text.translate(_TEX)
