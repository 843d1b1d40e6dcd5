"""Cleans up case files as people save and paste them, and says what was wrong with their form."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from harness.system.encoding import decode
from harness.system.files import unix_lines

# Each repair is a complaint, the pattern that finds the fault, and the replacement.
# These undo what copying from a web page leaves behind, and \x1a, the end-of-file mark of DOS. No
# input has such characters on purpose.
_PASTE_REPAIRS = (
    ("invisible characters", "[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\xad]|\x1a\\s*\\Z", ""),
    ("unusual spaces", "[\xa0\u2000-\u200a\u202f]", " "),
    ("unusual line ends", "[\x85\u2028\u2029]", "\n"),
)
# These change whitespace that an input may have on purpose, so each gives a further reading.
_LAYOUT_REPAIRS = (
    ("spaces at the end of a line", r"(?<![ \t])[ \t]+$", ""),
    ("tabs or unusual spaces", "[\t\x0b\x0c\u3000]", " "),
    ("extra spaces", r"^ +|(?<! ) +$|(?<= ) +", ""),
)
_ENCODING_COMPLAINTS = {
    "utf_8_sig": "a byte-order mark",
    "utf_16": "UTF-16 or UTF-32",
    "utf_16_le": "UTF-16 or UTF-32",
    "utf_16_be": "UTF-16 or UTF-32",
    "utf_32": "UTF-16 or UTF-32",
    "cp949": "an encoding other than UTF-8, read as CP949",
    "cp1252": "an encoding other than UTF-8, read as Windows-1252",
}
# Joiners, full-width forms of ASCII, and dashes that stand before a number.
_LOOKALIKE = re.compile("[\u200c\u200d\u3000\uff01-\uff5e]|[\u2010-\u2013\u2212](?=\\.?\\d)")
_NOT_NUMERIC = re.compile(rb"[^\d\s+.-]|[+.-](?![\d.])")
"""Matches a byte that cannot belong to an input of numbers alone."""
_ZERO = re.compile(rb"(?<!\S)0(?!\S)")
"""Matches a 0 that is a whole token."""
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19\x1b-\x1f]")


@dataclass(frozen=True)
class Reading:
    """A cleaned-up form of a case file."""

    data: bytes
    complaints: tuple[str, ...]
    """What a strict judge would dislike in the file, and this reading has mended."""
    dropped_lines: tuple[int, ...] = ()
    """The numbers of the file's blank lines that were removed, in rising order."""

    def line_in_file(self, line: int) -> int:
        """Turns a line number in `data` into the number of that line in the file."""
        for dropped in self.dropped_lines:
            if dropped <= line:
                line += 1
        return line


def readings(data: bytes) -> Iterator[Reading]:
    """Yields cleaned-up forms of a file, from the least changed to the most.

    The first undoes only what saving and pasting do. The later ones also remove whitespace, so
    callers use them only if a validator rejects the earlier ones.
    """
    text, complaints = _decoded(data)
    if "\r" in text:
        complaints.append("CRLF or CR line ends")
        text = unix_lines(text.replace("\r\r\n", "\n"))

    def mend(complaint: str, pattern: str, replacement: str) -> bool:
        nonlocal text
        found = re.search(pattern, text, re.MULTILINE)
        if not found:
            return False
        line = text.count("\n", 0, found.start()) + 1
        complaints.append(f"{complaint} (line {line})")
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
        return True

    if not text.isascii() or "\x1a" in text:
        for step in _PASTE_REPAIRS:
            mend(*step)
    if not text.isascii():
        # In text of another script such characters may be meant, so all else must be ASCII.
        plain = _LOOKALIKE.sub(_ascii_form, text)
        if plain.isascii():
            complaints.append("typographic minus signs or full-width characters")
            text = plain
    if text and not text.endswith("\n"):
        complaints.append("no newline at the end")
        text += "\n"
    yield Reading(_encoded(text), tuple(complaints))

    for step in _LAYOUT_REPAIRS:
        if mend(*step):
            yield Reading(_encoded(text), tuple(complaints))

    lines = text.split("\n")[:-1]
    blank_lines = tuple(number for number, line in enumerate(lines, 1) if not line)
    if blank_lines:
        complaints.append(f"blank lines (line {blank_lines[0]})")
        leading_blanks = len(text) - len(text.lstrip("\n"))
        if leading_blanks or text.endswith("\n\n"):
            stripped = text.strip("\n") + "\n"
            yield Reading(_encoded(stripped), tuple(complaints), blank_lines[:leading_blanks])
        kept = "".join(f"{line}\n" for line in lines if line)
        yield Reading(_encoded(kept), tuple(complaints), blank_lines)


def as_meant(data: bytes) -> bytes:
    """Returns the first of the `readings`, without decoding a file that is already clean."""
    is_clean = data.isascii() and not any(byte in data for byte in b"\r\0\x1a")
    if is_clean and data.endswith(b"\n"):
        return data
    return next(readings(data)).data


def trimmed(data: bytes) -> bytes:
    """Strips whitespace from the ends of the input and of its lines, where that is safe.

    In text it may be part of a string, and after a count of 0 a blank line may be an empty list.
    """
    if not data.strip() or _NOT_NUMERIC.search(data):
        return data
    data = b"\n".join(line.rstrip() for line in data.split(b"\n")).lstrip(b"\n")
    if _ZERO.search(data):
        return data
    return data.rstrip() + b"\n"


def in_utf8(data: bytes) -> bytes:
    """Converts a file to UTF-8, and changes nothing else."""
    return _encoded(_decoded(data)[0])


def as_a_judge_gives(data: bytes) -> bytes:
    """Returns the input with Unix line ends and a last newline, as right programs may expect."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data and not data.endswith(b"\n"):
        return data + b"\n"
    return data


def _decoded(data: bytes) -> tuple[str, list[str]]:
    """Returns the text, and a complaint about its encoding if that is not plain UTF-8."""
    text, encoding = decode(data)
    if encoding == "utf_8":
        return text, []
    is_unicode = encoding.startswith("utf")
    if encoding == "latin_1" or (not is_unicode and _CONTROL.search(data)):
        # This is a binary input. `_encoded` gives its bytes back unchanged.
        return data.decode(errors="surrogateescape"), []
    return text, [_ENCODING_COMPLAINTS[encoding]]


def _ascii_form(found: re.Match[str]) -> str:
    """Returns the ASCII that a match of `_LOOKALIKE` stands for."""
    char = found[0]
    category = unicodedata.category(char)
    if category == "Cf":  # An invisible joiner.
        return ""
    if char == "\u2212" or category == "Pd":  # A minus sign or a dash.
        return "-"
    return unicodedata.normalize("NFKC", char)


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
