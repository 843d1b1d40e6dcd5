"""Constraints on how many values of a list, or letters of a string, are of some kind.

Each value has a worth: what it adds to the left side of `polynomial >= 0`. For `count(a, 2) - 3 >=
0`, a 2 is worth 1 and any other value 0. A repair gives random cells values that are worth more,
until the inequality holds.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Self

from harness.inputs.dice import Dice
from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import (
    compile_expr,
    compile_of_values,
    depends_only_on,
    patterns_of,
)
from harness.inputs.spec.expressions.operators import is_condition
from harness.inputs.spec.expressions.patterns import Pattern, Run, runs_of
from harness.inputs.spec.expressions.polynomials import Poly
from harness.inputs.spec.expressions.terms import apply, folded
from harness.inputs.spec.model import Expr, Field, constant
from harness.inputs.spec.solving.constraints.base import STRINGS, Constraint, Subject
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft
from harness.inputs.spec.table import Column

_RARE = 20
"""A value that a list may have at most so often is left out of the shapes.

A shape would fill the list with it, only for the repair to take nearly all of them out again.
"""
_LARGE_NEED = 20
"""Any greater need is treated as this one, so that the choices for it are worked out once."""

_Options = tuple[int, ...]


class _Count(Constraint):
    """Base class for an inequality to which each value, or each letter, adds its worth."""

    def __init__(self, subject: Subject, inequality: Inequality, counts: dict[Expr, int]) -> None:
        """`counts` has the terms of the inequality that name the field, each with its factor."""
        super().__init__(subject, inequality)
        self._inequality, self._counts = inequality, counts
        self._rest = dict(inequality.poly)
        for count in counts:
            del self._rest[P.monomial(count)]
        self._slack = compile_expr(P.expression(inequality.poly))
        is_a_limit = max(counts.values()) < 0
        self._makes_rare = is_a_limit and subject.intervals.of_poly(self._rest)[1] <= _RARE

    def _enough_rows(self, rows: Poly) -> Inequality:
        """Returns the inequality as it would be if `rows` values all had the greatest worth."""
        best = sum(factor for factor in self._counts.values() if factor > 0)
        return self._inequality._replace(poly=P.add(self._rest, rows, best))

    def _short_lists(self, draft: Draft) -> list[tuple[range, int]]:
        return draft.shortfalls(self.field.scope, self._inequality.scope, self._slack)


def _linear_terms(inequality: Inequality, field: Field) -> dict[Expr, int]:
    """Returns the factor of each atom that names the field, or {} if any of them is not linear."""
    factors = {}
    for term, factor in inequality.poly.items():
        if field in P.fields({term: factor}):
            (atom, power), *others = term
            if power > 1 or others or atom.scope is not inequality.scope:
                return {}
            factors[atom] = factor
    return factors


class _CellChanger:
    """Gives cells values that are worth more, until they have gained enough."""

    def __init__(self, worth: Callable[[int], int], rare: set[int], dice: Dice) -> None:
        self._worth, self._rare, self._dice = cache(worth), rare, dice
        self._choices: dict[tuple[_Options, int, int], list[int]] = {}

    def gain(
        self, need: int, cells: Column, places: list[int], options: Callable[[int], _Options]
    ) -> bool:
        """Changes cells at some of `places` to gain `need`. Returns whether it succeeded."""
        worth, rare = self._worth, self._rare
        # A rare value is there for another rule, such as the one G of a maze, so it goes last.
        first, last = [], []
        for at in places:
            if cells[at] in rare and not worth(cells[at]):
                last.append(at)
            else:
                first.append(at)

        for at in chain(self._in_random_order(first), self._in_random_order(last)):
            old_worth = worth(cells[at])
            if choices := self._best_options(options(at), old_worth, need):
                cells[at] = self._dice.choice(choices)
                need -= worth(cells[at]) - old_worth
                if need <= 0:
                    return True
        return False

    def _in_random_order(self, places: list[int]) -> Iterator[int]:
        """Yields the places, often taking the first or last early, as programs fail at the ends."""
        dice = self._dice
        while places:
            at = dice.between(0, len(places) - 1)
            if dice.random() < 0.5:
                at = dice.choice((0, -1))
            yield places[at]
            places[at] = places[-1]
            places.pop()

    def _best_options(self, options: _Options, old_worth: int, need: int) -> list[int]:
        """Returns the options whose gain over `old_worth` is positive and nearest `need`."""
        need = min(need, _LARGE_NEED)
        key = options, old_worth, need
        if key not in self._choices:
            gains = {value: self._worth(value) - old_worth for value in options}

            def rank(value: int) -> tuple[bool, int]:
                # To gain more than is needed could break the other half of an equation.
                is_needlessly_rare = value in self._rare and self._worth(value) <= 0
                return is_needlessly_rare, abs(gains[value] - need)

            better = [value for value in options if gains[value] > 0]
            top = min(map(rank, better), default=None)
            self._choices[key] = [value for value in better if rank(value) == top]
        return self._choices[key]


class ValueCount(_Count):
    """Meets counts of values: `count(t, 2) >= 1`, `count(a > 0) <= k`, `count(t, 1) = count(t, 2)`.

    The letters of a string with a plain pattern are values too, as in `count(s, "(") = count(s,
    ")")`.
    """

    def __init__(self, subject: Subject, inequality: Inequality, counts: dict[Expr, int]) -> None:
        super().__init__(subject, inequality, counts)
        worth = folded("+", [apply("*", c.args[0], constant(n)) for c, n in counts.items()])
        self._worths = compile_of_values(worth, self.field)
        constants = [int(part.value) for part in worth.walk() if part.op == "constant"]
        near = (value + step for value in constants for step in (0, 1, -1))
        self._candidates = self.step.domain or tuple(dict.fromkeys(near))
        if self._makes_rare:
            self.step.rare.update(
                v for v in self._options(self.step.least, self.step.most) if self._worth(v) < 0
            )

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        field = subject.field

        def is_a_count(atom: Expr) -> bool:
            if atom.op != "sum":
                return False
            return is_condition(atom.args[0]) and depends_only_on(atom.args[0], field)

        for inequality in subject.inequalities:
            counts = _linear_terms(inequality, field)
            if counts and all(map(is_a_count, counts)):
                yield cls(subject, inequality, counts)

    def implies(self) -> Iterator[Inequality]:
        yield self._enough_rows(P.summed(P.number(1), self.field.scope, self._inequality.scope))

    def repair(self, draft: Draft) -> Sequence[int]:
        if not (shortfalls := self._short_lists(draft)):
            return ()
        changer = _CellChanger(self._worth, self.step.rare, draft.dice)
        options = cache(self._options)
        best = sum(factor for factor in self._counts.values() if factor > 0)
        worths = self._worths(draft.column)

        bad: list[int] = []
        for span, need in shortfalls:
            rows = [row for row in span if worths[row] < best]
            is_met = changer.gain(need, draft.column, rows, lambda row: options(*draft.bounds(row)))
            # Without a domain, only a few values were tried.
            if not is_met and self.step.domain:
                bad += span
        return bad

    def _worth(self, value: int) -> int:
        return int(self._worths([value])[0])

    def _options(self, low: int, high: int) -> _Options:
        """Returns the values worth trying within these bounds.

        They are the domain, or else the values at and beside the rule's constants. If those are all
        worth the same, the ends of the range are added.
        """
        options = tuple(value for value in self._candidates if low <= value <= high)
        if self.step.domain or len(set(self._worths(list(options)))) > 1:
            return options
        return (*options, low, min(low + 1, high), high)


class LetterCount(_Count):
    """Meets `count(row, "P") = 1`, where the pattern does not allow each letter in each place."""

    field_kinds = STRINGS

    def __init__(self, subject: Subject, inequality: Inequality, counts: dict[Expr, int]) -> None:
        super().__init__(subject, inequality, counts)
        self._worth_of: dict[int, int] = {}
        for count, factor in counts.items():
            self._worth_of[ord(_counted_letter(count, self.field))] = factor
        if self._makes_rare:
            self.step.rare.update(self._worth_of)

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for inequality in subject.inequalities:
            counts = _linear_terms(inequality, subject.field)
            if counts and all(_counted_letter(count, subject.field) for count in counts):
                yield cls(subject, inequality, counts)

    def implies(self) -> Iterator[Inequality]:
        assert self.field.length
        length = P.poly(self.field.width or self.field.length.ref)
        yield self._enough_rows(P.summed(length, self.field.scope, self._inequality.scope))

    def repair(self, draft: Draft) -> Sequence[int]:
        if not (shortfalls := self._short_lists(draft)):
            return ()
        strings, patterns = draft.column, patterns_of(self.field, draft.table)
        worth_of, best = self._worth_of, max(0, *self._worth_of.values())
        changer = _CellChanger(lambda letter: worth_of.get(letter, 0), self.step.rare, draft.dice)
        for rows, need in shortfalls:
            cells = list(map(ord, "".join(strings[rows.start : rows.stop])))
            options: list[_Options] = []
            for row in rows:
                options += _options_in(strings[row], patterns[row])
            places = [at for at, cell in enumerate(cells) if worth_of.get(cell, 0) < best]
            changer.gain(need, cells, places, options.__getitem__)

            letters = map(chr, cells)
            for row in rows:
                strings[row] = "".join(islice(letters, len(strings[row])))
        return ()


def _counted_letter(atom: Expr, field: Field) -> str:
    """Returns the letter that an atom counts in the field's strings, or "" if it counts none."""
    if atom.op == "sum":
        atom = atom.args[0]
    if atom.op == "letter count" and atom.args[0] == field.ref:
        return str(atom.args[1].value)
    return ""


def _options_in(text: str, pattern: Pattern) -> list[_Options]:
    """Returns, for each place of a string, the code points that the pattern allows there."""
    options: list[_Options] = []
    for run in runs_of(pattern, text) or [Run("", len(text))]:
        options += [tuple(map(ord, run.letters))] * run.length
    return options
