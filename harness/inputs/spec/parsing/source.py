"""Sorts a spec's statements into layout lines, declarations of strings and decimals, and rules."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.inputs.spec.errors import MOST_DECIMALS, MOST_SPEC_BYTES, BadSpec
from harness.inputs.spec.lint.spelling import slips_in_pattern
from harness.inputs.spec.parsing.pasted import plain
from harness.inputs.spec.parsing.rule_text import TypedRule, parse_rule
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.parsing.statements import PROTECTED, TEST_COUNTS, Statement, statements
from harness.inputs.spec.parsing.tokens import NAME

VERSION = 1
"""The version of the spec language. A spec without a `version` line is always of version 1."""

_NAMES = rf"({NAME}(?:\s*,\s*{NAME})*)"
_BLOCK = r"((?:repeat|one of)\b[^:]*):\s*(.*)"


class PlacedText(NamedTuple):
    """A piece of a spec, and the line that it is on."""

    text: str
    line: int


class PlacedRule(NamedTuple):
    """A rule, and where it stands."""

    rule: TypedRule
    line: int
    is_attached: bool
    """True if it is written with one layout line: in brackets after it, or under `one of`."""


class Decimals(NamedTuple):
    """A declaration such as `x has 6 decimals`."""

    digits: int
    trimmed: bool
    """True if trailing zeros are left out, as for `x has at most 6 decimals`."""
    line: int


@dataclass
class Block:
    """A line of the layout, with those that are indented under it."""

    text: str
    line: int
    indent: tuple[int, int] = (0, 0)
    """Its line's indent, and then its depth among the braces of that line."""
    body: list["Block"] = field(default_factory=list)


@dataclass
class Source:
    """The statements of a spec, by kind."""

    layout: list[Block] = field(default_factory=list)
    patterns: dict[str, PlacedText] = field(default_factory=dict)
    decimals: dict[str, Decimals] = field(default_factory=dict)
    rules: list[PlacedRule] = field(default_factory=list)


def read_source(text: str, parsing: Parsing) -> Source:
    if len(text) > MOST_SPEC_BYTES:
        raise BadSpec(f"a spec may have {MOST_SPEC_BYTES:,} characters; is this the right file?", 1)
    source = Source()
    open_blocks: list[Block] = []
    for statement in statements(text, parsing):
        with parsing.at(statement.line):
            holders = [block for block in open_blocks if block.indent < statement.indent]
            in_one_of = any(block.text.startswith("one of") for block in holders)
            if add_unless_layout(source, statement, parsing, in_one_of):
                continue
            block = Block(plain(statement.text), statement.line, statement.indent)
            if open_blocks:
                _check_nesting(open_blocks[-1], block, source, parsing)

        # An indent under a line with no colon means nothing, as when a whole spec is indented.
        while open_blocks and not _encloses(open_blocks[-1], block):
            open_blocks.pop()
        if open_blocks:
            open_blocks[-1].body.append(block)
        else:
            source.layout.append(block)
        open_blocks.append(block)

    if not source.layout:
        raise BadSpec("no line says what the input holds; start with one such as: n k", 1)
    return source


def add_unless_layout(
    source: Source, statement: Statement, parsing: Parsing, in_one_of: bool = False
) -> bool:
    """Adds a declaration or a rule. Returns False for a line of the layout."""
    if _add_declaration(source, statement, parsing):
        return True
    if _is_rule(statement.text):
        _add_rule(source, statement, statement.is_bracketed or in_one_of, parsing)
        return True
    return False


def _encloses(outer: Block, block: Block) -> bool:
    return outer.indent < block.indent and outer.text.endswith(":")


def _check_nesting(before: Block, block: Block, source: Source, parsing: Parsing) -> None:
    """Warns of a line that looks as if it were inside the one before, but is not."""
    if before.text.endswith(":"):
        return
    is_indented = block.line > before.line and block.indent[0] > before.indent[0]
    opened = re.fullmatch(_BLOCK, before.text)
    if not opened:
        # In a multi-line string literal, the first line often loses its indent.
        if is_indented and before is not source.layout[0]:
            parsing.warn(
                f"'{block.text}' is read as coming after '{before.text}', whatever its indent. "
                "If so, line the two up. To put it inside, end the line above with a colon"
            )
        return

    head, first = opened.groups()
    counts_tests = head.split()[-1].lower() in TEST_COUNTS
    is_beside = block.line == before.line and block.indent == before.indent
    if is_indented or (is_beside and (counts_tests or not re.match(_BLOCK, block.text))):
        parsing.warn(
            f"only '{first}' is read as inside '{head}', and '{block.text}' as coming once after. "
            f"If so, write {head}: {{ {first} }}; {block.text}. "
            f"Otherwise write {head}: {{ {first}; {block.text} }}"
        )


def _add_declaration(source: Source, statement: Statement, parsing: Parsing) -> bool:
    """Handles a `version`, `matches` or `has ... decimals` statement. Returns False otherwise."""
    text, line = statement.text, statement.line
    version = re.fullmatch(r"version\s+(\d{1,9})", text)
    if version:
        if int(version[1]) != VERSION:
            raise BadSpec(
                f"this release reads version {VERSION}, not {version[1]}; upgrade ojstress"
            )
        return True

    strings = re.fullmatch(rf"{_NAMES}\s+match(?:es)?\s+(.+)", text)
    if strings:
        pattern = re.sub(r'^"([^"]*)"$', r"\1", strings[2])
        for slip in slips_in_pattern(pattern):
            parsing.warn(slip)
        _declare_strings(source, strings[1], PlacedText(pattern, line))
        return True

    decimals = re.fullmatch(
        rf"{_NAMES}\s+ha(?:s|ve)\s+(at most |up to |exactly )?(\d{{1,9}})\s+decimals?", text
    )
    if not decimals:
        return False
    count = int(decimals[3])
    trimmed = decimals[2] in ("at most ", "up to ")
    if count > MOST_DECIMALS:
        raise BadSpec(f"a number may have {MOST_DECIMALS} decimals; use fewer")
    for name in re.findall(NAME, decimals[1]):
        if name in source.decimals:
            parsing.warn(
                f"this replaces the decimals that line {source.decimals[name].line} "
                f"gives {name}; keep one"
            )
        source.decimals[name] = Decimals(count, trimmed, line)
    return True


def _declare_strings(source: Source, names: str, pattern: PlacedText) -> None:
    for name in re.findall(NAME, names):
        if name in source.patterns:
            raise BadSpec(f"{name} has a pattern on line {source.patterns[name].line}; keep one")
        source.patterns[name] = pattern


def _is_rule(text: str) -> bool:
    """Tells a rule from a layout line. Raises `BadSpec` for a malformed rule or declaration."""
    bare = re.sub(PROTECTED, "", plain(text))
    if re.match(r"(repeat|one of)\b", bare):
        return False
    if re.search(r"[<>=]|\w\s*\(|\s(in|is)\s", bare):
        return True
    if found := re.fullmatch(rf"({NAME}) (?:are )?(distinct|permutation|prime)", bare):
        raise BadSpec(f"a rule takes brackets; write {found[2]}({found[1]})")
    if re.match(rf"{_NAMES}\s+ha(s|ve)\s", bare):
        raise BadSpec("'has' gives a number its decimals; write it like: x has 6 decimals")
    return False


def _add_rule(source: Source, statement: Statement, is_attached: bool, parsing: Parsing) -> None:
    """Parses and records a rule. `s in {"a", "b"}` also declares an undeclared `s` as a string."""
    rule = parse_rule(statement.text, parsing)
    node = rule.condition
    subject, *options = node.args or (node,)
    lists_words = node.op == "in" and all(part.op == "text" for part in options)
    if lists_words and subject.op == "name" and subject.text not in source.patterns:
        pattern = "|".join(re.sub(r"\W", r"\\\g<0>", option.text) for option in options)
        _declare_strings(source, subject.text, PlacedText(pattern, statement.line))
        if not rule.range:
            return
    source.rules.append(PlacedRule(rule, statement.line, is_attached))
