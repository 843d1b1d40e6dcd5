"""Inputs as people save them: what is off about their form, and the clean input they stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from harness.files import decode, unix_lines

_ODD_SPACE = "[\t\x0b\x0c\xa0\u2000-\u200a\u202f\u3000]"
_INVISIBLE = "[\ufeff\u200b-\u200f\u2060\x1a]"
_STEPS = (
    # What is off, the pattern that finds it, and what replaces that.
    ("spaces at the end of a line", r"(?<![ \t])[ \t]+$", ""),
    ("invisible characters", _INVISIBLE, ""),
    ("tabs or unusual spaces", _ODD_SPACE, " "),
    ("extra spaces", r"^ +|(?<! ) +$|(?<= ) +", ""),
)


@dataclass(frozen=True)
class Reading:
    data: bytes
    complaints: tuple[str, ...]
    """What a strict judge would dislike in the file, and this reading has mended."""
    dropped_lines: tuple[int, ...] = ()

    def line_in_file(self, line: int) -> int:
        for dropped in self.dropped_lines:
            line += dropped <= line
        return line


def readings(data: bytes) -> Iterator[Reading]:
    """Ever bolder clean-ups of a file. The first mends only what no problem gives a meaning to."""
    text, encoding = decode(data)
    complaints = []
    if encoding in ("cp949", "latin-1"):
        text = data.decode(errors="surrogateescape")  # These bytes may be the input's own.
    elif encoding != "utf-8":
        complaints.append("a byte-order mark" if encoding == "utf-8-sig" else "UTF-16 or UTF-32")
    if "\r" in text:
        complaints.append("CRLF or CR line ends")
        text = unix_lines(text)
    if text and not text.endswith("\n"):
        complaints.append("no newline at the end")
        text += "\n"
    yield Reading(_encoded(text), tuple(complaints))

    for complaint, pattern, replacement in _STEPS:
        if found := re.search(pattern, text, re.MULTILINE):
            complaints.append(f"{complaint} (line {text.count(chr(10), 0, found.start()) + 1})")
            text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
            yield Reading(_encoded(text), tuple(complaints))

    lines = text.split("\n")[:-1]
    if blank := tuple(number for number, line in enumerate(lines, 1) if not line):
        complaints.append(f"blank lines (line {blank[0]})")
        if text.endswith("\n\n"):
            yield Reading(_encoded(text.rstrip("\n") + "\n"), tuple(complaints))
        kept = "".join(f"{line}\n" for line in lines if line)
        yield Reading(_encoded(kept), tuple(complaints), blank)


def as_a_judge_gives(data: bytes) -> bytes:
    """With Unix line ends and a last newline, on which a right program may rely."""
    return data if data.endswith(b"\n") and b"\r" not in data else next(readings(data)).data


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
