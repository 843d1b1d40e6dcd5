"""Finds the kinds of query that a statement lists, as in "`1 l r`: add one to each"."""

import re
from collections.abc import Sequence

from harness.inputs.statement.formulas import REFERENCE, RUNNING, reference_of
from harness.inputs.statement.layouts.model import NOWHERE, Line, Position, Variable
from harness.inputs.statement.sentences import Section, Sentence
from harness.inputs.statement.tex import plain_formula

_SHOWN_QUERY = r"""["“«']?((?:(?:\$[^$]*\$|`[^`]*`|[-+?!])\s?)+)"""
"""Matches a query as it is shown: formulas, literals and signs."""
_LEAD_IN = r"((?:type|query|operation) \$\d\$\W{1,3}|.{0,80}\b(?:format|form|형식):? )?"
"""Matches the words that may precede it, such as "Type 1:" or "in the format"."""


def listed_kinds(sentences: Sequence[Sentence]) -> list[Line]:
    """Returns the kinds listed in the Input section, or else the legend. It takes at least two."""
    for section in (Section.INPUT, Section.LEGEND):
        lines: dict[Variable | str, Line] = {}
        for sentence in sentences:
            if sentence.section is not section:
                continue
            line = _shown_line(sentence)
            if line:
                lines.setdefault(line.items[0], line)
        if len(lines) > 1 and any(line.variables for line in lines.values()):
            return list(lines.values())
    return []


def _shown_line(sentence: Sentence) -> Line | None:
    """Returns the query that a sentence starts by showing, as a key and variables, or None."""
    found = re.match(_LEAD_IN + _SHOWN_QUERY, sentence.text, re.IGNORECASE)
    if not found or not (sentence.starts_paragraph or found[1]):
        return None
    marked = re.findall(r"\$[^$]*\$|`[^`]*`|\S", found[2].rstrip("- "))
    if not marked:
        return None

    key, *rest = " ".join(part.strip("$`") or part for part in marked).split() or [""]
    is_key = re.fullmatch(r"\d|[-+?!]", key) or (marked[0][0] == "`" and key.isalpha())
    names = plain_formula(" ".join(rest))
    if not is_key or REFERENCE.sub("", names).strip(" ,"):
        return None

    if sentence.section is Section.INPUT:
        at = Position(sentence.number, 0)
    else:
        at = NOWHERE
    variables = []
    for name in map(reference_of, REFERENCE.finditer(names)):
        fixed = tuple(
            subscript for subscript in name.subscripts if subscript not in (*RUNNING, "q")
        )
        variables.append(Variable(name.base, at, fixed))
    return Line((key, *variables))
