"""What each field is for, as far as its rules tell. The styles choose their habits by it."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.spec.model import Field, Kind, Model
from harness.inputs.spec.patterns import Pattern
from harness.inputs.spec.sampling.strings import lengths
from harness.inputs.spec.solving.plan import Plan
from harness.inputs.spec.solving.steps import Pair, Step

_MOST_PICKS = 4
_LONGEST_WORD = 200


@dataclass
class Role:
    """What a column is for. It decides which values are worth trying, never which are legal."""

    indexes: Field | None = None
    """The size that bounds it, as n does in 1 <= p <= n."""
    relatives: list[Field] = dataclasses.field(default_factory=list)
    """Earlier fields whose values it could have, the nearest last."""
    twin: Field | None = None
    """Its like in an earlier table, as x is to qx in `repeat n: x y; repeat q: qx qy`."""
    is_pick: bool = False
    """A letter, a kind of query, or a number that has only a few values."""
    is_a_kind: bool = False
    """A pick that says what kind of query its row is."""
    is_grid: bool = False
    """A matrix, or the letters of strings that have one width."""
    is_a_word: bool = False
    """A string such as add|del, or its length, which follows from the choice."""
    may_recur: bool = False
    """A string that any other of its pattern and length can stand in for."""
    counts_tests: bool = False
    counts_edges: bool = False
    depth: int = 1
    """For a size: how many sizes multiply, as 2 do in a matrix."""


class AnnotatedPlan(Plan):
    """A plan, with the role of each of its steps."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._roles = _find_roles(model, self.steps, self.pairs)

    def role(self, step: Step) -> Role:
        return self._roles[step.field]


def _find_roles(model: Model, steps: Sequence[Step], pairs: Sequence[Pair]) -> dict[Field, Role]:
    roles: dict[Field, Role] = {}
    step_of = {step.field: step for step in steps}
    for at, step in enumerate(steps):
        field, scope = step.field, step.field.scope
        role = roles[field] = Role()
        bound = step.pair.count if step.pair else step.high_expr
        sizes = [other for other in bound.fields() if step_of[other].is_size] if bound else []
        role.indexes = sizes[0] if sizes and not step.is_size else None
        if bound and not role.indexes and any(part.op == "place" for part in bound.walk()):
            role.indexes = next(iter(scope.count.fields()), None) if scope.count else None
        role.relatives = [other.field for other in steps[:at] if _is_related(step, other)]
        role.twin = _twin(step, steps[:at])
        role.is_pick = _is_pick(step)
        role.is_grid = len(scope.chain) - len(field.group.chain) == 2 and not scope.is_branch
        role.is_a_kind = field.kind is Kind.CHOICE or (role.is_pick and _leads_a_row(field, model))
        string = field.string or field
        if string.pattern and not string.letters and string.length:
            is_short = not string.pattern_counts and lengths(string.pattern)[1] <= _LONGEST_WORD
            role.is_a_word = (
                is_short and not _repeats(string.pattern) and not step_of[string.length].low
            )
        if field.kind is Kind.TEXT and not field.pattern_counts:
            letters = step_of[field.letters] if field.letters else None
            is_free = not letters or (len(letters.rules) == 1 and not roles[letters.field].is_grid)
            role.may_recur = is_free and not step.checks
        counted = [inner for inner in model.scopes if inner.count and field in inner.count.fields()]
        role.counts_tests = any(inner.is_tests for inner in counted)
        role.counts_edges = any(pair.tail.scope in counted for pair in pairs)
        role.depth = max(
            (
                sum(not link.is_tests and not link.is_branch for link in inner.chain[1:])
                for inner in model.scopes
                if any(link in counted for link in inner.chain)
            ),
            default=1,
        )
    return roles


def _is_related(step: Step, other: Step) -> bool:
    kind = step.field.kind
    if kind is not other.field.kind or kind not in (Kind.NUMBER, Kind.LETTER):
        return False
    if kind is Kind.LETTER:
        return set(other.domain) <= set(step.domain)
    overlap = other.least <= step.most and step.least <= other.most
    return overlap and other.field.decimals == step.field.decimals


def _twin(step: Step, earlier: Sequence[Step]) -> Field | None:
    """The second column with these bounds is the twin of the second in an earlier table."""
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
    return theirs[sum(other.scope is field.scope for other in alike) % len(theirs)]


def _is_pick(step: Step) -> bool:
    if step.field.kind is not Kind.NUMBER:
        return step.field.kind in (Kind.LETTER, Kind.CHOICE)
    values = len(step.domain) or step.most - step.least + 1
    return values <= _MOST_PICKS and not (step.low or step.high or step.is_size or step.pair)


def _leads_a_row(field: Field, model: Model) -> bool:
    """It is the first of several values on a row of a list."""
    if field.string:
        if field.string.pattern and field.string.pattern.kind != "letters":
            return False
        field = field.string
    row = [f for f in model.fields if f.scope is field.scope and f.line == field.line]
    return field.scope is not field.group and row[0] is field and any(not f.string for f in row[1:])


def _repeats(pattern: Pattern) -> bool:
    return (pattern.kind == "repeat" and pattern.most not in (1, pattern.least)) or any(
        map(_repeats, pattern.parts)
    )
