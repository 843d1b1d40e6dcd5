"""Converts the prose of a Markdown or plain text, which may already contain tags, to HTML."""

import html
import re
from collections import deque
from collections.abc import Callable

from harness.inputs.statement.page.blocks import FORMULA_END, FORMULA_START
from harness.inputs.statement.page.headings import is_head_line, names_limit
from harness.inputs.statement.page.inline import DELIMITED

_ITEM = re.compile(r"\s*+(?:(?:[-*+•●◦]|\d{1,2}[.)]) +)+")
# Some converters put the first item of an inner list on the line of the outer one.
_RUN_IN_ITEM = re.compile(r"(?<=\S)- +- (?=\S)")
_HTML_BLOCK = re.compile(r"\s*+</?(?:p|div|ul|ol|li|pre|table|tr|td|center|h\d)[ >]")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*--)[-:| ]+$")
_DISPLAY = re.compile(r"^ *+(?:\$\$|\\\[) *\n(?:[^\n$]+\n){1,20} *+(?:\$\$|\\\])", re.MULTILINE)
# Statements have `a<b` unescaped, even within HTML.
_STRAY_BRACKET = re.compile(
    r"<(?!/?[a-z][a-z0-9-]*+(?:\s++[a-z:-]++=[\"'][^<>]*+)?\s*+/?>|!--)", re.IGNORECASE
)
_INLINE = re.compile(
    r"(?P<ticks>``?)(?P<code>[^`]++)(?P=ticks)"
    rf"|(?P<formula>{DELIMITED})"
    r"|(?P<image>!)?\[(?P<link>[^\[\]]*+)\]\((?:https?:|[^()\s.]*+[./])[^()]*+\)"
    r"|(?<![\w*])(?P<stars>\*{1,3})(?P<starred>[^\s*'\"’”][^*]*+)(?<!\s)(?P=stars)(?![A-Za-z0-9*])"
    r"|(?<![\w\\])(?P<bars>__?)(?P<underlined>[^\W_][^_]*+)(?<!\s)(?P=bars)(?![A-Za-z0-9{])"
    r"|\\(?P<escaped>[*_#<>.-])"
)
# A line as long as this may have been wrapped.
_FULL_LINE = 50


def markdown_html(text: str, is_markdown: bool) -> str:
    """Returns the HTML for a stretch of prose.

    In Markdown, a paragraph runs to a blank line. In plain text, it is usually one line.
    """
    text = _DISPLAY.sub(lambda match: match[0].replace("\n", " "), text)
    lines = deque(_RUN_IN_ITEM.sub("\n- ", text).split("\n"))
    parts = []
    while lines:
        line = lines.popleft()
        if _HTML_BLOCK.match(line):
            if line.rfind("<pre") > line.rfind("</pre"):
                line = "\n".join([line, *_take(lines, lambda line: "</pre" not in line)])
            rest = _take(lines, lambda line: bool(line.strip()))
            parts.append(_escaped("\n".join([line, *rest])))
        elif line.startswith(">"):
            quote = [line, *_take(lines, lambda line: line.startswith(">"))]
            parts.append("<pre>" + "\n".join(_inline(line[1:]) for line in quote) + "</pre>")
        elif lines and "|" in line and _TABLE_RULE.match(lines[0]):
            lines.popleft()
            rows = [line, *_take(lines, lambda line: "|" in line)]
            parts.append(_table([row.strip().strip("|").split("|") for row in rows]))
        elif lines and "\t" in line and names_limit(line.split("\t")[0]):
            parts.append(_table([line.split("\t"), lines.popleft().split("\t")]))
        else:
            paragraph = [line]
            while lines and _continues(paragraph[-1], lines[0], is_markdown):
                paragraph.append(lines.popleft())
            if item := _ITEM.match(line):
                paragraph[0] = line[item.end() :]
            parts.append(_inline(" ".join(paragraph).removesuffix("\\")) + "<br>")
    return "\n".join(parts)


def _take(lines: deque[str], belongs: Callable[[str], bool]) -> list[str]:
    """Removes and returns the leading lines that satisfy `belongs`."""
    taken = []
    while lines and belongs(lines[0]):
        taken.append(lines.popleft())
    return taken


def _continues(line: str, following: str, is_markdown: bool) -> bool:
    """Whether the following line is part of the same paragraph."""
    end, start = line.strip(), following.strip()
    if not end or not start or _ITEM.match(following) or _HTML_BLOCK.match(following):
        return False
    if following.startswith((">", "|")) or end.endswith((":", ";", "\\")):
        return False
    if is_head_line(end) or is_head_line(start):
        return False
    if end.endswith(("$", FORMULA_END)) and start.startswith(("$", FORMULA_START)):
        return False

    if end.endswith((".", "!", "?")):
        return is_markdown and not line.endswith("  ")
    # The line stops in mid-sentence, so look for signs that it was wrapped.
    if is_markdown and re.search(r"[a-z]{2},?$", line[-3:]) and not re.match("[A-Z][a-z]", start):
        return True
    if re.match(r"[a-z]{2,}[ .,]|[a-z]+\.|[(—–]", start) and re.search(r"[A-Za-z]{3} ", line):
        return True
    return len(line) >= _FULL_LINE and re.search(r"[^\W\d]{2} [^\W\d]{2}", line) is not None


def _table(rows: list[list[str]]) -> str:
    cells = ("".join(f"<td>{_inline(cell.strip())}</td>" for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def _escaped(text: str) -> str:
    return _STRAY_BRACKET.sub("&lt;", text)


def _inline(text: str) -> str:
    return _INLINE.sub(_span, _escaped(text))


def _span(match: re.Match[str]) -> str:
    if match["code"]:
        return "<code>" + match["code"].replace("<", "&lt;") + "</code>"
    if match["formula"]:
        return match[0].replace("<", "&lt;")
    if match["image"]:
        return "<img>"
    if emphasised := match["starred"] or match["underlined"]:
        return f"<em>{_INLINE.sub(_span, emphasised)}</em>"
    return match["link"] or html.escape(match["escaped"] or "")
