"""Hiding from the parser those macros of C and C++ that do not look like expressions."""

import re

_LOOP_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)\(.*?\)\s*(?:for|while)\b", re.MULTILINE)
_KEYWORD_MACRO = re.compile(
    r"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:[ \t]+(?:inline|register|static|const))*[ \t]*$",
    re.MULTILINE,
)
_DIRECTIVE = r"^[ \t]*#(?:.*\\\n)*.*"
_ARGUMENTS = r"\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"


def without_macros(source: str) -> str:
    """A text of the same length, in which `rep(i, n) x++;` reads `if (i, n) x++;`.

    A macro that stands for a keyword such as `inline` is blanked.
    """
    for name in _KEYWORD_MACRO.findall(source):
        source = _outside_directives(source, rf"\b{name}\b", "")
    for name in _LOOP_MACRO.findall(source):
        if len(name) >= len("if"):
            source = _outside_directives(source, rf"\b{name}(?=\s*\()", "if")
        else:
            source = _outside_directives(source, rf"\b{name}{_ARGUMENTS}", "if(1)")
    return source


def _outside_directives(source: str, pattern: str, replacement: str) -> str:
    def replaced(found: re.Match[str]) -> str:
        if found["directive"]:
            return found[0]
        width = len(found[0])
        return replacement.ljust(width) if len(replacement) <= width else " " * width

    return re.sub(f"(?P<directive>{_DIRECTIVE})|{pattern}", replaced, source, flags=re.MULTILINE)
