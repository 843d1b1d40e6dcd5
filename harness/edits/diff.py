"""Renders an edit as a unified diff that `patch` can apply to the user's file as it was saved.

Edits are made to a program's text, which is decoded and has Unix line ends. `patch` compares bytes,
so the edit is first carried over to the saved lines, with their own ends and byte order mark.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from harness.errors import UsageError
from harness.settings.limits import SOURCE_LIMIT_BYTES
from harness.system.encoding import decode
from harness.system.files import read_limited, unix_lines
from harness.text import visible

_CONTEXT_LINES = 3
_BYTE_ORDER_MARK = "\ufeff"

# `str.splitlines` would also split at form feeds and U+2028, which end no line for `patch`.
_PATCH_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_SOURCE_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass(frozen=True)
class Diff:
    """A unified diff of a user's file."""

    line: int
    """The number of the first changed line, or of the first added line if none is replaced."""
    text: str
    note: str | None = None
    """If `patch` cannot apply the diff: why not, and what to do instead."""


@dataclass(frozen=True)
class _Change:
    """A run of old lines and the new lines that replace it, as 0-based line indices."""

    old: range
    new: range


class _Unpatchable(Exception):
    """No diff in UTF-8 applies to the file. The message gives the cause and the remedy."""


def unified_diff(path: Path, before: str, after: str) -> Diff:
    """Returns the diff from `before`, the text that was read from `path`, to `after`."""
    old = _PATCH_LINE.findall(before)
    new = _PATCH_LINE.findall(after)
    changes = _changes(old, new)
    if not changes:
        raise ValueError("the edit changes nothing")
    line = changes[0].old.start + 1
    try:
        return Diff(line, _header(path) + _hunks_for_saved_file(path, old, new, changes))
    except _Unpatchable as reason:
        readable = _header(path) + _hunks(old, new, _CONTEXT_LINES)
        return Diff(line, readable, f"`patch` cannot apply this diff, as {reason}")


def _hunks_for_saved_file(
    path: Path, old: Sequence[str], new: Sequence[str], changes: Sequence[_Change]
) -> str:
    """Returns hunks that match the bytes on disk, or raises `_Unpatchable`."""
    text, encoding = _read(path)
    saved = _SOURCE_LINE.findall(text)
    if len(saved) != len(old) or not all(map(_is_same_line, saved, old)):
        raise _Unpatchable("the file has changed since it was read; make the edit by hand")

    mark = _BYTE_ORDER_MARK if encoding == "utf_8_sig" else ""
    saved_lines = _PATCH_LINE.findall(mark + text)
    edited_lines = _PATCH_LINE.findall(mark + _edited(saved, new, changes))

    # The diff is written in UTF-8, which agrees with CP949 and Latin-1 only on ASCII. So if a
    # context line is not ASCII, try again without context.
    for context in (_CONTEXT_LINES, 0):
        hunks = _hunks(saved_lines, edited_lines, context)
        if encoding.startswith("utf_8") or hunks.isascii():
            return hunks
    raise _Unpatchable(
        "a changed line has text that is not saved as UTF-8; "
        "make the edit by hand, or first save the file as UTF-8"
    )


def _read(path: Path) -> tuple[str, str]:
    """Returns the file's text, with its original line ends, and its encoding."""
    try:
        text, encoding = decode(read_limited(path, SOURCE_LIMIT_BYTES, "a source file"))
    except UsageError:
        raise _Unpatchable("the file can no longer be read; make the edit by hand") from None
    if encoding.startswith(("utf_16", "utf_32")):
        bits = encoding.split("_")[1]
        raise _Unpatchable(f"the file is in UTF-{bits}; first save it as UTF-8")
    if "\r" in text and "\n" not in text:
        raise _Unpatchable("the file's lines end in CR alone; first save it with LF line ends")
    return text, encoding


def _is_same_line(saved: str, read: str) -> bool:
    """Whether a line on disk matches the line that was edited."""
    # Preparing a source for its build may rewrite its `coding` comment and its `#include` lines.
    may_be_rewritten = "#" in saved and ("coding" in saved or "include" in saved)
    return may_be_rewritten or unix_lines(saved) == read


def _edited(saved: Sequence[str], new: Sequence[str], changes: Sequence[_Change]) -> str:
    """Applies the changes to the saved lines.

    A new line gets the line end of the one it replaces.
    """
    lines = list(saved)
    for change in reversed(changes):
        added = [
            new[index].replace("\n", _line_end_at(saved, change.old.start + offset))
            for offset, index in enumerate(change.new)
        ]
        lines[change.old.start : change.old.stop] = added
    return "".join(lines)


def _line_end_at(saved: Sequence[str], index: int) -> str:
    """Returns the line end of line `index`, or of the nearest earlier line that has one."""
    for line in reversed(saved[: index + 1]):
        line_end = line[len(line.rstrip("\r\n")) :]
        if line_end:
            return line_end
    return "\n"


def _changes(old: Sequence[str], new: Sequence[str]) -> list[_Change]:
    # Among repeated lines, SequenceMatcher may pair the wrong ones, and report one change as two.
    # So it sees only what lies between the common start and the common end.
    start = _common_prefix_length(old, new)
    end = _common_prefix_length(old[start:][::-1], new[start:][::-1])
    old_middle, new_middle = old[start : len(old) - end], new[start : len(new) - end]
    opcodes = SequenceMatcher(None, old_middle, new_middle, autojunk=False).get_opcodes()
    return [
        _Change(range(start + old_from, start + old_to), range(start + new_from, start + new_to))
        for tag, old_from, old_to, new_from, new_to in opcodes
        if tag != "equal"
    ]


def _common_prefix_length(first: Sequence[str], second: Sequence[str]) -> int:
    for index, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return index
    return min(len(first), len(second))


def _header(path: Path) -> str:
    name = visible(str(path))
    if " " in name:
        name += "\t"  # Or `patch` would take all after the space for a date.
    return f"--- {name}\n+++ {name}\n"


def _hunks(old: Sequence[str], new: Sequence[str], context: int) -> str:
    """Formats the hunks. Changes whose context lines would touch share one hunk."""
    groups: list[list[_Change]] = []
    for change in _changes(old, new):
        if groups and change.old.start - groups[-1][-1].old.stop <= 2 * context:
            groups[-1].append(change)
        else:
            groups.append([change])
    return "".join(line for group in groups for line in _hunk(old, new, group, context))


def _hunk(
    old: Sequence[str], new: Sequence[str], changes: Sequence[_Change], context: int
) -> Iterator[str]:
    first, last = changes[0], changes[-1]
    above = min(context, first.old.start)
    below = min(context, len(old) - last.old.stop)
    old_span = range(first.old.start - above, last.old.stop + below)
    new_span = range(first.new.start - above, last.new.stop + below)
    yield f"@@ -{_hunk_range(old_span)} +{_hunk_range(new_span)} @@\n"
    done = old_span.start
    for change in changes:
        yield from _prefixed_lines(" ", old, range(done, change.old.start))
        yield from _prefixed_lines("-", old, change.old)
        yield from _prefixed_lines("+", new, change.new)
        done = change.old.stop
    yield from _prefixed_lines(" ", old, range(done, old_span.stop))


def _hunk_range(span: range) -> str:
    """Returns `start,count` for a hunk's header. An empty span starts at the line before it."""
    if span:
        first_line = span.start + 1
    else:
        first_line = span.start
    return f"{first_line},{len(span)}"


def _prefixed_lines(sign: str, lines: Sequence[str], span: range) -> Iterator[str]:
    for index in span:
        yield sign + lines[index]
        if not lines[index].endswith("\n"):
            yield "\n\\ No newline at end of file\n"
