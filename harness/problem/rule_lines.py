"""Splits a group's `rules` in problem.yaml into lines of a spec.

YAML gives commas, colons and line breaks a meaning of its own, so a rule can be cut or joined
without a YAML error. Those mishaps are detected here, and reported with a fix.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import yaml

from harness.problem.yaml_file import Field, read_yaml_text

_SPLIT_RULE = re.compile(
    r"""[<>=≤≥]\s*[^\W\d]\w*\n[^\W\d]\w*\s*[<>=≤≥]  # 1 <= u, v <= n
    | \d\n\d{3}\b(?!\s*[<≤])                        # n <= 200,000
    | \([^()]*\n                                    # min(n, m) <= 5""",
    re.VERBOSE,
)
"""Matches two list items, joined by a line break, that were one rule until YAML cut at a comma."""


def rule_lines(rules: Field, group: str) -> Iterator[tuple[str, str]]:
    """Yields each rule's (text, file:line). The text is parsed only later, when it is needed."""
    subject = f"in the rules of the group {group!r}"
    items = [item for item in rules.items() if not item.is_empty]
    for item in items:
        if not isinstance(item.node, yaml.ScalarNode):
            raise item.error(
                f"{subject}, YAML reads this as more than text; write a condition such as "
                "n <= 100, in quotes if it has a : or starts with [ or {"
            )
        if _joins_lines(item):
            raise item.error(
                f"{subject}, YAML joins these lines into one; write `rules: |` above them, "
                "or start each with `- `"
            )

    for left, right in pairwise(items):
        is_bare = left.line == right.line and not (_style(left) or _style(right))
        if is_bare and _SPLIT_RULE.search(f"{left.text()}\n{right.text()}"):
            raise left.error(
                f"{subject}, YAML cuts the list at the comma after {left.text()!r}; "
                "put each rule in quotes, or leave out the [ ] and part the rules with ;"
            )

    for item in items:
        for offset, text in enumerate(re.split(r"\r\n?|\n", item.text())):
            line = item.line
            if _style(item) in ("|", ">"):  # A block starts on the line after its sign.
                line += 1 + offset
            if text.strip():
                yield text.strip(), f"{item.path}:{line}"


def _style(item: Field) -> str:
    """Returns the quote, `|` or `>` that a scalar starts with, or "" for a bare one."""
    assert isinstance(item.node, yaml.ScalarNode)
    return item.node.style or ""


def _joins_lines(item: Field) -> bool:
    """Whether two rules would run together, as `n <= 5` and `m <= 5` do in `n <= 5 m <= 5`."""
    start, end = item.node.start_mark, item.node.end_mark
    if _style(item) == "|" or start.line == end.line:
        return False
    lines = read_yaml_text(item.path).split("\n")[start.line : end.line + 1]
    lines[-1] = lines[-1][: end.column]
    if _style(item) == ">":
        del lines[0]
    written = [line.strip() for line in lines if line.strip()]
    return not all(line.endswith(";") for line in written[:-1])
