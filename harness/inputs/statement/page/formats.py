"""Finds the blocks that show the input's format, and marks the names in them."""

import re
from itertools import groupby

from harness.inputs.statement.page.blocks import CODE_START, Block, Kind, unmarked
from harness.inputs.statement.page.inline import finish, has_formulas

_ANNOUNCEMENT = re.compile(r"(?::|formats?\.|as follows\.|형식.{0,12}\.)$")
"""Matches the end of a paragraph that introduces a format block."""
_NOT_WORDS = re.compile(r"\x01[^\x01\x02]*+\x02|\\(?:hspace\{[^{}]*+\}|[a-zA-Z]++)")
"""Matches a marked formula or a TeX command, whose letters must not be counted as words."""
_RELATION = re.compile(r"[<>=≤≥≠≦∈]|\\(?:[lg]eq?q?|[lg]t|neq?|in)\b")
_WORD = re.compile(r"\b(?:[A-Za-z][a-z]{2,}+|is|of|or|to|in|if)\b(?![_}]| _)|[가-힣]++")
_SYMBOL = re.compile(r"[A-Za-z]\d*|[A-Za-z]++(?:_\{?[\w,+-]++\}?|(?:\[[\w+-]++\])++)")
_ONLY_DOTS = re.compile(r"\W?(?:…|⋯)\W?")


def gather_formats(blocks: list[Block]) -> list[Block]:
    """Merges lines of a format that were pasted as prose into verbatim blocks."""
    gathered: list[Block] = []
    for is_format, group in groupby(blocks, _is_format_line):
        run = list(group)
        if not is_format or not gathered or not _ANNOUNCEMENT.search(gathered[-1].text[-30:]):
            gathered += run
            continue
        lines = _with_rows_joined([block.text for block in run])
        if len(lines) > 1 and all(
            _starts_with_number(line, number) for number, line in enumerate(lines, 1)
        ):
            # Each kind of query had a block of its own, and a copy runs them together.
            gathered += [Block(Kind.VERBATIM, line) for line in lines]
        else:
            gathered.append(Block(Kind.VERBATIM, "\n".join(lines)))
    return gathered


def format_text(text: str) -> str:
    """Returns a format block without blank lines, and with its formulas between `$`."""
    lines = [line for line in text.split("\n") if line.strip()]
    bare_names = not has_formulas(text)
    if not bare_names or _RELATION.search(text):
        return "\n".join(finish(line, bare_names) for line in lines)
    return "\n".join(" ".join(map(_token, line.split())) for line in lines)


def _token(token: str) -> str:
    if _SYMBOL.fullmatch(token):
        return finish(f"${token}$", bare_names=False)
    return finish(token, bare_names=True)


def _is_format_line(block: Block) -> bool:
    """Whether a paragraph looks like a line of a format: no relation, and at most one word."""
    if block.kind is not Kind.PROSE or _RELATION.search(block.text) or CODE_START in block.text:
        return False
    ends_sentence = (
        block.text.endswith((".", ";", ",", ":"))
        and len(block.text) > 1
        and not block.text.endswith("..")
    )
    return not ends_sentence and len(_WORD.findall(_NOT_WORDS.sub(" ", block.text))) <= 1


def _starts_with_number(line: str, number: int) -> bool:
    return unmarked(line).replace("$", "").split()[:1] == [str(number)]


def _with_rows_joined(lines: list[str]) -> list[str]:
    """Joins `S_{1,1}`, `…` and `S_{1,W}` into one line.

    A copy breaks the line between formulas that touch.
    """
    rows: list[list[str]] = []
    for line in lines:
        if len(rows) > 1 and _ONLY_DOTS.fullmatch(rows[-1][0]) and _same_row(rows[-2][-1], line):
            dots = rows.pop()
            rows[-1] += [*dots, line]
        elif rows and _same_row(rows[-1][-1], line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return ["".join(row) for row in rows]


def _same_row(left: str, right: str) -> bool:
    """Whether both are marked formulas for cells of one row, such as `S_{1,1}` and `S_{1,W}`."""
    cell = r"\x01(\w_\{\w+,)\w+\}\x02"
    first, second = re.fullmatch(cell, left), re.fullmatch(cell, right)
    return first is not None and second is not None and first[1] == second[1]
