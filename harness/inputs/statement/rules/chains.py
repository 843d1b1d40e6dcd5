"""Splits a statement's formula into chains of comparisons, one for each listed name."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from harness.inputs.statement.formulas import (
    COMPARISON,
    DOTS,
    Reference,
    as_reference,
    inside_brackets,
    references,
    split,
    split_keeping,
)
from harness.inputs.statement.layouts.runs import runs_of
from harness.inputs.statement.names import Unreadable

_MOST_CHAINS = 60
"""The most chains that one comparison of lists, such as `a, b <= c, d`, expands to."""
_INTERVAL = r"(.+?)\s*\bin\s*\[([^\[\],;]+)[,;]([^\[\],;]+)\]"


class Chain(NamedTuple):
    """A chain such as `1 <= a < n`. `signs[i]` stands between `terms[i]` and `terms[i + 1]`."""

    terms: tuple[str, ...]
    signs: tuple[str, ...]

    def __str__(self) -> str:
        rest = zip(self.signs, self.terms[1:], strict=True)
        return self.terms[0] + "".join(f" {sign} {term}" for sign, term in rest)


def chains_of(formula: str) -> list[Chain]:
    """Returns the chains of a formula, or raises `Unreadable`.

    `1 <= a, b <= n, a != b` gives `1 <= a <= n`, `1 <= b <= n` and `a != b`.
    """
    chains = []
    for part in split(inside_brackets(formula) or formula, r"\band\b|;"):
        if interval := re.fullmatch(_INTERVAL, part):
            part = f"{interval[2]} <= {interval[1]} <= {interval[3]}"
        for lists, signs in _parted_at_commas(part):
            for terms in islice(product(*map(_members, lists)), _MOST_CHAINS):
                chains += _without_dots(Chain(terms, tuple(signs)))
    return chains


def _parted_at_commas(formula: str) -> Iterator[tuple[list[list[str]], list[str]]]:
    """Yields (lists of terms, signs) for each chain. A comma either ends a chain or lists terms."""
    pieces = split_keeping(formula, COMPARISON)
    if len(pieces) == 1 or not all(pieces):
        raise Unreadable

    lists = [split(pieces[0], ",")]
    signs: list[str] = []
    following_signs = [*pieces[3::2], ""]
    for sign, side, next_sign in zip(pieces[1::2], pieces[2::2], following_signs, strict=True):
        terms = split(side, ",")
        signs.append(sign)
        if next_sign and _ends_a_chain(terms, lists, sign, next_sign):
            yield [*lists, terms[:1]], signs
            lists = [terms[1:]]
            signs = []
        else:
            lists.append(terms)

    # `t = 1, 2` means `t in {1, 2}`.
    if signs == ["="] and len(lists[0]) == 1 and len(lists[1]) > 1:
        lists[1] = [f"{{{', '.join(lists[1])}}}"]
        signs = ["in"]
    yield lists, signs


def _ends_a_chain(terms: list[str], earlier: list[list[str]], sign: str, next_sign: str) -> bool:
    """Whether the comma after `terms[0]` ends a chain.

    It does in `1 <= n <= 9, 1 <= m`, and the second comma does in `1 <= u, v <= n, u != v`.
    """
    if len(terms) == 1 or DOTS in terms:
        return False
    # A list of terms stands only between two signs that point the same way.
    if next_sign[0] != sign[0] or next_sign[0] not in "<>" or terms[1].startswith("-"):
        return True
    seen = {term for earlier_terms in earlier for term in earlier_terms}
    return any(term in seen or not references(term) for term in terms)


def _members(terms: list[str]) -> list[str]:
    """Collapses a list with dots: `a[1], ..., a[n]` becomes `a[i]`."""
    if DOTS not in terms or len(terms) == 1:
        return terms
    runs = runs_of([as_reference(term) for term in terms])
    if not runs:
        raise Unreadable
    return list(dict.fromkeys(f"{run.name.base}[i]" for run in runs))


def _without_dots(chain: Chain) -> list[Chain]:
    """Expands `1 <= a[1] < ... < a[n] <= 9` into `1 <= a[i] <= 9` and `a[i] < a[i + 1]`."""
    if DOTS not in chain.terms:
        return [chain]
    names = [as_reference(term) for term in chain.terms]
    members = [number for number, name in enumerate(names) if name and name.subscripts]
    if len(members) < 2:
        raise Unreadable
    first, last = members[0], members[-1]
    steps = _steps(chain, first)

    # What bounds the ends bounds every member, and `0 = a[1]` says `0 <= a[i]` too.
    signs = [*chain.signs[:first], *chain.signs[last:]]
    for number, sign in enumerate(signs):
        if sign == "=":
            signs[number] = chain.signs[first][0] + "="
    bounds = []
    if signs:
        for base in dict.fromkeys(base for base, _ in steps):
            terms = (*chain.terms[:first], f"{base}[i]", *chain.terms[last + 1 :])
            bounds.append(Chain(terms, tuple(signs)))

    ends = [
        Chain(chain.terms[number : number + 2], ("=",))
        for number, sign in enumerate(chain.signs)
        if sign == "=" and number in (first - 1, last)
    ]
    return [*bounds, *steps.values(), *ends]


def _steps(chain: Chain, first: int) -> dict[tuple[str, str], Chain]:
    """Returns how each member compares with the next, as shown before the dots.

    The keys are the two members' base names.
    """
    members = []
    for term in chain.terms[first : chain.terms.index(DOTS)]:
        member = as_reference(term)
        if not member or not member.subscripts:
            raise Unreadable
        members.append(member)
    if not members:
        raise Unreadable

    steps: dict[tuple[str, str], Chain] = {}
    for left, right, sign in zip(members, members[1:], chain.signs[first:], strict=False):
        if right.subscripts == left.subscripts:
            index = "i"
        else:
            index = "i + 1"
        steps.setdefault((left.base, right.base), Chain((_at(left), _at(right, index)), (sign,)))

    # The dots go on with the name that the chain started with.
    left, right = members[-1], members[0]
    sign = chain.signs[first + len(members) - 1]
    if all(base != left.base for base, _ in steps):
        steps[left.base, right.base] = Chain((_at(left), _at(right, "i + 1")), (sign,))
    return steps


def _at(name: Reference, index: str = "i") -> str:
    """Writes a name with `index` as its last subscript. In a matrix, that runs within a row."""
    if len(name.subscripts) == 1:
        return f"{name.base}[{index}]"
    return f"{name.base}[i,{index.replace('i', 'j')}]"
