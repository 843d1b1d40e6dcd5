"""Writes a statement's chains of comparisons as plain rules, one for each name."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import (
    COMPARISON,
    DOTS,
    Reference,
    as_reference,
    inside_brackets,
    is_integer,
    is_relation,
    plus,
    references,
    same,
    split,
    split_keeping,
)
from harness.inputs.statement.layouts.format_block import Run, runs_of
from harness.inputs.statement.names import Names, Unreadable

_MOST_CHAINS = 60


class Chain(NamedTuple):
    """Terms with a comparison between each two."""

    terms: tuple[str, ...]
    signs: tuple[str, ...]

    def __str__(self) -> str:
        rest = zip(self.signs, self.terms[1:], strict=True)
        return self.terms[0] + "".join(f" {sign} {term}" for sign, term in rest)


def is_range(formula: str, names: Names, sentence: int) -> bool:
    """Whether it only says which subscripts a rule is for, as `1 <= i < j <= n` does."""
    return _is_range(formula, Translator(names, sentence))


def _is_range(formula: str, translator: Translator) -> bool:
    found = references(formula)
    if any(reference.subscripts for reference in found if reference.base not in "NnMm"):
        return (
            any(term in ("i", "j") for term in split(formula, COMPARISON)[1:2])
            and formula.count("<") > 1
            and formula[0] in "01"
        )
    parts = [part for one in split(formula, r"[,;]") for part in split(one, COMPARISON)]
    parts = [term for part in parts for term in split(inside_brackets(part) or part, ",")]
    places = [part for part in parts if part in ("i", "j", "k") and translator.is_place(part)]
    return bool(places) and len(places) + 2 >= len([p for p in parts if as_reference(p)])


class RelationWriter:
    """Writes the relations of one sentence."""

    def __init__(self, names: Names, translator: Translator, key: str) -> None:
        self._names = names
        self._translator = translator
        self._key = key

    def rules(self, formula: str, conditions: Sequence[str]) -> Iterator[str | None]:
        """None stands for a part that cannot be read."""
        for part in split(formula, ";"):
            part, own = _with_conditions(part)
            try:
                chains = self._alternatives(part) or [str(c) for c in _chains(part)]
            except Unreadable:
                yield None
                continue
            ranges = [chain for chain in chains if _is_range(chain, self._translator)]
            for chain in chains:
                if chain not in ranges:
                    try:
                        yield from self.limited(chain, [*conditions, *own, *ranges])
                    except Unreadable:
                        yield None
                        if not conditions and not own:
                            yield from self._readable_part(chain)

    def _readable_part(self, formula: str) -> list[str]:
        """`0 <= t[i] <= s[i] <= 9` still bounds t, though s is not in the input."""
        pieces = split_keeping(formula, COMPARISON)
        if not all(sign in ("<", "<=") for sign in pieces[1::2]):
            return []
        terms = [term for term in pieces[::2] if self._is_readable(term)]
        if (
            len(terms) < 2
            or not any(map(references, terms))
            or (len(pieces) == 5 and pieces[2] not in terms)
        ):
            return []
        return self._translator.translate(" <= ".join(terms), self._key)

    def _is_readable(self, term: str) -> bool:
        return DOTS not in term and all(
            self._translator.variables(str(one)) for one in references(term)
        )

    def _alternatives(self, formula: str) -> list[str]:
        parts = split(formula, r"\bor\b")
        if len(parts) == 1:
            return []
        sides = [split(part, "=") for part in parts]
        if all(len(two) == 2 and two[0] == sides[0][0] and is_integer(two[1]) for two in sides):
            return [f"{sides[0][0]} in {{{', '.join(two[1] for two in sides)}}}"]
        return [" or ".join(" and ".join(map(str, _chains(part))) for part in parts)]

    def limited(self, rule: str, conditions: Sequence[str]) -> list[str]:
        ranges = [one for one in conditions if _is_range(one, self._translator)]
        premises = [one for one in conditions if one not in ranges]
        if distinct := self._as_distinct(rule):
            if premises:
                raise Unreadable
            return distinct
        rule = _without_tuples(rule)
        if premises:
            joined = " and ".join(
                _without_tuples(one)
                for p in premises
                for one in self._alternatives(p) or map(str, _chains(p))
            )
            rule = f"if {joined} then {rule}"
        limits = [limit for one in ranges for limit in self._limits(one, rule)]
        for reference in references(re.sub(r'"[^"]*"|\b(if|then)\b', "", rule)):
            if reference.base not in ("i", "j", "k") and not self._translator.variables(
                str(reference)
            ):
                raise Unreadable
        if not limits:
            return self._translator.translate(rule, self._key)
        texts = self._translator.translate(f"{rule} ¦ {', '.join(limits)}", self._key)
        return ["{} ({})".format(*text.split(" ¦ ")) for text in texts]

    def _as_distinct(self, rule: str) -> list[str]:
        """`a[i] != a[j]`, or the same of pairs."""
        pairs = [split(part, "!=") for part in split(rule, r"\bor\b")]
        if any(len(pair) != 2 for pair in pairs):
            return []
        sides = (
            pairs[0]
            if len(pairs) == 1
            else [f"({','.join(side)})" for side in zip(*pairs, strict=True)]
        )
        left, right = (re.sub(r"\s", "", side) for side in sides)
        if left == right or re.sub(r"\b[ijk]\]", "]", left) != re.sub(r"\b[ijk]\]", "]", right):
            return []
        whole = re.sub(r"\[[^\[\]]*\]", _fixed_only, left)
        return self._translator.translate(f"distinct({whole})", self._key)

    def _limits(self, formula: str, rule: str) -> Iterator[str]:
        """The parts of a range that leave out some of the places which the rule names."""
        if DOTS in formula:
            place, values = split(formula, r"=|\bin\b")[0], re.split(r"[=,{}]", formula)[1:]
            values = [value.strip() for value in values if value.strip()]
            if len(values) < 2:
                raise Unreadable
            formula = f"{values[0]} <= {place} <= {values[-1]}"
        for chain in _chains(formula):
            kept = [term for term in chain.terms if self._translator.is_place(term)]
            if not all(re.search(rf"\b{place}\b", rule) for place in kept):
                continue
            if chain.signs == ("!=",) and chain.terms[1] == "1":
                chain = Chain((chain.terms[0], "2"), (">=",))
            if len(kept) == 1 and len(chain.terms) == 3 and self._is_whole(chain, rule):
                continue
            yield str(chain)

    def _is_whole(self, chain: Chain, rule: str) -> bool:
        """Whether `1 <= i <= n` has every place at which the rule could hold."""
        low, place, high = chain.terms
        if not is_integer(low) or not all("<" in sign for sign in chain.signs):
            return False
        if re.search(rf"\b{place}\s*[-+]\s*1\s*\]", rule) and int(low) <= 2:
            return True
        least, greatest = int(low) + (chain.signs[0] == "<"), plus(high, -(chain.signs[1] == "<"))
        for reference in references(rule):
            if place in reference.subscripts:
                for variable in self._translator.variables(str(reference)):
                    repeats = self._names.places[variable].repeats
                    counts = [variable.count, variable.width, *(repeat.count for repeat in repeats)]
                    lasts = [plus(count, variable.first - 1) for count in counts if count]
                    is_last = (
                        any(same(greatest, last) for last in lasts) or "[" in high or "|" in high
                    )
                    if least > variable.first or (lasts and not is_last):
                        return False
        return True


def _fixed_only(subscripts: re.Match[str]) -> str:
    """Running subscripts become `i`, so that they stand for the whole list."""
    kept = [one for one in subscripts[0][1:-1].split(",") if one not in ("i", "j", "k")]
    return f"[{','.join([*kept, 'i'])}]"


def _with_conditions(formula: str) -> tuple[str, list[str]]:
    """Takes off the `i != j =>` before a rule, and the range in brackets after it."""
    *conditions, formula = split(formula, "=>")
    for start in (found.start() for found in re.finditer(r"\(", formula)):
        inner = inside_brackets(formula[start:])
        if inner and is_relation(inner) and is_relation(formula[:start]):
            return formula[:start].rstrip(" ,"), [*conditions, inner]
    return formula, conditions


def _chains(formula: str) -> list[Chain]:
    """`1 <= a, b <= n, a != b` is three."""
    chains = []
    for part in split(inside_brackets(formula) or formula, r"\band\b|;"):
        for lists, signs in _parted_at_commas(part):
            for terms in islice(product(*map(_members, lists)), _MOST_CHAINS):
                chains += _without_dots(Chain(terms, tuple(signs)))
    return chains


def _parted_at_commas(formula: str) -> Iterator[tuple[list[list[str]], list[str]]]:
    """A comma ends a chain, or else lists names that share its bounds."""
    formula = re.sub(r"\bin\s*\[([^\[\],;]+)[,;]([^\[\],;]+)\]", r"in (\1..\2)", formula)
    pieces = split_keeping(formula, COMPARISON)
    if len(pieces) == 1 or not all(pieces):
        raise Unreadable
    lists, signs = [split(pieces[0], ",")], []
    for number in range(1, len(pieces), 2):
        terms = split(pieces[number + 1], ",")
        signs.append(pieces[number])
        following = pieces[number + 2] if number + 2 < len(pieces) else ""
        if following and len(terms) > 1 and _ends_a_chain(terms, lists, signs, following):
            yield [*lists, terms[:1]], signs
            lists, signs = [terms[1:]], []
        else:
            lists.append(terms)
    if signs == ["="] and len(lists[1]) > 1 and len(lists[0]) == 1:
        lists[1], signs = [f"{{{', '.join(lists[1])}}}"], ["in"]
    yield lists, signs


def _ends_a_chain(
    terms: list[str], lists: list[list[str]], signs: list[str], following: str
) -> bool:
    if DOTS in terms:
        return False
    if signs[-1][0] != following[0] or following[0] not in "<>":
        return True
    earlier = {term for one in lists for term in one}
    return any(not references(term) or term in earlier for term in terms) or terms[1][0] == "-"


def _members(terms: list[str]) -> list[str]:
    """`a[1], ..., a[n]` is `a[i]`."""
    if DOTS not in terms or len(terms) == 1:
        return terms
    listed = [as_reference(term) for term in terms]
    runs = [run for run in runs_of(listed) if isinstance(run, Run)]
    if not runs:
        raise Unreadable
    return list(dict.fromkeys(f"{run.name.base}[i]" for run in runs))


def _without_dots(chain: Chain) -> list[Chain]:
    """`1 <= a[1] < ... < a[n] <= 9` is `a[i] < a[i + 1]` and `1 <= a[i] <= 9`."""
    if found := re.fullmatch(r"\((.+)\.\.(?!\.)(.+)\)", chain.terms[-1]):
        return [Chain((found[1], chain.terms[0], found[2]), ("<=", "<="))]
    if DOTS not in chain.terms:
        return [chain]
    names = [as_reference(term) for term in chain.terms]
    members = [number for number, name in enumerate(names) if name and name.subscripts]
    if len(members) < 2:
        raise Unreadable
    first, last = members[0], members[-1]
    steps: dict[tuple[str, str], Chain] = {}
    for number in range(first, chain.terms.index(DOTS)):
        left, right = names[number], names[number + 1]
        if left is None or not left.subscripts:
            raise Unreadable
        # The dots go on with the name that the chain started with.
        right = right or names[first]
        assert right
        is_same_place = (
            right.subscripts == left.subscripts
            and right.base != left.base
            and chain.terms[number + 1] != DOTS
        )
        terms = _at(left, "i"), _at(right, "i" if is_same_place else "i + 1")
        if chain.terms[number + 1] != DOTS or not any(base == left.base for base, _ in steps):
            steps.setdefault((left.base, right.base), Chain(terms, (chain.signs[number],)))
    bounds = []
    for base in dict.fromkeys(base for base, _ in steps):
        terms = (*chain.terms[:first], f"{base}[i]", *chain.terms[last + 1 :])
        signs = (*chain.signs[:first], *chain.signs[last:])
        loose = chain.signs[first][0] + "="
        if signs:
            bounds.append(Chain(terms, tuple(loose if sign == "=" else sign for sign in signs)))
    ends = [n for n in (first - 1, last) if 0 <= n < len(chain.signs) and chain.signs[n] == "="]
    return [*bounds, *steps.values(), *(Chain(chain.terms[n : n + 2], ("=",)) for n in ends)]


def _at(name: Reference, place: str) -> str:
    """With the last subscript running. In a matrix, that is within one row."""
    if len(name.subscripts) == 1:
        return f"{name.base}[{place}]"
    return f"{name.base}[i,{place.replace('i', 'j')}]"


def _without_tuples(rule: str) -> str:
    """`(a, b) != (c, d)` is `a != c or b != d`."""
    pieces = split_keeping(rule, COMPARISON)
    if len(pieces) != 3 or pieces[1] not in ("=", "!="):
        return rule
    left, right = (split(inside_brackets(side) or side, ",") for side in pieces[::2])
    if len(left) == 1 or len(left) != len(right):
        return rule
    word = " or " if pieces[1] == "!=" else " and "
    return word.join(f"{a} {pieces[1]} {b}" for a, b in zip(left, right, strict=True))
