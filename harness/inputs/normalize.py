"""Case files as people save and paste them: what is off about their form, and what they mean."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from harness.system.files import decode, unix_lines

_PASTED = (
    # What is off, the pattern that finds it, and what replaces that.
    ("invisible characters", "[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\xad]|\x1a\\s*\\Z", ""),
    ("unusual spaces", "[\xa0\u2000-\u200a\u202f]", " "),
    ("unusual line ends", "[\x85\u2028\u2029]", "\n"),
)
_LOOKALIKE = re.compile("[\u200c\u200d\u3000\uff01-\uff5e]|[\u2010-\u2013\u2212](?=\\.?\\d)")
_LAYOUT = (
    ("spaces at the end of a line", r"(?<![ \t])[ \t]+$", ""),
    ("tabs or unusual spaces", "[\t\x0b\x0c\u3000]", " "),
    ("extra spaces", r"^ +|(?<! ) +$|(?<= ) +", ""),
)
_NOT_NUMERIC = re.compile(rb"[^\d\s+.-]|[+.-](?![\d.])")
_ZERO = re.compile(rb"(?<!\S)0(?!\S)")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19\x1b-\x1f]")


@dataclass(frozen=True)
class Reading:
    """One way to take a file's bytes."""

    data: bytes
    complaints: tuple[str, ...]
    """What a strict judge would dislike in the file, and this reading has mended."""
    dropped_lines: tuple[int, ...] = ()

    def line_in_file(self, line: int) -> int:
        for dropped in self.dropped_lines:
            line += dropped <= line
        return line


def readings(data: bytes) -> Iterator[Reading]:
    """Ever bolder clean-ups of a file. The first undoes only what saving and pasting do."""
    text, complaints = _decoded(data)
    if "\r" in text:
        complaints.append("CRLF or CR line ends")
        text = unix_lines(text.replace("\r\r\n", "\n"))

    def mend(complaint: str, pattern: str, replacement: str) -> bool:
        nonlocal text
        if found := re.search(pattern, text, re.MULTILINE):
            complaints.append(f"{complaint} (line {text.count(chr(10), 0, found.start()) + 1})")
            text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
        return bool(found)

    if not text.isascii() or "\x1a" in text:
        for step in _PASTED:
            mend(*step)
        # In text of another script, such characters may well be meant.
        if not text.isascii() and (plain := _LOOKALIKE.sub(_plain_form, text)).isascii():
            complaints.append("typographic minus signs or full-width characters")
            text = plain
    if text and not text.endswith("\n"):
        complaints.append("no newline at the end")
        text += "\n"
    yield Reading(_encoded(text), tuple(complaints))

    for step in _LAYOUT:
        if mend(*step):
            yield Reading(_encoded(text), tuple(complaints))

    lines = text.split("\n")[:-1]
    if blank := tuple(number for number, line in enumerate(lines, 1) if not line):
        complaints.append(f"blank lines (line {blank[0]})")
        leading = len(text) - len(text.lstrip("\n"))
        if leading or text.endswith("\n\n"):
            yield Reading(_encoded(text.strip("\n") + "\n"), tuple(complaints), blank[:leading])
        kept = "".join(f"{line}\n" for line in lines if line)
        yield Reading(_encoded(kept), tuple(complaints), blank)


def as_meant(data: bytes) -> bytes:
    """The first of the `readings`."""
    is_clean = data.isascii() and not any(byte in data for byte in b"\r\0\x1a")
    if is_clean and data.endswith(b"\n"):
        return data
    return next(readings(data)).data


def trimmed(data: bytes) -> bytes:
    """Without whitespace at its ends and those of its lines, where no problem can need that.

    In text it may be part of a string, and after a count of 0 a blank line may be an empty list.
    """
    if not data.strip() or _NOT_NUMERIC.search(data):
        return data
    data = b"\n".join(line.rstrip() for line in data.split(b"\n")).lstrip(b"\n")
    if _ZERO.search(data):
        return data
    return data.rstrip() + b"\n"


def in_utf8(data: bytes) -> bytes:
    """With no other change."""
    return _encoded(_decoded(data)[0])


def as_a_judge_gives(data: bytes) -> bytes:
    """With Unix line ends and a last newline, on which a right program may rely."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data and not data.endswith(b"\n"):
        return data + b"\n"
    return data


def _decoded(data: bytes) -> tuple[str, list[str]]:
    text, encoding = decode(data)
    if encoding == "utf-8":
        return text, []
    if encoding.startswith("utf"):
        return text, ["a byte-order mark" if encoding == "utf-8-sig" else "UTF-16 or UTF-32"]
    if not _CONTROL.search(data):
        if encoding == "cp949" and not _is_western(data):
            return text, ["an encoding other than UTF-8, read as CP949"]
        if "\ufffd" not in (text := data.decode("cp1252", errors="replace")):
            return text, ["an encoding other than UTF-8, read as Windows-1252"]
    return data.decode(errors="surrogateescape"), []  # These bytes are the input's own.


def _is_western(data: bytes) -> bool:
    """Accents and no-break spaces stand alone among ASCII; Hangul's bytes come in pairs."""
    runs = re.findall(rb"[\x80-\xff]+", data)
    return all(len(run) == 1 or not run.strip(b"\xa0") for run in runs)


def _plain_form(found: re.Match[str]) -> str:
    category = unicodedata.category(char := found[0])
    if category == "Cf":
        return ""
    if char == "\u2212" or category == "Pd":
        return "-"
    return unicodedata.normalize("NFKC", char)


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
