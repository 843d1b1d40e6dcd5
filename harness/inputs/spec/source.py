"""A spec's text, sorted into layout lines, declarations of strings and decimals, and rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.inputs.spec.errors import (
    MOST_DECIMALS,
    MOST_LINE_LENGTH,
    MOST_SPEC_BYTES,
    BadSpec,
    at_line,
)
from harness.inputs.spec.pasted import plain, straight_quotes
from harness.inputs.spec.syntax import NAME, Node, parse_expression

VERSION = 1
"""Of the language. A spec without a `version` line is of version 1, for ever."""

_NAMES = rf"({NAME}(?:\s*,\s*{NAME})*)"
_PROTECTED = r"""\\.|"[^"]*"|'[^']*'|\[(?:\\.|[^\]\\])*\]"""
_QUANTIFIER = r",?\s*(?:\(|\bfor (?:all |each |every )?)\s*\d\s*<=?\s*[ij]\b[^()]*\)?$"


class Written(NamedTuple):
    """A piece of a spec, and the line that it is on."""

    text: str
    line: int


@dataclass
class Block:
    """A line of the layout, with those that are indented under it."""

    text: str
    line: int
    body: list["Block"] = field(default_factory=list)


@dataclass
class Source:
    """The statements of a spec, by kind."""

    layout: list[Block] = field(default_factory=list)
    patterns: dict[str, Written] = field(default_factory=dict)
    decimals: dict[str, tuple[int, bool, int]] = field(default_factory=dict)
    """How many, whether zeros at the end are left out, and the line."""
    rules: list[tuple[Node, Written]] = field(default_factory=list)


def read_source(text: str) -> Source:
    if len(text) > MOST_SPEC_BYTES:
        raise BadSpec(f"a spec may have {MOST_SPEC_BYTES:,} characters; is this the right file?", 1)
    source = Source()
    open_blocks: list[tuple[tuple[int, int], Block]] = []
    for indent, written in _statements(text):
        with at_line(written.line):
            if _declares(source, written) or _is_rule(source, written):
                continue
        while open_blocks and open_blocks[-1][0] >= indent:
            open_blocks.pop()
        # An indent under a line with no colon means nothing, as when a whole spec is indented.
        while open_blocks and not open_blocks[-1][1].text.endswith(":"):
            open_blocks.pop()
        block = Block(plain(written.text), written.line)
        (open_blocks[-1][1].body if open_blocks else source.layout).append(block)
        open_blocks.append((indent, block))
    if not source.layout:
        raise BadSpec("no line says what the input holds; start with one such as: n k", 1)
    return source


def _statements(text: str) -> Iterator[tuple[tuple[int, int], Written]]:
    """Each with its indent, and then its depth among the braces of its line."""
    lines = re.split(r"\r\n?|\n", straight_quotes(text).removeprefix("\ufeff"))
    for number, line in enumerate(lines, 1):
        if len(line) > MOST_LINE_LENGTH:
            raise BadSpec(f"a line may have {MOST_LINE_LENGTH:,} characters; split it", number)
        line = line.expandtabs(4)
        indent, depth = len(line) - len(line.lstrip()), 0
        for piece in (part for whole in _pieces(line) for part in _without_bounds(whole)):
            while opened := re.match(
                r"((?:repeat|one of)\b[^:]*:)\s*(?:\{|(?=one of|repeat ))", piece
            ):
                yield (indent, depth), Written(opened[1], number)
                piece, depth = piece[opened.end() :].strip(), depth + 1
            closed = 0
            while depth > closed and piece.endswith("}") and piece.count("}") > piece.count("{"):
                piece, closed = piece[:-1].rstrip(), closed + 1
            if piece:
                yield (indent, depth), Written(piece, number)
            depth += piece.endswith(":") - closed


def _without_bounds(piece: str) -> tuple[str, ...]:
    """In `n (1 <= n <= 100)` the brackets hold a rule. It goes first, to keep out of any block."""
    found = re.fullmatch(r"([^()<>=]*[\w\]]) +\((.*[<>=].*)\)\.?", plain(piece))
    if not found or re.search(r"\b(and|or|not|if|then|in|match|matches)\b", found[1]):
        return (piece,)
    return found[2], found[1]


def _pieces(line: str) -> Iterator[str]:
    """The parts between semicolons, up to a comment."""
    start = 0
    for found in re.finditer(rf"{_PROTECTED}|;|(?<!\S)#", line):
        if found[0] in ";#":
            yield line[start : found.start()].strip()
            start = found.end()
            if found[0] == "#":
                return
    yield line[start:].strip()


def _declares(source: Source, written: Written) -> bool:
    text, line = written
    if found := re.fullmatch(r"version\s+(\d{1,9})", text):
        if int(found[1]) != VERSION:
            raise BadSpec(f"this release reads version {VERSION}, not {found[1]}; upgrade ojstress")
    elif found := re.fullmatch(rf"{_NAMES}\s+match(?:es)?\s+(.+)", text):
        pattern = re.sub(r'^"([^"]*)"$', r"\1", found[2])
        _declare_strings(source, found[1], Written(pattern, line))
    elif found := re.fullmatch(
        rf"{_NAMES}\s+ha(?:s|ve)\s+(at most |up to |exactly )?(\d{{1,9}})\s+decimals?", text
    ):
        if int(found[3]) > MOST_DECIMALS:
            raise BadSpec(f"a number may have {MOST_DECIMALS} decimals; use fewer")
        for name in re.findall(NAME, found[1]):
            source.decimals[name] = int(found[3]), found[2] in ("at most ", "up to "), line
    else:
        return False
    return True


def _declare_strings(source: Source, names: str, pattern: Written) -> None:
    for name in re.findall(NAME, names):
        if name in source.patterns:
            raise BadSpec(f"{name} has a pattern on line {source.patterns[name].line}; keep one")
        source.patterns[name] = pattern


def _is_rule(source: Source, written: Written) -> bool:
    text = plain(written.text)
    bare = re.sub(_PROTECTED, "", text)
    if re.match(r"(repeat|one of)\b", bare):
        return False
    if not re.search(r"[<>=]|\w\s*\(|\s(in|is)\s", bare):
        if found := re.fullmatch(rf"({NAME}) (?:are )?(distinct|permutation|prime)", bare):
            raise BadSpec(f"a rule takes brackets; write {found[2]}({found[1]})")
        if re.match(rf"{_NAMES}\s+ha(s|ve)\s", bare):
            raise BadSpec("'has' gives a number its decimals; write it like: x has 6 decimals")
        return False
    text = re.sub(r"^[-*]\s+|[.,]$", "", text)
    text = re.sub(rf"(?<=[\w)}}|\]])(?<!\band)(?<!\bor){_QUANTIFIER}", "", text).strip()
    if text.startswith("(") and text.endswith(")") and not re.search(r"^[^(]*\)", text[1:-1]):
        text = text[1:-1]
    node = parse_expression(text)
    subject, *options = node.args or (node,)
    if node.op == "in" and subject.op == "name" and all(part.op == "text" for part in options):
        pattern = "|".join(re.sub(r"\W", r"\\\g<0>", option.text) for option in options)
        if subject.text not in source.patterns:
            _declare_strings(source, subject.text, Written(pattern, written.line))
            return True
    source.rules.append((node, Written(" ".join(text.split()), written.line)))
    return True
