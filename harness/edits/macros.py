"""Hiding from the parser those macros of C and C++ that do not look like expressions."""

import re
from collections.abc import Callable

_MACRO_AND_FIRST_WORD = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)\(.*?\)[\s\\]*(\w+)", re.M)
_KEYWORD_MACRO = re.compile(
    r"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:[ \t]+(?:inline|register|static|const))*[ \t]*$",
    re.MULTILINE,
)
_DECLARING_MACRO = re.compile(
    r"^[ \t]*#[ \t]*define[ \t]+(\w+)\(.*?\)[\s\\]*(?!return|do|else|new)"
    r"\w[\w:<> ]*[\w>][ \t]+\w+[ \t]*[;=(]",
    re.MULTILINE,
)
_DIRECTIVE = r"^[ \t]*#(?:.*\\\n)*.*"
_ARGUMENTS = r"\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"


def without_macros(source: str) -> str:
    """A text of the same length, in which each such macro reads as what it is.

    The loop `rep(i, n) x++;` becomes `if (i, n) x++;`, the declaration `INT(n, m);` loses its
    parentheses, and a macro for a keyword such as `inline` is blanked.
    """
    for name in _KEYWORD_MACRO.findall(source):
        source = _rewritten(source, rf"\b{name}\b", lambda _: "")
    for name in _loop_macros(source):
        source = _rewritten(source, rf"\b{name}{_ARGUMENTS}", _as_branch)
    for name in _DECLARING_MACRO.findall(source):
        source = _rewritten(source, rf"\b{name}{_ARGUMENTS}", _as_declaration)
    return source


def _loop_macros(source: str) -> list[str]:
    """Those that start with a loop, or with an earlier one of these."""
    names: list[str] = []
    for name, first_word in _MACRO_AND_FIRST_WORD.findall(source):
        if first_word in ("for", "while", *names):
            names.append(name)
    return names


def _as_branch(call: str) -> str:
    opening = call.index("(")
    if opening < len("if"):  # There is no room for the arguments to stay in their places.
        return "if(1)" if len(call) >= len("if(1)") else ""
    return "if".ljust(opening) + call[opening:]


def _as_declaration(call: str) -> str:
    return call.replace("(", " ", 1).removesuffix(")")


def _rewritten(source: str, pattern: str, rewrite: Callable[[str], str]) -> str:
    """Directives stay as they are."""

    def replacement(found: re.Match[str]) -> str:
        if found["directive"]:
            return found[0]
        return rewrite(found[0]).ljust(len(found[0]))

    return re.sub(f"(?P<directive>{_DIRECTIVE})|{pattern}", replacement, source, flags=re.MULTILINE)
