"""Writes a block's text with each formula between `$` and typewriter text between backticks."""

import re

from harness.inputs.statement.page.blocks import unmarked
from harness.inputs.statement.page.plain import mark_formulas

_CODE = re.compile("\x03([^\x03\x04]*)\x04")
_FORMULA = re.compile(r"\x01([^\x01\x02]*)\x02|\${1,3}([^$\x01]+)\${1,3}")


def has_formulas(text: str) -> bool:
    return _FORMULA.search(text) is not None


def finish(text: str, bare_names: bool) -> str:
    parts = []
    for index, part in enumerate(_CODE.split(text)):
        at = 0
        for match in _FORMULA.finditer(part):
            parts.append(_words(part[at : match.start()], index % 2 == 1, bare_names))
            tex = " ".join(unmarked(match[1] or match[2] or "").replace("$", " ").split())
            if tex:
                parts.append(f"${tex}$")
            at = match.end()
        parts.append(_words(part[at:], index % 2 == 1, bare_names))
    return " ".join("".join(parts).split())


def _words(text: str, is_code: bool, bare_names: bool) -> str:
    text = unmarked(text).replace("`", "'")
    if not text.strip():
        return text
    if is_code:
        return text.replace(text.strip(), f"`{text.strip()}`")
    return "`$`".join(mark_formulas(part, bare_names) for part in text.split("$"))
