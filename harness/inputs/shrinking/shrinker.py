"""The shrinker's loop and its passes, written once for every view of an input."""

import random
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from harness.inputs.shrinking import least
from harness.inputs.shrinking.reduction import LEAST_BUDGET, POLISHING_BUDGET, SHORTENING_BUDGET
from harness.inputs.shrinking.searches import Attempt, approach, take_chunks
from harness.inputs.view import Items, Number, View


def shrink(view: View) -> None:
    """Make the input as short as it will get, and then lower its numbers."""
    with view.reduction.within(SHORTENING_BUDGET):
        dice = random.Random(0)
        view.start(dice)
        _shorten(view)
        while view.find_shorter(dice):
            _shorten(view)
    with view.reduction.within(POLISHING_BUDGET):
        _polish(view)
    with view.reduction.within(LEAST_BUDGET):
        _leap(view)


def delete(lists: Iterable[Items]) -> None:
    """Delete ever smaller ranges of each list."""
    for items in lists:
        take_chunks(*items)


def flatten(columns: Iterable[Items]) -> None:
    """Give one simple value to all of each column, or else to ranges of it."""
    for column in columns:
        if not column.edit(0, column.length()):
            take_chunks(*column)


def lower(numbers: Iterable[Number]) -> None:
    """Move each number as near to its simplest value as it will go."""
    for number in numbers:
        approach(number.value, number.simplest, number.set, number.exact)


def _shorten(view: View) -> None:
    """A dearer pass runs only when the cheaper ones have stopped making the input shorter."""
    while any(shortens() for shortens in view.shortening_passes()):
        pass


def _polish(view: View) -> None:
    before = None
    while view.reduction.best != before:
        before = view.reduction.best
        view.simplify_letters()
        lower(view.numbers())
        if view.reduction.best != before:
            delete(view.lists())


def _leap(view: View) -> None:
    """Look for failures below values that pass, where bisection does not."""
    reduction = view.reduction

    def move(number: Number, value: int) -> Attempt:
        # Cutting a long list takes a while, however little is left of it.
        reduction.spend(candidates=0, bytes=len(reduction.best))
        return number.set(value)

    for search in least.SEARCHES:
        before = reduction.best
        for number in chain(_lengths(view), view.numbers()):
            if number.exact:
                search(number.value, number.simplest, partial(move, number))
        if reduction.best != before:
            delete(view.lists())


def _lengths(view: View) -> Iterator[Number]:
    """Each list's length, which is lowered by cutting off its end."""

    def keep(items: Items, length: int) -> Attempt:
        if length < items.length():
            return items.edit(length, items.length())
        return None

    for items in view.lists():
        yield Number(items.length(), 1, partial(keep, items))
