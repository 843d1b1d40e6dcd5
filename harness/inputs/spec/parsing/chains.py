"""Parses chains of comparisons, and decides what each comma in one means.

In `1 <= u, v <= n, u != v` the first comma separates two names that share their bounds, and the
second separates two rules. A chain is held as its signs, and the groups of operands between them.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from harness.inputs.spec.parsing.nodes import ORDERS, Node, joined, written
from harness.inputs.spec.parsing.state import Parsing


class Chain(NamedTuple):
    """A chain of comparisons: `signs[at]` compares all of `groups[at]` with `groups[at + 1]`."""

    groups: list[list[Node]]
    signs: list[str]

    def cut(self, at: int, kept: int) -> list["Chain"]:
        """Splits the chain inside group `at`. The first chain keeps `kept` of its operands."""
        groups, group = self.groups, self.groups[at]
        return [
            Chain([*groups[:at], group[:kept]], self.signs[:at]),
            Chain([group[kept:], *groups[at + 1 :]], self.signs[at:]),
        ]

    def commas(self) -> list[int]:
        """Returns the indices of the groups in which one rule could end and another start."""
        return [at for at in range(1, len(self.signs)) if len(self.groups[at]) > 1]

    def __str__(self) -> str:
        groups = [", ".join(map(written, group)) for group in self.groups]
        links = [f" {sign} {group}" for sign, group in zip(self.signs, groups[1:], strict=True)]
        return groups[0] + "".join(links)


def separate(chain: Chain, parsing: Parsing) -> list[Chain]:
    """Splits a chain into the rules that commas have joined. Warns of each ambiguous comma."""
    if parsing.at_face_value:
        cut_at = _cut_at_face_value
    else:
        cut_at = _certain_cut

    # Make the certain cuts first, since they may settle the other commas.
    for at in chain.commas():
        if kept := cut_at(chain, at):
            return [rule for part in chain.cut(at, kept) for rule in separate(part, parsing)]

    for at in chain.commas():
        if _is_certainly_shared(chain, at):
            continue
        kept = _likely_cut(chain, at)
        if kept and not parsing.at_face_value:
            first, second = chain.cut(at, kept)
            parsing.warn(
                f"{chain} is read as two rules: {first}, and {second}. If so, part them with ';'. "
                "If the names share their bounds, write a rule for each"
            )
            return [*separate(first, parsing), *separate(second, parsing)]
        first, second = chain.cut(at, 1)
        shared = " and ".join(map(written, chain.groups[at]))
        parsing.warn(
            f"{chain} is read as one rule, in which {shared} share their bounds. If so, write a "
            f"rule for each. For two rules, write {first}; {second}"
        )
    return [chain]


def comparisons(chain: Chain, parsing: Parsing) -> Node:
    """Expands one chain into the `and` of all its pairwise comparisons."""
    groups, signs = chain
    _check_operands(chain, parsing)
    if len(signs) == 3 and signs[1] == "!=" and signs[0] in ORDERS and signs[2] in ORDERS:
        # In `1 <= u != v <= n`, both names have both bounds.
        low, left, right, high = groups
        bounds = Chain([low, left + right, high], [signs[0], signs[2]])
        return joined("and", _pairs(bounds) + _pairs(Chain([left, right], ["!="])))
    return joined("and", _pairs(chain))


def _pairs(chain: Chain) -> list[Node]:
    return [
        Node(sign, (left, right))
        for sign, (lefts, rights) in zip(chain.signs, pairwise(chain.groups), strict=True)
        for left in lefts
        for right in rights
    ]


def _cut_at_face_value(chain: Chain, at: int) -> int | None:
    """Like `_certain_cut`, for the simple reading of `Parsing.at_face_value`."""
    group = chain.groups[at]
    has_number = any(operand.is_constant for operand in group)
    if len(group) == 2 and (has_number or _is_between_two_chains(chain, at)):
        return 1
    return None


def _certain_cut(chain: Chain, at: int) -> int | None:
    """Returns how many operands of the group belong to the rule before, if that is certain."""
    group = chain.groups[at]
    if group[0].is_constant:  # 1 <= r <= 9, |x|, |y| <= 5
        return 1
    if group[-1].is_constant or group[-1].is_negation:  # 1 <= x <= n, -m <= y <= m
        return len(group) - 1
    if _follows_lower_bound(chain, at):
        is_cut = group == [group[0]] * 2  # 0 <= a, a < b
    elif not _keeps_direction(chain, at):
        is_cut = len(group) == 2 or at > 1  # 1 <= u, v <= n, u != v
    else:
        is_cut = _repeats_a_name(chain, at)
    if is_cut:
        return 1
    return None


def _repeats_a_name(chain: Chain, at: int) -> bool:
    """Returns whether the chain mentions something again here, which must start a new rule."""
    last, first = chain.groups[at][:2]
    before = [operand for group in chain.groups[:at] for operand in group]
    after = chain.groups[at + 1][0]
    if after in (*before, last) and not after.is_constant:  # 1 <= x <= n, y <= n
        return True
    if _subjects(*before) & _subjects(first):  # 1 <= a, b <= n, a < b
        return True
    if at > 1 and _subjects(last) & _subjects(first):  # 1 <= k <= n, n - 1 <= m
        return True
    return last == first or _subjects(before[-1]) == _subjects(last)  # a[i] < a[i+1], b[i] < 9


def _is_certainly_shared(chain: Chain, at: int) -> bool:
    """Returns whether the group's names certainly share their bounds, as in `1 <= u, v <= n`."""
    group, after = chain.groups[at], chain.groups[at + 1][0]
    if after in group or any(operand.is_constant for operand in group):
        return False
    return _follows_lower_bound(chain, at) and _keeps_direction(chain, at)


def _likely_cut(chain: Chain, at: int) -> int | None:
    """Like `_certain_cut`, but guesses. Returns None if the names probably share bounds."""
    group = chain.groups[at]
    if not _keeps_direction(chain, at):  # 1 <= a, b, a != b
        return len(group) - 1
    starts_anew = group[1].op in ("bars", "call") and group[0].op != group[1].op
    if starts_anew or _is_between_two_chains(chain, at):  # 1 <= p <= n, |d| <= 9
        return 1
    return None


def _follows_lower_bound(chain: Chain, at: int) -> bool:
    """Returns whether the group follows an opening bound, as in `1 <= u, v` and `-r <= x, y`."""
    first = chain.groups[0][-1]
    return at == 1 and (first.is_constant or first.is_negation)


def _keeps_direction(chain: Chain, at: int) -> bool:
    """Returns whether the signs on both sides of the group point one way, as `<` and `<=` do."""
    left, right = chain.signs[at - 1 : at + 1]
    return left in ORDERS and right in ORDERS and left[0] == right[0]


def _is_between_two_chains(chain: Chain, at: int) -> bool:
    """Returns whether each side of the group has two signs, as in `1 <= x <= n, m <= y <= 9`."""
    return 2 <= at <= len(chain.signs) - 2


def _subjects(*operands: Node) -> set[str]:
    """Returns the names in the operands, with `a_i` and `a[i + 1]` both as `a`."""
    found = set()
    for operand in operands:
        if operand.op in ("name", "index"):
            found.add(re.sub(r"_[ijk]$", "", operand.text))
        else:
            found |= _subjects(*operand.args)
    return found


def _check_operands(chain: Chain, parsing: Parsing) -> None:
    """Warns of `a != b != c`, of `a, b < c, d`, and of a comma between two numbers."""
    groups, signs = chain
    if ("!=", "!=") in pairwise(signs):
        unequal = [Chain(groups[at : at + 2], [s]) for at, s in enumerate(signs) if s == "!="]
        names: dict[str, None] = {}
        for part in unequal:
            for group in part.groups:
                names.update(dict.fromkeys(map(written, group)))
        parsing.warn(
            f"{chain} is read as {'; '.join(map(str, unequal))}, so the first may equal the last. "
            f"If all differ, write {_all_pairs(list(names))}"
        )

    for sign, (lefts, rights) in zip(signs, pairwise(groups), strict=True):
        link = Chain([lefts, rights], [sign])
        if len(lefts) == len(rights) > 1:
            in_turn = [Chain([[a], [b]], [sign]) for a, b in zip(lefts, rights, strict=True)]
            parsing.warn(
                f"{link} is read as each on the left against each on the right. "
                f"To pair them in turn, write {'; '.join(map(str, in_turn))}"
            )
        has_two_numbers = any(
            sum(operand.is_constant for operand in side) > 1 for side in link.groups
        )
        if has_two_numbers and sign in ORDERS:
            parsing.warn(
                f"in {link}, the comma is read as parting two numbers. "
                "Write one number without it, as 100000 or 1.5"
            )


def _all_pairs(names: list[str]) -> str:
    if len(names) == 3:
        a, b, c = names
        return f"{a} != {b}; {b} != {c}; {a} != {c}"
    return f"distinct({', '.join(names)})"
