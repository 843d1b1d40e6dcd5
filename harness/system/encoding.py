"""Turns the bytes of a user's file into text."""

import codecs
import math
import re
from contextlib import suppress
from typing import NamedTuple

# The encodings that we read, by charset-normalizer's names. The earlier one wins a tie.
# Latin-1 can decode any bytes, so every file has a reading.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp949", "latin_1"]
_UNMARKED_UTF16 = ["utf_16_le", "utf_16_be"]

_ASCII_AND_SPACES = re.compile("[ -~\t\r\n\xa0\u3000]+")


class Decoded(NamedTuple):
    text: str
    encoding: str
    """One of the names above, or `utf_8_sig` for UTF-8 with a byte-order mark."""


def decode(data: bytes) -> Decoded:
    """Returns the text of a file, without its byte-order mark, and its encoding."""
    has_nul = b"\0" in data
    if not has_nul and not data.startswith(codecs.BOM_UTF8):
        with suppress(UnicodeDecodeError):
            return Decoded(data.decode(), "utf_8")

    from charset_normalizer import from_bytes  # Slow to import, and plain UTF-8 does not need it.

    # Almost any two bytes are a character in UTF-16, but real text in it has NUL bytes.
    encodings = _ENCODINGS + _UNMARKED_UTF16 if has_nul else _ENCODINGS
    matches = from_bytes(
        data,
        cp_isolation=encodings,
        threshold=math.inf,  # Numbers and code look like noise to a detector of prose.
        preemptive_behaviour=False,  # Editors change the encoding and keep a `coding:` comment.
    )
    # The library ranks by natural language, and so takes a short Korean string in a program for
    # Windows-1252. Programs and cases are mostly ASCII, so the reading nearest to ASCII wins.
    best = min(matches, key=lambda m: (_non_ascii_length(str(m)), encodings.index(m.encoding)))
    if best.encoding == "utf_8" and best.bom:
        return Decoded(str(best), "utf_8_sig")
    return Decoded(str(best), best.encoding)


def _non_ascii_length(text: str) -> int:
    return len(_ASCII_AND_SPACES.sub("", text))
