"""The changes that are tried on a text, and their order."""

import random
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from harness.shrink.reduction import POLISHING_BUDGET, SHORTENING_BUDGET, Reduction, tries_for
from harness.shrink.searches import Outcome, take_chunks
from harness.shrink.text.cuts import Layout
from harness.shrink.text.document import Place
from harness.shrink.text.layouts import Counter, Guess, uncounted
from harness.shrink.text.outline import Outline
from harness.shrink.text.state import SMALL_BYTES, State, shorter
from harness.shrink.text.values import (
    alphabet_of,
    flatten_numbers,
    lower_letters,
    lower_numbers,
    mutated,
)

_Guesses = Callable[[Outline], Iterator[Guess]]

_MOST_COUNTERS = 200
_MOST_UNCOUNTED_LINES = 20
_SINGLE_PROBES = 5


def shrink_text(reduction: Reduction) -> None:
    state = State(reduction)
    dice = random.Random(0)
    with reduction.within(SHORTENING_BUDGET):
        _shorten(state)
        while _try_mutants(state, dice):
            _shorten(state)
    with reduction.within(POLISHING_BUDGET):
        _polish(state)


def _polish(state: State) -> None:
    before = None
    while state.document.text != before and len(state.document.text) <= SMALL_BYTES:
        before = state.document.text
        lower_letters(state)
        lower_numbers(state)
        if state.document.text != before:
            _delete_counted(state)


def _shorten(state: State) -> None:
    """A dearer pass runs only when the cheaper ones have stopped making the input shorter."""
    before = None
    while before != state.document.text:
        before = state.document.text
        _delete_counted(state)
        if before == state.document.text:
            _delete_uncounted(state)
        if before == state.document.text and len(before) <= SMALL_BYTES:
            flatten_numbers(state)
            _delete_counted(state)
            if not shorter(state.document.text, before):
                return


def _delete_counted(state: State) -> None:
    def guesses(place: Place, outline: Outline) -> Iterator[Guess]:
        if (outline.document.number(place) or 0) > 0:
            yield from Counter(outline, place).guesses()

    line = counters = 0
    while line < len(state.document.lines) and counters < _MOST_COUNTERS:
        for place in state.outline.counters(line):
            _delete(state, partial(guesses, place))
            counters += 1
        line += 1


def _delete_uncounted(state: State) -> None:
    for line in (None, *range(_MOST_UNCOUNTED_LINES)):
        _delete(state, partial(uncounted, line=line))


def _delete(state: State, guesses: _Guesses) -> None:
    """Follow each guess once. After a deletion the rest are made again, for the new text."""
    followed: set[Hashable] = set()
    outline = None
    while outline is not state.outline:
        outline = state.outline
        for name, layout in guesses(outline):
            if name not in followed:
                followed.add(name)
                _follow(state, guesses, name, layout)
            if outline is not state.outline:
                break


def _follow(state: State, guesses: _Guesses, name: Hashable, first: Layout) -> None:
    known: Layout | None = first

    def current() -> Layout | None:
        nonlocal known
        if known and known.document is not state.document:
            known = next((new for called, new in guesses(state.outline) if called == name), None)
        return known

    def count() -> int:
        return layout.count if (layout := current()) else 0

    def take(start: int, stop: int) -> Outcome:
        return state.attempt(layout.without(start, stop)) if (layout := current()) else None

    if any(take(*probe) is not None for probe in _probes(first)):
        # Halving first keeps the work on a huge text in proportion to its size.
        while count() > 1 and (take(count() // 2, count()) or take(0, count() // 2)):
            pass
        take_chunks(count, take)


def _probes(layout: Layout) -> Iterator[tuple[int, int]]:
    """A few deletions, of which one is valid if the guess is right."""
    count = layout.count
    yield count // 2, count
    yield count - 1, count
    if len(layout.document.text) <= SMALL_BYTES:
        yield from ((at, at + 1) for at in range(0, count, 1 + count // _SINGLE_PROBES))
        yield max(0, count - 2), count


def _try_mutants(state: State, dice: random.Random) -> bool:
    """Look for a shorter failing text that no deletion leads to. True as soon as one is found."""
    best = state.document.text
    alphabet = alphabet_of(state.document)
    for _ in range(tries_for(best) if state.near_misses else 0):
        mutant = mutated(dice.choice(state.near_misses), alphabet, dice)
        if shorter(mutant, best) and state.attempt(mutant):
            return True
    return False
