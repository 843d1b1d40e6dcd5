"""The shrinker's main loop and its passes, which work on any `View` of an input.

There are three phases, each with its own budget: shorten the input, lower its values by bisection,
and look for the smaller values that bisection missed.
"""

import random
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from harness.inputs.shrinking import least
from harness.inputs.shrinking.reduction import LEAST_BUDGET, POLISHING_BUDGET, SHORTENING_BUDGET
from harness.inputs.shrinking.searches import Attempt, approach, take_chunks
from harness.inputs.view import Items, Number, View


def shrink(view: View) -> None:
    """Makes the input as short as it will get, and then lowers its numbers."""
    with view.reduction.within(SHORTENING_BUDGET):
        dice = random.Random(0)
        view.start(dice)
        _shorten(view)
        while view.find_shorter(dice):
            _shorten(view)
    with view.reduction.within(POLISHING_BUDGET):
        _polish(view)
    with view.reduction.within(LEAST_BUDGET):
        _search_past_bisection(view)


def delete(lists: Iterable[Items]) -> None:
    """Deletes ever smaller ranges of each list."""
    for items in lists:
        take_chunks(*items)


def flatten(columns: Iterable[Items]) -> None:
    """Sets each whole column to one simple value, or failing that, ranges of it."""
    for column in columns:
        if not column.edit(0, column.length()):
            take_chunks(*column)


def lower(numbers: Iterable[Number]) -> None:
    """Moves each number as near to its simplest value as it will go."""
    for number in numbers:
        approach(number.value, number.simplest, number.set, number.exact)


def _shorten(view: View) -> None:
    """Runs the passes, cheapest first, and starts over whenever one makes progress."""
    while any(shortens() for shortens in view.shortening_passes()):
        pass


def _polish(view: View) -> None:
    """Simplifies letters and numbers until nothing changes, retrying deletions after each gain."""
    before = None
    while view.reduction.best != before:
        before = view.reduction.best
        view.simplify_letters()
        lower(view.numbers())
        if view.reduction.best != before:
            delete(view.lists())


def _search_past_bisection(view: View) -> None:
    """Runs the searches of `least.py`, which find failures below values that pass."""
    reduction = view.reduction

    def move(number: Number, value: int) -> Attempt:
        # Charge for the whole input: cutting a long list takes a while, however little is left.
        reduction.spend(candidates=0, bytes=len(reduction.best))
        return number.set(value)

    for search in least.SEARCHES:
        before = reduction.best
        for number in chain(_list_lengths(view), view.numbers()):
            if number.exact:
                search(number.value, number.simplest, partial(move, number))
        if reduction.best != before:
            delete(view.lists())


def _list_lengths(view: View) -> Iterator[Number]:
    """Yields each list's length as a number, which is lowered by cutting off the list's end."""

    def truncate(items: Items, length: int) -> Attempt:
        if length < items.length():
            return items.edit(length, items.length())
        return None

    for items in view.lists():
        yield Number(items.length(), 1, partial(truncate, items))
