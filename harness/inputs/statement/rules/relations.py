"""Writes a statement's relations as plain rules, with their conditions and ranges."""

import re
from collections.abc import Iterator, Sequence

from harness.inputs.statement.expressions import Translator
from harness.inputs.statement.formulas import (
    COMPARISON,
    DOTS,
    RUNNING,
    inside_brackets,
    is_integer,
    is_relation,
    references,
    split,
    split_keeping,
)
from harness.inputs.statement.names import Unreadable
from harness.inputs.statement.rules.chains import chains_of
from harness.inputs.statement.rules.ranges import is_range, limits_for

_FROM_ONE = re.compile(r"1 ?<= ?i ?<=")
_BEFORE_A_RANGE = " ¦ "
"""Stands in for the `(` before a range, as `Translator` would read `n (1 <= i)` as a product."""


class RelationWriter:
    """Writes the relations of one sentence, for the kinds of query that `keys` names."""

    def __init__(self, translator: Translator, keys: str) -> None:
        self._translator = translator
        self._query_keys = keys

    def rules(self, formula: str, conditions: Sequence[str]) -> Iterator[str | None]:
        """Yields the rules for a formula and its conditions, and None for an unreadable part."""
        for part in split(formula, ";"):
            relation, own_conditions = _with_conditions(part)
            # In `a[i] > 0 (1 <= i <= n)`, i is not the i of a query.
            if "[i]" in relation and not self._translator.is_index("i"):
                own_conditions = [
                    condition for condition in own_conditions if not _FROM_ONE.match(condition)
                ]
            try:
                if is_relation(relation):
                    chains = _conjuncts(relation)
                else:
                    chains = [relation]
            except Unreadable:
                yield None
                continue
            ranges = [chain for chain in chains if is_range(chain, self._translator)]
            for chain in chains:
                if chain not in ranges:
                    yield from self._chain_rules(chain, [*conditions, *own_conditions, *ranges])

    def _chain_rules(self, chain: str, conditions: Sequence[str]) -> Iterator[str | None]:
        ranges = [condition for condition in conditions if is_range(condition, self._translator)]
        premises = [condition for condition in conditions if condition not in ranges]
        try:
            yield from self._translate_chain(chain, premises, ranges)
        except Unreadable:
            yield None
            if not premises:
                yield from self._readable_part(chain)

    def _translate_chain(
        self, rule: str, premises: Sequence[str], ranges: Sequence[str]
    ) -> list[str]:
        """Translates one chain, with its premises as `if ... then` and its ranges in brackets."""
        if distinct := _as_distinct(rule):
            if premises:
                raise Unreadable
            return self._translator.translate(distinct, self._query_keys)
        # In `x[j] in a[i]`, both subscripts stand for whole lists.
        rule = _without_tuples(re.sub(r"^(\w+)(\[[ij]\])? in (\w+)\[i\]$", r"\1 in \3", rule))
        if premises:
            rule = f"if {_all_of(premises)} then {rule}"
        if not self._is_readable(rule):
            raise Unreadable

        limits = [
            limit for range_ in ranges for limit in limits_for(rule, range_, self._translator)
        ]
        if not limits:
            return self._translator.translate(rule, self._query_keys)
        translations = self._translator.translate(
            rule + _BEFORE_A_RANGE + ", ".join(limits), self._query_keys
        )
        return [text.replace(_BEFORE_A_RANGE, " (") + ")" for text in translations]

    def _readable_part(self, chain: str) -> list[str]:
        """Salvages a chain with unknown names: `0 <= t[i] <= s[i] <= 9` bounds t even without s."""
        pieces = split_keeping(chain, COMPARISON)
        terms, signs = pieces[::2], pieces[1::2]
        readable = [term for term in terms if self._is_readable(term) and DOTS not in term]
        is_of_another_name = len(terms) == 3 and terms[1] not in readable
        if is_of_another_name or len(readable) < 2 or not any(map(references, readable)):
            return []
        if not all(sign in ("<", "<=") for sign in signs):
            return []
        return self._translator.translate(" <= ".join(readable), self._query_keys)

    def _is_readable(self, formula: str) -> bool:
        """Whether each name in the formula is a variable or a running subscript."""
        # A k that is not used as a subscript is more likely a name that the layout lacks.
        indices = RUNNING if re.search(r"\[[^]]*\bk\b", formula) else ("i", "j")
        return all(
            reference.base in indices or self._translator.variables(str(reference))
            for reference in references(formula)
        )


def _with_conditions(formula: str) -> tuple[str, list[str]]:
    """Separates a rule from its conditions: `i != j =>` before it, or a range in brackets after."""
    *conditions, formula = split(formula, "=>")
    for found in re.finditer(r"\(", formula):
        before = formula[: found.start()]
        inner = inside_brackets(formula[found.start() :])
        if inner and is_relation(inner) and is_relation(before):
            return before.rstrip(" ,"), [*conditions, inner]
    return formula, conditions


def _conjuncts(relation: str) -> list[str]:
    """Splits a relation into conditions that must all hold. One with `or` stays whole."""
    alternatives = split(relation, r"\bor\b")
    if len(alternatives) == 1:
        return list(map(str, chains_of(relation)))
    equations = [split(alternative, "=") for alternative in alternatives]
    name = equations[0][0]
    if all(len(sides) == 2 and sides[0] == name and is_integer(sides[1]) for sides in equations):
        return [f"{name} in {{{', '.join(value for _, value in equations)}}}"]
    return [
        " or ".join(" and ".join(map(str, chains_of(alternative))) for alternative in alternatives)
    ]


def _all_of(premises: Sequence[str]) -> str:
    parts = [_without_tuples(part) for premise in premises for part in _conjuncts(premise)]
    if len(parts) == 1:
        return parts[0]
    for number, part in enumerate(parts):
        if " or " in part:
            parts[number] = f"({part})"
    return " and ".join(parts)


def _as_distinct(rule: str) -> str:
    """Rewrites `a[i] != a[j]` as `distinct(a[i])`, or returns "" for any other rule.

    It also recognises pairs, and `x[i] != x[j] or y[i] != y[j]`.
    """
    pairs = [split(alternative.replace(" ", ""), "!=") for alternative in split(rule, r"\bor\b")]
    if any(len(pair) != 2 for pair in pairs):
        return ""
    left, right = (",".join(side) for side in zip(*pairs, strict=True))
    if left == right or re.sub(r"\b[ijk]\]", "]", left) != re.sub(r"\b[ijk]\]", "]", right):
        return ""
    whole = re.sub(r"\[[^\[\]]*\]", _for_every_index, left)
    if len(pairs) > 1:
        return f"distinct(({whole}))"
    return f"distinct({whole})"


def _for_every_index(subscripts: re.Match[str]) -> str:
    fixed = [subscript for subscript in subscripts[0][1:-1].split(",") if subscript not in RUNNING]
    return f"[{','.join([*fixed, 'i'])}]"


def _without_tuples(rule: str) -> str:
    """Rewrites `(a, b) != (c, d)` as `a != c or b != d`, and `=` likewise with `and`."""
    pieces = split_keeping(rule, COMPARISON)
    if len(pieces) != 3 or pieces[1] not in ("=", "!="):
        return rule
    left, right = (split(inside_brackets(side) or side, ",") for side in pieces[::2])
    if len(left) == 1 or len(left) != len(right):
        return rule
    word = " or " if pieces[1] == "!=" else " and "
    return word.join(f"{a} {pieces[1]} {b}" for a, b in zip(left, right, strict=True))
