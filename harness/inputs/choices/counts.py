"""Finds the choices that count elements, and deletes elements from the middle of their lists.

Lowering a count only cuts off the end of its list. So the generator is replayed with the count one
lower, to see which sites are then used less often. Those sites' choices are cut into the rounds of
a loop, and each round is assigned to an element. Deleting an element drops its rounds, and
renumbers the choices that name later ones.

A "site" is a call of `random` in the generator's code. Take this generator of a weighted tree:

    n = randint(2, 9)                               # The count. Its elements are the vertices.
    weights = [randint(1, 100) for _ in range(n)]   # A loop site.
    parents = [randrange(v) for v in range(1, n)]   # A loop site, and a label site too.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import NamedTuple

from harness.inputs.choices.guest import NUMBER, RANK
from harness.inputs.choices.recording import Choice, Recording, Script, script_of
from harness.inputs.shrinking.reduction import size_of

Owners = dict[int, tuple[int, ...]]
"""For a choice's index, the elements that it belongs to: two for a cell of an adjacency matrix."""


class Influence(NamedTuple):
    """What changed when a choice was lowered by one."""

    loop_sites: frozenset[int]
    """The sites that were used less often, and so are in a loop that the choice counts."""
    label_sites: frozenset[int]
    """The sites whose values seem to be the numbers of elements, as an edge's ends are.

    Their upper bound follows the choice, as in `randint(1, n)`, or varies with the round of such a
    loop, as in `randrange(v)`. Their values must be renumbered when an element is deleted.
    """
    shortens_output: bool
    """Whether the output lost a token."""

    @classmethod
    def between(cls, before: Recording, after: Recording) -> "Influence":
        """Compares the recording of a higher value, `before`, with that of a lower one."""
        loop_sites, label_sites = set(), set()
        for site, indices in before.sites.items():
            highs_before = [before.choices[index].high for index in indices]
            highs_after = [after.choices[index].high for index in after.sites.get(site, ())]
            if len(highs_after) < len(highs_before):
                loop_sites.add(site)
            range_shrinks = any(
                new < old for old, new in zip(highs_before, highs_after, strict=False)
            )
            range_follows_round = site in loop_sites and len(set(highs_before)) > 1
            if range_shrinks or range_follows_round:
                label_sites.add(site)
        shortens_output = size_of(after.output)[0] < size_of(before.output)[0]
        return cls(frozenset(loop_sites), frozenset(label_sites), shortens_output)


def influence_of(
    recording: Recording, index: int, replay: Callable[[Script], Recording | None]
) -> Influence | None:
    """Returns what a choice controls, by a replay with it one lower, or None if that fails.

    A choice that is at its least is made one higher instead.
    """
    choice = recording.choices[index]
    if choice.value > choice.low:
        lower = replay(recording.changed({index: choice.value - 1}))
        if not lower:
            return None
        return Influence.between(recording, lower)
    higher = replay(recording.changed({index: choice.value + 1}))
    if not higher:
        return None
    return Influence.between(higher, recording)


@dataclass(frozen=True)
class Elements:
    """One guess at the things that the choice at `index` counts."""

    recording: Recording
    index: int
    count: int
    owners: Owners
    labels: frozenset[int]
    """The indices of the choices whose values name elements."""

    def without(self, start: int, stop: int) -> Script | None:
        """Returns the script without these elements, or None if the count may not be so low."""
        choices = self.recording.choices
        count_choice = choices[self.index]
        if count_choice.value - (stop - start) < count_choice.low:
            return None
        gone = range(start, stop)
        values = {self.index: count_choice.value - len(gone), **self._relabelled(gone)}
        kept = []
        for index, choice in enumerate(choices):
            if any(element in gone for element in self.owners.get(index, ())):
                continue
            if index in values:
                choice = choice.at(values[index])
            kept.append(choice)
        return script_of(kept)

    def _relabelled(self, gone: range) -> dict[int, int]:
        """Returns each label's new value, by the index of its choice.

        Later elements are renumbered, and a deleted parent's children go to its own parent.
        """
        labels = {index: self.recording.choices[index] for index in self.labels}
        zero_based_sites = {choice.site for choice in labels.values() if choice.low == 0}
        element_of = {}  # The element that each label names, counted from 0.
        for index, choice in labels.items():
            first = 0 if choice.site in zero_based_sites else 1
            element_of[index] = choice.value - first
        # A label that names an earlier element than its own is taken to be a parent in a tree.
        parents = {
            (labels[index].site, owner): element
            for index, element in element_of.items()
            for owner in self.owners.get(index, ())
            if element < owner
        }

        values = {}
        for index, element in element_of.items():
            site = labels[index].site
            while element in gone and element > 0:
                element = parents.get((site, element), gone.start - 1)
            if element >= gone.stop:
                new_element = element - len(gone)
            else:
                new_element = element
            values[index] = labels[index].value - element_of[index] + new_element
        return values


@dataclass(frozen=True)
class Prefix:
    """The choice at `index` says how much of a shuffled list is used: `shuffle(x); x[:count]`."""

    recording: Recording
    index: int
    count: int
    ranks: Sequence[int]
    """The indices of the shuffle's choices."""

    def without(self, start: int, stop: int) -> Script | None:
        """Returns the script with these items shuffled to the back, and the count lowered."""
        choices = self.recording.choices
        to_the_back = {i: len(self.ranks) for i in self.ranks if start <= choices[i].value < stop}
        return self.recording.changed({self.index: self.count - (stop - start), **to_the_back})


Guess = Elements | Prefix


def guesses(recording: Recording, index: int, influence: Influence) -> Sequence[Guess]:
    """Returns guesses at what the choice at `index` counts."""
    if influence.loop_sites or influence.label_sites:
        return _elements(recording, index, influence)
    if not influence.shortens_output:
        return []
    return _prefixes(recording, index)


def _prefixes(recording: Recording, index: int) -> list[Prefix]:
    """Returns a guess for each of the two nearest shuffles that are long enough.

    A count that shortens the output without changing any loop may be the length of a slice.
    """
    choices, count = recording.choices, recording.choices[index].value
    shuffles = [
        range(at, at + choice.high + 1)
        for at, choice in enumerate(choices)
        if choice.kind == RANK and choice.place == 0 and choice.high + 1 >= count
    ]
    shuffles.sort(key=lambda ranks: min(abs(index - ranks.start), abs(index - ranks.stop)))
    return [Prefix(recording, index, count, ranks) for ranks in shuffles[:2]]


def _elements(recording: Recording, index: int, influence: Influence) -> list[Elements]:
    """Returns guesses that assign the rounds of the loops after a count to its elements."""
    choices = recording.choices
    count_choice = choices[index]
    # The elements end where the count's site is used again, as at the start of the next test.
    later_uses = (i for i in recording.sites[count_choice.site] if i > index + 1)
    scope = range(index + 1, next(later_uses, len(choices)))
    loops = list(_loops(choices, scope, influence.loop_sites))
    count = count_choice.value

    arrangements_by_loop = []
    for loop in loops:
        if arrangements := _arrangements(choices, loop, count):
            arrangements_by_loop.append(arrangements)
    if loops and not arrangements_by_loop:
        # No loop has as many rounds as the count implies: the generator may have rejected some, or
        # the count is only a part of the length. So take the longest loop's rounds as the elements.
        rounds = max((_rounds(choices, loop, whole_calls=True) for loop in loops), key=len)
        if len(rounds) < 2:
            rounds = _rounds(choices, max(loops, key=len), whole_calls=False)
        count = len(rounds)
        arrangements_by_loop = [[_owners(rounds, [(element,) for element in range(count)])]]

    labels = frozenset(
        i
        for i in scope
        if choices[i].site in influence.label_sites
        and choices[i].kind == NUMBER
        and 0 <= choices[i].low <= choices[i].high <= count + 1
    )
    # Combining the loops' arrangements in every way would multiply the guesses, so guess k takes
    # the k-th of each loop. It is offered with and without renumbering, as labels are a guess too.
    found = []
    for way in range(max(map(len, arrangements_by_loop), default=1)):
        owners: Owners = {}
        for arrangements in arrangements_by_loop:
            owners.update(arrangements[way % len(arrangements)])
        if labels:
            found.append(Elements(recording, index, count, owners, labels))
        if owners:
            found.append(Elements(recording, index, count, owners, frozenset()))
    return found


def _loops(choices: Sequence[Choice], scope: range, heads: frozenset[int]) -> Iterator[range]:
    """Yields the outermost stretches of choices in which one of the sites `heads` recurs."""
    last = {choices[index].site: index for index in scope}
    start = scope.start
    while start < scope.stop:
        stop = start + 1
        head = choices[start].site
        if head in heads:
            body = {choice.site for choice in choices[start : last[head] + 1]}
            stop = 1 + max(last[site] for site in body)
            yield range(start, stop)
        start = stop


def _rounds(choices: Sequence[Choice], loop: range, whole_calls: bool) -> list[range]:
    """Splits a loop at each use of its first site.

    One call such as `sample` makes several choices. With `whole_calls`, they stay in one round.
    """
    head = choices[loop.start].site
    starts = [i for i in loop if choices[i].site == head and not (whole_calls and choices[i].place)]
    return list(map(range, starts, [*starts[1:], loop.stop]))


def _arrangements(choices: Sequence[Choice], loop: range, count: int) -> list[Owners]:
    """Returns each way to assign a loop's choices to `count` elements, or [] if none fits."""
    for whole_calls in (True, False):
        rounds = _rounds(choices, loop, whole_calls)
        if whole_calls and len(rounds) < 2:
            continue
        if shapes := list(_shapes(len(rounds), count)):
            return [_owners(rounds, shape) for shape in shapes]
    return []


def _shapes(rounds: int, count: int) -> Iterator[Sequence[tuple[int, ...]]]:
    """Yields each way in which `count` elements give so many rounds, as each round's elements.

    A loop may run over the elements, over pairs of them, or over the rows or columns of a matrix.
    """
    elements = range(count)
    if count - 1 <= rounds <= count + 1:
        # One round for each. If one is missing it is the first, as a tree's root has no parent.
        yield [(element,) for element in range(max(0, count - rounds), max(count, rounds))]
        return
    if rounds == count * count:
        yield list(product(elements, repeat=2))
    if rounds == count * (count - 1):
        yield list(permutations(elements, 2))
    if 2 * rounds == count * (count - 1):
        # The upper triangle of a matrix, and then the lower one.
        yield list(combinations(elements, 2))
        yield [(row, column) for row in elements for column in range(row)]
    if count and rounds % count == 0:
        # The elements are the rows of a grid, and then its columns.
        yield [(cell // (rounds // count),) for cell in range(rounds)]
        yield [(cell % count,) for cell in range(rounds)]


def _owners(rounds: Sequence[range], shape: Sequence[tuple[int, ...]]) -> Owners:
    return {
        index: elements
        for indices, elements in zip(rounds, shape, strict=True)
        for index in indices
    }
