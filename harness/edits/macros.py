"""Disguises the C and C++ macros that would confuse the parser, which does not expand them."""

import re
from collections.abc import Callable

_MACRO_AND_FIRST_WORD = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)\(.*?\)[\s\\]*(\w+)", re.M)
_KEYWORD_MACRO = re.compile(
    r"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:[ \t]+(?:inline|register|static|const))*[ \t]*$",
    re.MULTILINE,
)
"""Matches the definition of a macro that expands to nothing, or only to keywords like `inline`."""
_DECLARING_MACRO = re.compile(
    r"^[ \t]*#[ \t]*define[ \t]+(\w+)\(.*?\)[\s\\]*(?!return|do|else|new)"
    r"\w[\w:<> ]*[\w>][ \t]+\w+[ \t]*[;=(]",
    re.MULTILINE,
)
"""Matches the definition of a macro with parameters whose body starts with a declaration."""
_DIRECTIVE = r"^[ \t]*#(?:.*\\\n)*.*"
_ARGUMENTS = r"\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
"""Matches an argument list, with parentheses nested up to three deep."""


def without_macros(source: str) -> str:
    """Returns the source with such macros rewritten as plain syntax, keeping every offset.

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
    """Returns the macros whose body starts with `for`, `while` or an earlier loop macro."""
    names: list[str] = []
    for name, first_word in _MACRO_AND_FIRST_WORD.findall(source):
        if first_word in ("for", "while", *names):
            names.append(name)
    return names


def _as_branch(call: str) -> str:
    """Rewrites `rep(i, n)` as `if (i, n)`, which also parses as the head of a statement."""
    opening = call.index("(")
    if opening < len("if"):  # There is no room for the arguments to stay in their places.
        return "if(1)" if len(call) >= len("if(1)") else ""
    return "if".ljust(opening) + call[opening:]


def _as_declaration(call: str) -> str:
    return call.replace("(", " ", 1).removesuffix(")")


def _rewritten(source: str, pattern: str, rewrite: Callable[[str], str]) -> str:
    """Rewrites each match outside preprocessor directives, padded to its original length."""

    def replacement(found: re.Match[str]) -> str:
        if found["directive"]:
            return found[0]
        return rewrite(found[0]).ljust(len(found[0]))

    return re.sub(f"(?P<directive>{_DIRECTIVE})|{pattern}", replacement, source, flags=re.MULTILINE)
