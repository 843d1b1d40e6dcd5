"""Samples mutants of a correct program from the edits that resemble likely mistakes."""

import re

from harness.edits.code import Code
from harness.edits.edit import Edit
from harness.edits.sites import Sites
from harness.edits.syntax import Node
from harness.edits.table import TABLE, edits_of
from harness.rng import Rng

_FUNCTION_NAME = re.compile(r"(\w+)\s*\(")
_CALLED_WITHOUT_A_NAME = re.compile(
    r"main|run|operator|compare(To)?|equals|hashCode|toString|__\w+__"
)
"""Functions that the runtime or a library calls, so the source need not mention them again."""
_BOILERPLATE = re.compile(
    r"""["']|assert\b|__name__ ==|(std::)?(ios|cerr|c(in|out)\.tie)|fprintf\(stderr|System\.err"""
    r"|[\w.]*\b(setrecursionlimit|stack_size|reserve|close)\("
)
"""Docstrings, assertions, logging and settings. Mutating one seldom changes an answer."""


def mutants_of(sites: Sites, count: int) -> list[Edit]:
    """Returns up to `count` mutants that fit in a schema. The sample is the same in every run."""
    code = sites.code
    unused = {node for node in code.nodes if _is_unused_function(node, code)}
    nodes: list[Node] = []
    for site in sites.all:
        if unused.isdisjoint(site.node.ancestors()) and not _BOILERPLATE.match(site.node.text):
            nodes += site.node.walk()

    rows = [row for row in TABLE if row.mutant_weight]
    weights = {row.name: row.mutant_weight for row in rows}
    edits = [edit for edit in edits_of(code, rows, nodes) if sites.texts_for(edit)]

    # A weighted sample without replacement, by the method of Efraimidis and Spirakis.
    rng = Rng(0)
    keys = {edit: rng.random() ** (1 / weights[edit.row]) for edit in edits}
    return sorted(edits, key=keys.__getitem__, reverse=True)[:count]


def _is_unused_function(node: Node, code: Code) -> bool:
    """Whether `node` defines a function whose name appears nowhere else.

    Many solutions carry a template, and no test could kill a mutant of code that is never called.
    """
    if node.type not in ("function_definition", "method_declaration"):
        return False
    found = _FUNCTION_NAME.search(node.text)
    if found is None or _CALLED_WITHOUT_A_NAME.fullmatch(found[1]):
        return False
    elsewhere = code.text[: node.start] + code.text[node.end :]
    return re.search(rf"\b{found[1]}\b", elsewhere) is None
