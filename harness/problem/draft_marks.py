"""Finds the comments, such as `# guess`, with which a drafted spec marks its doubtful lines."""

import re
from dataclasses import dataclass
from enum import Enum

_MARK = re.compile(r"(?:^|(?<=\s))# (guess|not read|note)(?::(.*)|\s*)$")


class MarkKind(Enum):
    """A kind of mark. The value is the text that its comment starts with."""

    UNREAD = "not read"
    GUESS = "guess"
    NOTE = "note"


@dataclass(frozen=True)
class Mark:
    """A marked line of a spec."""

    kind: MarkKind
    place: str
    """Its file and line, as `input.spec:3`."""
    text: str
    """The rule before the mark, and the remark after it."""


def marks_in(spec: str, label: str) -> tuple[Mark, ...]:
    """Returns the marks in a spec's text. `label` stands for its file in their places."""
    marks = []
    for number, line in enumerate(re.split(r"\r\n?|\n", spec), 1):
        if found := _MARK.search(line):
            rule = line[: found.start()].strip()
            remark = (found[2] or "").strip()
            if rule and remark:
                text = f"{rule} ({remark})"
            else:
                text = rule or remark
            marks.append(Mark(MarkKind(found[1]), f"{label}:{number}", text))
    return tuple(marks)


def of_kind(kind: MarkKind, marks: tuple[Mark, ...]) -> list[Mark]:
    return [mark for mark in marks if mark.kind is kind]
