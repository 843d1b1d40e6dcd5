"""Infers each column's role from its rules: an index, a kind of query, a grid and so on.

Recipes choose a column's shapes by its role.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.dice import simplest, within
from harness.inputs.spec.expressions.patterns import Pattern
from harness.inputs.spec.model import Field, Kind, Model, Scope, in_a_list
from harness.inputs.spec.sampling.strings import all_words, lengths
from harness.inputs.spec.solving.plan import Plan
from harness.inputs.spec.solving.steps import Step

_MOST_PICKS = 4
"""A number with at most so many values is a pick, and is shaped like the letters of a string."""
_MOST_KINDS = 8
"""The most values of a column that is taken to give the kind of a query."""
_LONGEST_WORD = 200
"""A pattern that allows longer strings is not treated as a choice of keywords."""
_FARTHEST = 10**1000
"""How far from 0 the numbers of a small case may be.

A number of a million digits makes a large case, and takes a second to write and read.
"""


@dataclass(frozen=True, slots=True)
class Role:
    """What a column is for. It decides which values are worth trying, never which are legal."""

    indexes: Field | None
    """The size that bounds it, as n does in 1 <= p <= n."""
    relatives: list[Field]
    """Earlier fields whose values it could have, the nearest last."""
    peer: Field | None
    """The nearest earlier field with the very same values, as x is to y."""
    twin: Field | None
    """Its counterpart in an earlier table, as x is to qx in `repeat n: x y; repeat q: qx qy`."""
    short_bounds: tuple[int, int]
    """The part of its bounds that small cases keep to."""
    is_pick: bool
    """Whether it is a pick from a short list: a letter, a kind of query, or a number of few values.

    A column of picks gets the shapes of strings and grids, rather than those of numbers.
    """
    alphabet: Sequence[int]
    """The values of a pick, without those that must be rare."""
    kinds: Sequence[int | str]
    """If it gives its row's kind of query: its values, which are numbers or words. Else empty."""
    is_grid: bool
    """Whether it is a matrix, or the letters of strings that have one width."""
    is_keyword: bool
    """Whether it is a keyword such as add|del, or the length of one, which follows from it."""
    may_recur: bool
    """Whether it is a string that any other of its pattern and length can stand in for."""
    counts_tests: bool
    counts_edges: bool
    depth: int
    """For a size: how many sizes multiply, as 2 do in a matrix."""

    @property
    def is_query_kind(self) -> bool:
        return bool(self.kinds)


class AnnotatedPlan(Plan):
    """A plan, with the role of each of its steps."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.roles: dict[Step, Role] = {}
        for step in self.steps:
            self.roles[step] = self._find_role(step, earlier=list(self.roles))
        self.free_numbers = [
            step
            for step, role in self.roles.items()
            if step.field.kind is Kind.NUMBER and not (step.is_size or role.is_pick or step.pair)
        ]
        """The numbers that are not a size, a pick, or an end of an edge or a range."""
        self.query_kinds = [s for s, r in self.roles.items() if r.is_query_kind]
        self.query_lists = _first_of_each_list(
            [step for step in self.query_kinds if len(self.role(step).kinds) > 1]
        )
        """For each list of queries, the step that says their kinds."""
        self.tests = next((s for s, r in self.roles.items() if r.counts_tests and s.is_size), None)
        """The step that counts the tests, if an input has several."""

    def role(self, step: Step) -> Role:
        return self.roles[step]

    def _find_role(self, step: Step, earlier: Sequence[Step]) -> Role:
        field, scopes = step.field, self.model.scopes
        is_pick = _is_pick(step)
        counted = [scope for scope in scopes if scope.count and field in scope.count.fields()]
        below = [scope for scope in scopes if any(link in counted for link in scope.chain)]
        peers = [
            other.field for other in earlier if _value_signature(other) == _value_signature(step)
        ]
        return Role(
            indexes=self._indexed_size(step),
            relatives=[other.field for other in earlier if _is_related(step, other)],
            peer=peers[-1] if peers else None,
            twin=_twin(step, earlier),
            short_bounds=within(simplest(step.least, step.most), _FARTHEST, step.least, step.most),
            is_pick=is_pick,
            alphabet=_alphabet(step) if is_pick else (),
            kinds=self._kinds(step),
            is_grid=is_matrix(field),
            is_keyword=self._is_keyword(field.string or field),
            may_recur=self._may_recur(step),
            counts_tests=any(scope.is_tests for scope in counted),
            counts_edges=any(pair.tail.scope in counted for pair in self.pairs),
            depth=max(map(_depth, below), default=1),
        )

    def _kinds(self, step: Step) -> Sequence[int | str]:
        """Returns the step's values if it gives the kind of a query, or else nothing."""
        field = step.field
        if field.kind is Kind.CHOICE:
            return _alphabet(step)
        if field.pattern:
            is_a_label = in_a_list(field) and self._is_keyword(field) and not step.is_distinct
            if not is_a_label:
                return ()
            return all_words(field.pattern, _MOST_KINDS)
        if not (_is_pick(step) or self._has_few_values_of_its_own(step)):
            return ()
        if not _leads_a_row(field, self.model):
            return ()
        return _alphabet(step)

    def _has_few_values_of_its_own(self, step: Step) -> bool:
        """Whether it is a number with few values, and no column beside it has the same ones.

        That holds for t in `t x`, but not for x in a list of squares `x y` of a chessboard.
        """
        if step.field.kind is not Kind.NUMBER or not _has_few_values(step, _MOST_KINDS):
            return False
        beside = [s for s in self.steps if s is not step and s.field.scope is step.field.scope]
        return all(_value_signature(other) != _value_signature(step) for other in beside)

    def _indexed_size(self, step: Step) -> Field | None:
        """Returns the size of the list that the step's values point into, if there is one."""
        bound = step.pair.count if step.pair else step.high_expr
        if not bound:
            return None
        sizes = [other for other in bound.fields() if self.step_of(other).is_size]
        if sizes and not step.is_size:
            return sizes[0]
        count = step.field.scope.count
        if count and any(part.op == "place" for part in bound.walk()):
            return next(iter(count.fields()), None)
        return None

    def _is_keyword(self, string: Field) -> bool:
        if not string.pattern or string.letters or not string.length or string.pattern_counts:
            return False
        is_short = lengths(string.pattern)[1] <= _LONGEST_WORD
        return (
            is_short
            and not _has_variable_repeat(string.pattern)
            and not self.step_of(string.length).low
        )

    def _may_recur(self, step: Step) -> bool:
        field = step.field
        if field.kind is not Kind.TEXT or field.pattern_counts or step.checks:
            return False
        if not field.letters:
            return True
        return len(self.step_of(field.letters).rules) == 1 and not is_matrix(field.letters)


def is_matrix(field: Field) -> bool:
    """Whether the field's list has two dimensions."""
    return len(field.scope.chain) - len(field.group.chain) == 2 and not field.scope.is_branch


def row_scope(field: Field) -> Scope:
    """Returns the scope of the field's line. The letters of a string are one level below that."""
    return (field.string or field).scope


def _first_of_each_list(steps: Sequence[Step]) -> list[Step]:
    first: dict[Scope, Step] = {}
    for step in steps:
        scope = row_scope(step.field)
        if scope.parent and not (scope.is_branch or scope.is_tests):
            first.setdefault(scope, step)
    return list(first.values())


def _depth(scope: Scope) -> int:
    """Returns how many repeats a scope lies in, itself included and the tests left out."""
    return sum(not repeat.is_tests for repeat in scope.repeats)


def _value_signature(step: Step) -> object:
    """Returns a key that is equal for columns of the same values.

    An index differs in it from a plain number of the same range.
    """
    bounds = step.least, step.most, bool(step.low), bool(step.high)
    return step.field.kind, step.field.decimals, bounds, step.domain, bool(step.pair), step.is_size


def _is_related(step: Step, other: Step) -> bool:
    """Whether `step` could take values of `other`: the ranges overlap, or it has those letters."""
    kind = step.field.kind
    if kind is not other.field.kind or kind not in (Kind.NUMBER, Kind.LETTER):
        return False
    if kind is Kind.LETTER:
        return set(other.domain) <= set(step.domain)
    overlap = other.least <= step.most and step.least <= other.most
    return overlap and other.field.decimals == step.field.decimals


def _twin(step: Step, earlier: Sequence[Step]) -> Field | None:
    """Returns the column's counterpart in an earlier table, if it has one.

    The k-th column with some bounds is the twin of the k-th with those bounds in the earlier table.
    """
    field = step.field
    alike = [
        other.field
        for other in earlier
        if (other.least, other.most, other.field.group) == (step.least, step.most, field.group)
        and _is_related(step, other)
        and other.field.scope is not field.group
    ]
    if field.kind is not Kind.NUMBER or not alike or alike[0].scope is field.scope:
        return None
    theirs = [other for other in alike if other.scope is alike[0].scope]
    position = sum(other.scope is field.scope for other in alike)
    return theirs[position % len(theirs)]


def _is_pick(step: Step) -> bool:
    if step.field.kind is not Kind.NUMBER:
        return step.field.kind in (Kind.LETTER, Kind.CHOICE)
    return _has_few_values(step, _MOST_PICKS)


def _has_few_values(step: Step, most: int) -> bool:
    values = len(step.domain) or step.most - step.least + 1
    return values <= most and not (step.low or step.high or step.is_size or step.pair)


def _alphabet(step: Step) -> Sequence[int]:
    values = step.domain or range(step.least, step.most + 1)
    return [value for value in values if value not in step.rare] or values


def _leads_a_row(field: Field, model: Model) -> bool:
    """Whether the field is the first of several values on a row of a list."""
    if field.string:
        if field.string.pattern and field.string.pattern.kind != "letters":
            return False
        field = field.string
    row = [f for f in model.fields if f.scope is field.scope and f.line == field.line]
    return field.scope is not field.group and row[0] is field and any(not f.string for f in row[1:])


def _has_variable_repeat(pattern: Pattern) -> bool:
    if pattern.kind == "repeat" and pattern.most not in (1, pattern.least):
        return True
    return any(map(_has_variable_repeat, pattern.parts))
