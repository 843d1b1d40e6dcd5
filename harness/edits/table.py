"""The table of all kinds of edit, and `edits_of`, which generates the edits from it.

Rows are tried in the table's order, so the likelier and the plainer fixes come first. The docstring
of `harness.edits` says how to add one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from harness.edits.code import Code
from harness.edits.edit import Change, Edit
from harness.edits.rows import (
    Changes,
    Texts,
    capacity,
    conditions,
    operators,
    statements,
    values,
    wrappers,
)
from harness.edits.syntax import Node

_MOST_TWINS = 6
"""The most copies of one piece of code that `same_edit_everywhere` edits together."""


class Row(NamedTuple):
    """One kind of edit: the function that proposes it, and how it may be used."""

    propose: Callable[[Node, Code], Texts | Changes]
    is_worth_a_build: bool = False
    """Whether an edit that does not fit in a schema is still tried, with a build of its own."""
    keeps_answers: bool = False
    """Whether it never changes a correct output, and so can be trusted on a case with no answer."""
    mutant_weight: float = 0
    """The weight of its edits when mutants of a correct program are sampled. 0 leaves them out."""

    @property
    def name(self) -> str:
        return self.propose.__name__


def same_edit_everywhere(node: Node, code: Code) -> Changes:
    """Applies one edit to every copy of an expression or a statement.

    A mistake is often pasted, or lies in a constant that has no name.
    """
    twins = code.twins.get(node, [])
    if 0 < len(twins) <= _MOST_TWINS:
        for propose in _EDITS_FOR_ALL_COPIES:
            # Each copy gets its own proposal, as one may need parentheses where another does not.
            for texts in zip(*(propose(twin, code) for twin in twins), strict=False):
                yield [Change(t.start, t.end, text) for t, text in zip(twins, texts, strict=True)]


_EDITS_FOR_ALL_COPIES = (
    statements.deleted,
    operators.near_operator,
    values.larger_infinity,
    values.off_by_one,
    values.other_word,
    values.other_number,
    operators.sibling_function,
    operators.other_operator,
    wrappers.remainder,
)

TABLE = (
    Row(capacity.python_setting, is_worth_a_build=True, keeps_answers=True),
    Row(capacity.memoized, is_worth_a_build=True, keeps_answers=True),
    Row(capacity.larger_size, is_worth_a_build=True, keeps_answers=True),
    Row(statements.deleted_output),
    Row(capacity.wider_infinity, is_worth_a_build=True),
    Row(values.larger_infinity, is_worth_a_build=True),
    Row(capacity.wider_type, is_worth_a_build=True, keeps_answers=True),
    Row(capacity.all_wider, is_worth_a_build=True, keeps_answers=True),
    Row(wrappers.widened, keeps_answers=True),
    Row(wrappers.converted),
    Row(operators.near_operator, mutant_weight=4),
    Row(statements.deleted, mutant_weight=4),
    Row(values.off_by_one, mutant_weight=2),
    Row(values.other_word),
    Row(operators.sibling_function, mutant_weight=4),
    Row(wrappers.remainder),
    Row(wrappers.running_extreme),
    Row(wrappers.equal_contents),
    Row(statements.other_jump, mutant_weight=2),
    Row(statements.result_used),
    Row(operators.one_part_kept, mutant_weight=3),
    Row(operators.other_operator, mutant_weight=0.5),
    Row(values.other_variable, mutant_weight=0.3),
    Row(operators.other_member),
    Row(wrappers.other_arguments),
    Row(wrappers.rearranged_sequence),
    Row(values.other_number, mutant_weight=0.5),
    Row(values.operand_off_by_one, mutant_weight=0.5),
    Row(operators.parts_swapped),
    Row(conditions.negated),
    Row(statements.added_jump),
    Row(statements.neighbours_swapped),
    Row(statements.reindented, is_worth_a_build=True),
    Row(statements.other_keyword, is_worth_a_build=True),
    Row(wrappers.wrapped_number),
    Row(operators.regrouped),
    Row(operators.rounded_up, mutant_weight=2),
    Row(same_edit_everywhere),
    Row(conditions.never_or_always, mutant_weight=4),
    Row(values.variable_for_number),
    Row(values.small_literal_for_answer),
    Row(values.number_for_variable),
    Row(values.off_by_two),
    Row(wrappers.scaled),
    Row(values.variables_swapped),
    Row(values.other_expression),
    Row(statements.copied_statement),
    Row(statements.added_statement),
    Row(wrappers.clamped),
    Row(conditions.special_case),
    Row(conditions.richer_condition),
    Row(wrappers.further_term),
    Row(conditions.guarded_statement),
)


def edits_of(code: Code, rows: Iterable[Row], nodes: Sequence[Node]) -> Iterator[Edit]:
    """Lazily yields the rows' edits of these nodes, skipping any that repeats an earlier source.

    Within a row, each node's first proposal comes before any node's second.
    """
    sources_seen = {hash(code.text)}
    for row in rows:
        rounds = zip_longest(*(_edits_at(node, code, row) for node in nodes))
        for edit in filter(None, chain.from_iterable(rounds)):
            source_hash = hash(edit.applied_to(code.text))
            if source_hash not in sources_seen:
                sources_seen.add(source_hash)
                yield edit


def _edits_at(node: Node, code: Code, row: Row) -> Iterator[Edit]:
    if node.is_broken and node is not code.root:
        return  # It may lack the parts that a row counts on.
    for proposal in row.propose(node, code):
        if isinstance(proposal, str):
            yield Edit(row.name, (Change(node.start, node.end, proposal),))
        else:
            yield Edit(row.name, tuple(sorted(proposal)))
