"""What each field is for, as far as its rules tell. The styles choose their habits by it."""

from collections.abc import Sequence

from harness.inputs.spec.generation.steps import Pair, Step
from harness.inputs.spec.generation.strings import lengths
from harness.inputs.spec.model import Field, Kind, Model
from harness.inputs.spec.patterns import Pattern

_MOST_PICKS = 4
_LONGEST_WORD = 200


def assign_roles(model: Model, steps: Sequence[Step], pairs: Sequence[Pair]) -> None:
    step_of = {step.field: step for step in steps}
    for at, step in enumerate(steps):
        field, scope = step.field, step.field.scope
        step.pair = next((pair for pair in pairs if field in (pair.tail, pair.head)), None)
        bound = step.pair.count if step.pair else step.high_expr
        sizes = [other for other in bound.fields() if step_of[other].is_size] if bound else []
        step.indexes = sizes[0] if sizes and not step.is_size else None
        if bound and not step.indexes and any(part.op == "place" for part in bound.walk()):
            step.indexes = next(iter(scope.count.fields()), None) if scope.count else None
        step.relatives = [other.field for other in steps[:at] if _is_related(step, other)]
        step.twin = _twin(step, steps[:at])
        step.is_pick = _is_pick(step)
        step.is_grid = len(scope.chain) - len(field.group.chain) == 2 and not scope.is_branch
        step.is_a_kind = field.kind is Kind.CHOICE or (step.is_pick and _leads_a_row(field, model))
        string = field.string or field
        if string.pattern and not string.letters and string.length:
            is_short = not string.pattern_counts and lengths(string.pattern)[1] <= _LONGEST_WORD
            step.is_a_word = (
                is_short and not _repeats(string.pattern) and not step_of[string.length].low
            )
        if field.kind is Kind.TEXT and not field.pattern_counts:
            letters = step_of[field.letters] if field.letters else None
            is_free = not letters or (len(letters.rules) == 1 and not letters.is_grid)
            step.may_recur = is_free and not step.checks
        counted = [inner for inner in model.scopes if inner.count and field in inner.count.fields()]
        step.counts_tests = any(inner.is_tests for inner in counted)
        step.counts_edges = any(pair.tail.scope in counted for pair in pairs)
        step.depth = max(
            (
                sum(not link.is_tests and not link.is_branch for link in inner.chain[1:])
                for inner in model.scopes
                if any(link in counted for link in inner.chain)
            ),
            default=1,
        )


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
