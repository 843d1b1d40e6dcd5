"""Text helpers for messages: escaping untrusted bytes, clipping, plurals and numbers."""

import difflib
import math
import unicodedata
from collections.abc import Iterable

_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Cn", "Zl", "Zp"})
"""Unicode's control, format, surrogate, unassigned and line-breaking characters."""


def as_text(data: bytes | str) -> str:
    """Returns text that is valid UTF-8, with any other byte escaped, also in a file name."""
    if isinstance(data, bytes):
        return data.decode(errors="backslashreplace")
    try:
        return as_text(as_bytes(data))
    except UnicodeError:
        return data.encode(errors="backslashreplace").decode()


def as_bytes(text: bytes | str) -> bytes:
    """Encodes as UTF-8 whatever the locale, restoring a file name's undecodable bytes."""
    if isinstance(text, bytes):
        return text
    return text.encode(errors="surrogateescape")


def visible(data: bytes | str, keep: str = "") -> str:
    """Escapes each character that could steer a terminal or hide itself, but those in `keep`."""
    text = as_text(data)
    if text.isprintable():
        return text

    shown = []
    for char in text:
        if char not in keep and unicodedata.category(char) in _UNSAFE_CATEGORIES:
            char = char.encode("unicode_escape").decode()
        shown.append(char)
    return "".join(shown)


def clipped(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return text[: width - 1] + "…"


def excerpt(data: bytes | str, most_lines: int, width: int = 200) -> list[str]:
    """Returns the first lines, escaped and clipped. A last line of "…" stands for any others."""
    room = 4 * most_lines * width  # A character takes up to four bytes in UTF-8.
    text = as_text(data[:room]).replace("\r\n", "\n").removesuffix("\n")
    lines = text.split("\n") if text else []
    shown = [clipped(visible(line[: width + 1], keep="\t"), width) for line in lines[:most_lines]]
    if len(lines) > most_lines or len(data) > room:
        shown.append("…")
    return shown


def counted(count: int, noun: str, plural: str = "") -> str:
    """Returns a count with its noun, as in "1 case" or "2,000 cases"."""
    if count != 1:
        noun = plural or noun + "s"
    return f"{count:,} {noun}"


def number(value: float) -> str:
    """Formats a number with separators, or as in "2e9" if it is large and round, or huge."""
    if abs(value) < 10**7:
        if isinstance(value, int):
            return f"{value:,}"
        return f"{float(value):,.10g}"
    exponent = int(math.log10(abs(value)) + 1e-12)
    # A value below 10**19 with more than three significant digits is written in full.
    if exponent < 19 and value % 10 ** (exponent - 2):
        return f"{value:,}"
    # Dividing first keeps an integer of any size within a float's range.
    return f"{float(value * 1000 // 10**exponent) / 1000:.4g}e{exponent}"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Returns advice for a mistyped word: the nearest of `choices`, or else all of them."""
    choices = list(choices)
    nearest = difflib.get_close_matches(word[:100].lower(), choices, n=1, cutoff=0.5)
    if nearest:
        return f"did you mean {nearest[0]!r}?"
    return f"choose from {', '.join(choices)}"
