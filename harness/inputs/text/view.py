"""The shrinker's `View` of an input that is known only as text."""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from harness.inputs.dice import Dice
from harness.inputs.mutation.values import changed_values
from harness.inputs.shrinking import shrinker
from harness.inputs.shrinking.reduction import Reduction, tries_for
from harness.inputs.shrinking.searches import Attempt
from harness.inputs.text.borders import tests_by_trial
from harness.inputs.text.cuts import Layout, Rows
from harness.inputs.text.document import Place
from harness.inputs.text.layouts import Counter, Guess, uncounted
from harness.inputs.text.outline import Outline
from harness.inputs.text.state import SMALL_BYTES, State, shorter
from harness.inputs.text.structure import TextStructure
from harness.inputs.text.values import columns, lower_letters, numbers
from harness.inputs.view import Items, Number, Pass

_Guesses = Callable[[Outline], Iterator[Guess]]

_MOST_COUNTERS = 200
"""A pass stops looking for further counts once it has tried so many."""
_MOST_UNCOUNTED_LINES = 20
"""How many lines, from the top, are tried as lists that have no count."""
_SINGLE_PROBES = 5
"""About how many deletions of one element test a guess on a small text."""
_DRAWS_PER_TRY = 3
"""The mutants to draw for each try. Most mutants of a tiny text are invalid, or are repeats."""


class TextView:
    """An input's lists and numbers, guessed from its text. A validator must vouch for each edit."""

    def __init__(self, reduction: Reduction) -> None:
        self.reduction = reduction
        self._state = State(reduction)

    def start(self, dice: random.Random) -> None:
        pass

    def shortening_passes(self) -> Sequence[Pass]:
        delete_counted = partial(self._delete, _counted_lists)
        delete_uncounted = partial(self._delete, _uncounted_lists)
        return self._drop_tests, delete_counted, delete_uncounted, self._flatten

    def lists(self) -> Iterator[Items]:
        return _counted_lists(self._state)

    def simplify_letters(self) -> None:
        if self._is_small:
            lower_letters(self._state)

    def numbers(self) -> Iterator[Number]:
        if self._is_small:
            return numbers(self._state)
        return iter(())

    def find_shorter(self, dice: random.Random) -> bool:
        """Mutates shorter texts on which the submission was right, in search of a failure."""
        state, best = self._state, self.reduction.best
        mutation_dice = Dice(dice.getrandbits(64))
        if not state.near_misses:
            return False
        for _ in range(_DRAWS_PER_TRY * tries_for(best)):
            structure = TextStructure(mutation_dice.choice(state.near_misses))
            mutant = structure.edited(changed_values(structure, mutation_dice))
            if shorter(mutant, best) and state.attempt(mutant):
                return True
        return False

    @property
    def _is_small(self) -> bool:
        return len(self.reduction.best) <= SMALL_BYTES

    def _delete(self, lists: Callable[[State], Iterator[Items]]) -> bool:
        before = self.reduction.best
        shrinker.delete(lists(self._state))
        return self.reduction.best != before

    def _drop_tests(self) -> bool:
        """Deletes whole tests. It comes first, as any other edit would be made in each test."""
        state, before = self._state, self.reduction.best
        shrinker.delete(_guessed_lists(state, _tests))
        if self.reduction.best == before:
            shrinker.delete(tests_by_trial(state))
        return self.reduction.best != before

    def _flatten(self) -> bool:
        """Makes values plain, which often lets more be deleted, and then deletes again."""
        before = self.reduction.best
        if self._is_small:
            shrinker.flatten(columns(self._state))
            shrinker.delete(self.lists())
        return shorter(self.reduction.best, before)


def _tests(outline: Outline) -> Iterator[Guess]:
    for counter, borders in ((Place(0, 0), outline.tests), (None, outline.uncounted_tests)):
        if borders:
            count = len(borders) - 1
            yield counter, Layout(outline.document, counter, count, [Rows(borders, count)])


def _counted_lists(state: State) -> Iterator[Items]:
    def guesses(place: Place, outline: Outline) -> Iterator[Guess]:
        if (outline.document.number(place) or 0) > 0:
            yield from Counter(outline, place).guesses()

    line = counters = 0
    while line < len(state.document.lines) and counters < _MOST_COUNTERS:
        for place in state.outline.counters(line):
            yield from _guessed_lists(state, partial(guesses, place))
            counters += 1
        line += 1


def _uncounted_lists(state: State) -> Iterator[Items]:
    for line in (None, *range(_MOST_UNCOUNTED_LINES)):
        yield from _guessed_lists(state, partial(uncounted, line=line))


def _guessed_lists(state: State, guesses: _Guesses) -> Iterator[Items]:
    """Yields the list of each guess once. After a deletion, the guesses are made again."""
    followed_names: set[Hashable] = set()
    outline = None
    while outline is not state.outline:
        outline = state.outline
        for name, layout in guesses(outline):
            if name not in followed_names:
                followed_names.add(name)
                yield from _follow(state, guesses, name, layout)
            if outline is not state.outline:
                break


def _follow(state: State, guesses: _Guesses, name: Hashable, first: Layout) -> Iterator[Items]:
    """Yields the list of one guess, if some trial deletion by it gives a valid input."""
    known: Layout | None = first

    def current() -> Layout | None:
        """Returns the guess of this name for the best text so far, or None if it has none."""
        nonlocal known
        if known and known.document is not state.document:
            known = next(
                (new for new_name, new in guesses(state.outline) if new_name == name), None
            )
        return known

    def count() -> int:
        if layout := current():
            return layout.count
        return 0

    def take(start: int, stop: int) -> Attempt:
        if layout := current():
            return state.attempt(layout.without(start, stop))
        return None

    if any(take(*probe) is not None for probe in _probes(first)):
        # Halving first keeps the work on a huge text in proportion to its size.
        while count() > 1 and (take(count() // 2, count()) or take(0, count() // 2)):
            pass
        yield Items(count, take)


def _probes(layout: Layout) -> Iterator[tuple[int, int]]:
    """Yields a few ranges to delete, of which one gives a valid input if the guess is right."""
    count = layout.count
    yield count // 2, count
    yield count - 1, count
    if len(layout.document.text) <= SMALL_BYTES:
        yield from ((at, at + 1) for at in range(0, count, 1 + count // _SINGLE_PROBES))
        yield max(0, count - 2), count
