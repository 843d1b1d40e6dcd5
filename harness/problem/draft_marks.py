"""The comments with which a draft marks what it is unsure of, or cannot say."""

import re
from dataclasses import dataclass
from enum import Enum

_MARK = re.compile(r"(?:^|(?<=\s))# (guess|not read|note)(?::(.*)|\s*)$")


class MarkKind(Enum):
    """The value is how the comment starts."""

    UNREAD = "not read"
    GUESS = "guess"
    NOTE = "note"


@dataclass(frozen=True)
class Mark:
    """A marked line of a spec."""

    kind: MarkKind
    place: str
    """Its file and line."""
    text: str
    """What the line has before the mark, and after it."""


def marks_in(spec: str, label: str) -> tuple[Mark, ...]:
    marks = []
    for number, line in enumerate(re.split(r"\r\n?|\n", spec), 1):
        if found := _MARK.search(line):
            rule, remark = line[: found.start()].strip(), (found[2] or "").strip()
            if rule and remark:
                text = f"{rule} ({remark})"
            else:
                text = rule or remark
            marks.append(Mark(MarkKind(found[1]), f"{label}:{number}", text))
    return tuple(marks)


def of_kind(kind: MarkKind, marks: tuple[Mark, ...]) -> list[Mark]:
    return [mark for mark in marks if mark.kind is kind]
