"""Divides edits into loads: batches that are small enough to compile as one schema."""

import ast
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator

from harness.edits.dialects import PYTHON
from harness.edits.edit import Edit
from harness.edits.sites import Sites
from harness.edits.syntax import Kind

_MOST_AT_ONE_SITE = 150
"""Limits the length of one `else if` chain, along which compilers recurse."""
_MOST_CHARACTERS = 50_000
"""Limits the edited text in one schema.

A Java method holds 64 kB of bytecode, and a character of source makes about a byte.
"""
_CHARACTERS_OF_A_SWITCH = 12
"""What each alternative is charged, beyond its text, for the test that selects it."""


def schema_loads(sites: Sites, edits: Iterable[Edit], most_edits: int) -> Iterator[list[Edit]]:
    """Yields lists of edits, one for each schema. Edits that no schema can hold are left out."""
    load: list[Edit] = []
    at_site: Counter[int] = Counter()
    characters = 0
    for edit in edits:
        texts = sites.texts_for(edit)
        if not texts or not all(_parses(text, sites, site) for site, text in texts.items()):
            continue

        load.append(edit)
        at_site.update(texts.keys())
        characters += sum(len(text) + _CHARACTERS_OF_A_SWITCH for text in texts.values())

        is_crowded = any(at_site[site] >= _MOST_AT_ONE_SITE for site in texts)
        if is_crowded or len(load) >= most_edits or characters >= _MOST_CHARACTERS:
            yield load
            load, at_site, characters = [], Counter(), 0
    if load:
        yield load


def _parses(text: str, sites: Sites, site: int) -> bool:
    """Whether a site's edited text is valid Python. Always true in other languages.

    Python reports only its first syntax error, so each bad edit in a schema would cost a build.
    """
    code, node = sites.code, sites.all[site].node
    if code.dialect is not PYTHON:
        return True
    if node.kind is Kind.STATEMENT:
        text = f"if 1:\n {code.indent_at(node.start)}" + (text or "pass").replace("\n", "\n ")
    else:
        text = f"({text})"
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return False
    return True
