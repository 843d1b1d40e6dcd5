"""Renders the report of `verify`."""

from harness.reports.layout import Style, paragraphs
from harness.results.verify import Verification
from harness.text import counted, visible


def render(verification: Verification, style: Style) -> str:
    checks = []
    for check in verification.checks:
        for line in visible(check.text, keep="\n").split("\n"):
            checks.append(f"{style.mark(check.passed)} {line}")

    catches = []
    for catch in verification.catches:
        remark = catch.remark
        if catch.cases:
            remark = f"{counted(len(catch.cases), 'case')}, {remark}"
        text = visible(f"{catch.program}: {remark}")
        catches.append(f"{style.mark(catch.passed)} {text}")
        names = style.wrapped(visible(", ".join(catch.cases)), "    ")
        catches += [style.paint(line, "dim") for line in names]

    unchecked = [f"not checked: {visible(each)}" for each in verification.unchecked]
    title = style.paint(visible(verification.problem), "dim")
    if verification.passed:
        ending = "the problem is sound"
    else:
        ending = "the problem is not sound"
    return paragraphs([[title], checks, catches, unchecked, [ending]])
