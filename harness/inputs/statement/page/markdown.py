"""Turns Markdown into HTML, which it may hold already."""

import html
import re

_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})\s*([A-Za-z]*)[^`]*$")
_HEADING = re.compile(r" {0,3}#{1,6} +(\S.*)")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)]) +")
_HTML_BLOCK = re.compile(r"\s*</?(?:p|div|ul|ol|li|pre|table|center)[ >]")
_STRAY_BRACKET = re.compile(r"<(?!/?[a-z][a-z0-9-]*(?:\s+[a-z:-]+=[\"'][^<>]*)?\s*/?>)")
_INLINE = re.compile(
    r"(?P<tex>\$[^$]+\$)|`(?P<code>[^`]+)`|(?P<image>!)?\[(?P<link>[^\[\]]*)\]\(http[^()]*\)"
    r"|\*\*|(?<![\w*])\*(?P<emphasis>\w[^*$`]*)\*(?!\w)"
)


def markdown_html(text: str) -> str:
    lines = text.split("\n")
    parts = []
    at = 0
    while at < len(lines):
        line = lines[at]
        at += 1
        if fence := _FENCE.match(line):
            start = at
            while at < len(lines) and not lines[at].strip().startswith(fence[1]):
                at += 1
            if fence[2] in ("input", "output"):
                parts.append(f"<h2>Sample {fence[2]}</h2>")
            parts.append("<pre>" + html.escape("\n".join(lines[start:at])) + "</pre>")
            at += 1
        elif heading := _HEADING.match(line):
            parts.append(f"<h2>{_inline(heading[1])}</h2>")
        elif line.startswith(">"):
            quoted = [line[1:]]
            while at < len(lines) and lines[at].startswith(">"):
                quoted.append(lines[at][1:])
                at += 1
            parts.append("<pre>" + _inline("\n".join(quoted)) + "</pre>")
        elif _HTML_BLOCK.match(line):
            inside_pre = line.rfind("<pre") > line.rfind("</pre")
            while inside_pre and at < len(lines):
                line += "\n" + lines[at]
                inside_pre = lines[at].rfind("<pre") >= lines[at].rfind("</pre")
                at += 1
            parts.append(_STRAY_BRACKET.sub("&lt;", line))
        elif item := _ITEM.match(line):
            parts.append("<br>" + _inline(line[item.end() :]))
        elif line.strip():
            parts.append(_inline(line))
        else:
            parts.append("<br>")
    return "\n".join(parts)


def _inline(text: str) -> str:
    return _INLINE.sub(_span, _STRAY_BRACKET.sub("&lt;", text))


def _span(match: re.Match[str]) -> str:
    if match["tex"]:
        return match[0]
    if match["code"]:
        return f"<code>{match['code']}</code>"
    if match["image"]:
        return "<img>"
    return match["link"] or match["emphasis"] or ""
