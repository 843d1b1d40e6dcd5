"""Rewrites rules as fewer and plainer lines with the same meaning."""

import re
from collections.abc import Sequence
from dataclasses import replace

from harness.inputs.statement.formulas import is_integer
from harness.inputs.statement.names import Names
from harness.inputs.statement.rules.model import Rule

_TERM = r"\w+|len\(\w+\)"


def tidied(rules: Sequence[Rule], names: Names) -> list[Rule]:
    return _with_bounds_joined(_with_whole_lists(rules, names))


def _with_whole_lists(rules: Sequence[Rule], names: Names) -> list[Rule]:
    """Replaces a rule that is repeated for each of a[1], a[2] and a[3] with one rule on a."""
    result = list(rules)
    for variable in names.variables:
        table = names.places[variable].table
        count = variable.count
        if not count and table:
            count = table.count
        if not is_integer(count) or names.depth(variable) != 1:
            continue
        name = names[variable]
        for rule in [rule for rule in result if rule.text.count("[") == 1]:
            # There cannot be more copies than rules, so a huge count need not be spelled out.
            copies = {
                rule.text.replace(f"{name}[1]", f"{name}[{index}]")
                for index in range(1, min(int(count), len(result) + 1) + 1)
            }
            if len(copies) > 1 and copies <= {other.text for other in result}:
                result[result.index(rule)] = replace(rule, text=rule.text.replace("[1]", ""))
                result = [other for other in result if other.text not in copies]
    return result


def _with_bounds_joined(rules: Sequence[Rule]) -> list[Rule]:
    """Joins `a >= 1` and `a <= 9` into `1 <= a <= 9`, and drops `a >= 1` beside `2 <= a <= 9`."""
    result = list(rules)
    for rule in rules:
        found = re.fullmatch(rf"({_TERM}) >= (-?[\d ^*]+)|(-?[\d ^*]+) <= ({_TERM})", rule.text)
        if not found or rule not in result:
            continue
        name = re.escape(found[1] or found[4])
        least = found[2] or found[3]

        others = [other for other in result if other is not rule and other.doubt == rule.doubt]
        is_implied = least in ("0", "1") and any(
            re.match(rf"[1-9][\d ^*]* <= {name}( <|$)", other.text) for other in others
        )
        upper = next((o for o in others if re.fullmatch(rf"{name} <=? [^<>=]+", o.text)), None)
        if is_implied:
            result.remove(rule)
        elif upper and upper.source in (rule.source, None):
            result[result.index(upper)] = replace(upper, text=f"{least} <= {upper.text}")
            result.remove(rule)
    return result
