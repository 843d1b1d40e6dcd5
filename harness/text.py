"""Other people's bytes and names, made safe and short enough to show."""

import difflib
import math
import unicodedata
from collections.abc import Iterable

_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Cn", "Zl", "Zp"})


def as_text(data: bytes | str) -> str:
    """Text that can be encoded as UTF-8: any other byte, also in a file name, is escaped."""
    if isinstance(data, bytes):
        return data.decode(errors="backslashreplace")
    try:
        return as_text(as_bytes(data))
    except UnicodeError:
        return data.encode(errors="backslashreplace").decode()


def as_bytes(text: bytes | str) -> bytes:
    """UTF-8 whatever the locale, with a file name's other bytes as they were."""
    if isinstance(text, bytes):
        return text
    return text.encode(errors="surrogateescape")


def visible(data: bytes | str, keep: str = "") -> str:
    """Text in which no character, but those in `keep`, can steer a terminal or hide itself."""
    text = as_text(data)
    if text.isprintable():
        return text
    return "".join(
        char.encode("unicode_escape").decode()
        if char not in keep and unicodedata.category(char) in _UNSAFE_CATEGORIES
        else char
        for char in text
    )


def clipped(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return text[: width - 1] + "…"


def excerpt(data: bytes | str, most_lines: int, width: int = 200) -> list[str]:
    """The first lines, visible and clipped. A last line of "…" stands for any others."""
    room = 4 * most_lines * width
    text = as_text(data[:room]).replace("\r\n", "\n").removesuffix("\n")
    lines = text.split("\n") if text else []
    shown = [clipped(visible(line[: width + 1], keep="\t"), width) for line in lines[:most_lines]]
    return shown + ["…"] * (len(lines) > most_lines or len(data) > room)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def number(value: float) -> str:
    """With separators, or as a power of ten if that would be long. Integers may be of any size."""
    if abs(value) < 10**7:
        if isinstance(value, int):
            return f"{value:,}"
        return f"{float(value):,.10g}"
    exponent = int(math.log10(abs(value)) + 1e-12)
    if exponent < 19 and value % 10 ** (exponent - 2):
        return f"{value:,}"
    return f"{float(value * 1000 // 10**exponent) / 1000:.4g}e{exponent}"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """How to mend a mistyped word: the nearest right one, or else all of them."""
    choices = list(choices)
    nearest = difflib.get_close_matches(word[:100].lower(), choices, n=1, cutoff=0.5)
    if nearest:
        return f"did you mean {nearest[0]!r}?"
    return f"choose from {', '.join(choices)}"
