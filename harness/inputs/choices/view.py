"""The shrinker's `View` of an input, as the choices that its generator made."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from harness.inputs.choices.counts import Guess, guesses, influence_of
from harness.inputs.choices.guest import FRACTION, NUMBER, RANK, SEED_SITE
from harness.inputs.choices.recording import (
    MOST_CHOICES,
    MOST_RESIZED_CHOICES,
    Orders,
    Replay,
    Script,
    script_of,
)
from harness.inputs.choices.state import LONG_RECORDING, State
from harness.inputs.shrinking import shrinker
from harness.inputs.shrinking.reduction import Reduction, size_of, tries_for
from harness.inputs.shrinking.searches import Attempt
from harness.inputs.view import Items, Number, Pass

_WIDEST_SPREAD = 1000
"""The greatest distance from their simplest values at which fresh choices are drawn."""
_HANGS_WHILE_TRYING = 4
"""The search for a fresh case gives up after so many replays have hung."""
_RARE_SITE_USES = 3
"""A site that is used at most so often may be a size, so it is lowered while shortening."""
_PROBES_PER_SITE = 2
"""A site is taken to count nothing after so many of its choices have shown no list."""
_MOST_UNUSED_ELEMENTS = 1000
"""A choice above both this and the number of choices is taken not to be a count."""
_TOKENS_IN_A_LONG_TEST = 20
"""Tests are dropped first only if they have at least so many tokens on average."""
_LONGEST_COUNT = 10
"""How many bytes of the first line are read as a number of tests."""
_PASS_PROGRESS_RATIO = 0.9
"""A pass that removes no token has made progress if it leaves less than this share of the bytes."""
_FRESH_CASE_RATIO = 0.75
"""A fresh case without fewer tokens is run only if it has less than this share of the bytes."""


class ChoicesView:
    """An input's lists and numbers, as the random choices of the generator that made it."""

    def __init__(self, replay: Replay, reduction: Reduction) -> None:
        self.reduction = reduction
        self._state = State(replay, reduction)

    @property
    def has_recording(self) -> bool:
        """Whether choices have been found that make a failing input."""
        return bool(self._state.best.choices)

    def start(self, dice: random.Random) -> None:
        """Records the choices, and drops the tests that pass, or else looks for a short case."""
        state = self._state
        test_count = _count_of_long_tests(self.reduction.best)
        # Dropping tests is worth a slow replay, since each success halves the next one's work.
        most_choices = MOST_RESIZED_CHOICES if test_count else MOST_CHOICES
        state.offer(state.replay(Orders(None, most_choices)))
        if test_count:
            shrinker.delete(_tests(state, test_count))
        if not 0 < len(state.best.choices) < LONG_RECORDING:
            _try_fresh(state, dice)

    def shortening_passes(self) -> Sequence[Pass]:
        state = self._state
        steps: tuple[Callable[[], None], ...] = (
            lambda: _unshuffle(state),
            lambda: shrinker.delete(self.lists()),
            lambda: shrinker.lower(_single_numbers(state, _RARE_SITE_USES, exactly=False)),
            lambda: shrinker.delete(_spans(state)),
            lambda: shrinker.flatten(_columns(state)),
        )
        return [partial(self._shortens, step) for step in steps]

    def lists(self) -> Iterator[Items]:
        return _counted_lists(self._state)

    def simplify_letters(self) -> None:
        """Does nothing, as a letter is a choice like any other."""

    def numbers(self) -> Iterator[Number]:
        yield from _equal_numbers(self._state)
        yield from _single_numbers(self._state, len(self._state.best.choices), exactly=True)

    def find_shorter(self, dice: random.Random) -> bool:
        return self.has_recording and _try_fresh(self._state, dice)

    def _shortens(self, step: Callable[[], None]) -> bool:
        """Runs a pass. Returns whether it removed a token, or a tenth of the bytes."""
        tokens, length = size_of(self.reduction.best)
        step()
        now_tokens, now_length = size_of(self.reduction.best)
        return now_tokens < tokens or now_length < _PASS_PROGRESS_RATIO * length


def _count_of_long_tests(input: bytes) -> int:
    """Returns the number on the first line if it seems to count long tests, or else 0."""
    first_line = input[:_LONGEST_COUNT].partition(b"\n")[0]
    if not first_line.isdigit():
        return 0
    count = int(first_line)
    if 2 <= count <= size_of(input)[0] // _TOKENS_IN_A_LONG_TEST:
        return count
    return 0


def _tests(state: State, count: int) -> list[Items]:
    """Returns the lists that are counted by the first site that chose `count` and nothing else."""
    for site, indices in state.best.sites.items():
        if site != SEED_SITE and [state.best.choices[index].value for index in indices] == [count]:
            return _counted_by(state, site, 0)
    return []


def _uses(state: State, site: int) -> list[int]:
    """Returns the indices of a site's choices in the best recording."""
    return state.best.sites.get(site, [])


def _set(state: State, site: int, uses: Sequence[int], value: int) -> Attempt:
    """Tries a value for some uses of a site: use 0 is its first choice, use 1 its second.

    Unlike indices into the recording, these stay valid when other sites' choices are deleted.
    """
    indices = _uses(state, site)
    return state.attempt(state.best.changed({indices[u]: value for u in uses if u < len(indices)}))


def _unshuffle(state: State) -> None:
    """Tries undoing each shuffle, which would scramble the case anew with each deletion."""
    for site in list(state.best.sites):
        indices = _uses(state, site)
        if indices and state.best.choices[indices[0]].kind == RANK:
            _set(state, site, range(len(indices)), 0)


def _counted_lists(state: State) -> Iterator[Items]:
    """Yields the lists of elements that choices seem to count, wherever those stand."""
    for site in [site for site in state.best.sites if site != SEED_SITE]:
        use = misses = 0
        while use < len(_uses(state, site)) and misses < _PROBES_PER_SITE:
            index = _uses(state, site)[use]
            choice = state.best.choices[index]
            plausible = choice.value <= max(_MOST_UNUSED_ELEMENTS, len(state.best.choices))
            if choice.kind != NUMBER or not plausible:
                break
            if choice.value > max(0, choice.low):
                lists = _counted_by(state, site, use)
                if not lists:
                    misses += 1
                yield from lists
            use += 1


def _counted_by(state: State, site: int, use: int) -> list[Items]:
    """Returns the lists that a choice may count, as a replay with it one lower shows."""
    index = _uses(state, site)[use]
    influence = influence_of(state.best, index, lambda script: state.replay(state.orders(script)))
    if influence is None:
        return []
    known = guesses(state.best, index, influence)

    def current(guess_number: int) -> Guess | None:
        """Returns one of the guesses, made again if the best recording has changed."""
        nonlocal known
        if known and known[0].recording is not state.best:
            indices = _uses(state, site)
            if use < len(indices):
                known = guesses(state.best, indices[use], influence)
            else:
                known = []
        if guess_number < len(known):
            return known[guess_number]
        return None

    def count(guess_number: int) -> int:
        if elements := current(guess_number):
            return elements.count
        return 0

    def take(guess_number: int, start: int, stop: int) -> Attempt:
        if elements := current(guess_number):
            return state.attempt(elements.without(start, stop))
        return None

    return [
        Items(partial(count, guess_number), partial(take, guess_number))
        for guess_number in range(len(known))
    ]


def _spans(state: State) -> Iterator[Items]:
    """Yields, for each site, the stretches of choices from one of its uses to the next.

    This deletes what no count controls: rejected rounds of a loop, or branches of a recursion. If
    the loop still runs as often, its later rounds move to the front and simplest values fill the
    end, which lowering its count can then cut off.
    """

    def count(site: int) -> int:
        return max(0, len(_uses(state, site)) - 1)

    def take(site: int, start: int, stop: int) -> Attempt:
        choices, indices = state.best.choices, _uses(state, site)
        first, last = indices[start], indices[stop]
        padding = [choice.at(choice.simplest) for choice in choices[first:last]]
        return state.attempt(script_of([*choices[:first], *choices[last:], *padding]))

    for site in list(state.best.sites):
        yield Items(partial(count, site), partial(take, site))


def _columns(state: State) -> Iterator[Items]:
    """Yields each site's choices, to be set to their simplest value.

    Fractions are also set to their greatest, so that a coin flip is tried both ways.
    """

    def count(site: int) -> int:
        return len(_uses(state, site))

    def take(site: int, value: int, start: int, stop: int) -> Attempt:
        return _set(state, site, range(start, stop), value)

    for site in list(state.best.sites):
        if indices := _uses(state, site):
            first = state.best.choices[indices[0]]
            values = [0]
            if first.kind == FRACTION:
                values.append(first.high)
            for value in values:
                yield Items(partial(count, site), partial(take, site, value))


def _single_numbers(state: State, most_uses: int, exactly: bool) -> Iterator[Number]:
    """Yields each choice of the sites that have at most `most_uses`.

    A negative choice is first tried with the opposite sign, and is skipped if that succeeds.
    """
    for site in list(state.best.sites):
        use = 0
        while use < len(indices := _uses(state, site)) <= most_uses:
            choice = state.best.choices[indices[use]]
            move = partial(_set, state, site, [use])
            if choice.value >= 0 or not move(-choice.value):
                exact = exactly and choice.kind != FRACTION
                yield Number(choice.value, choice.simplest, move, exact)
            use += 1


def _equal_numbers(state: State) -> Iterator[Number]:
    """Yields groups of equal choices, as a label or a needed duplicate must change everywhere."""
    groups = defaultdict(list)
    recording = state.best
    for index, choice in enumerate(recording.choices):
        if choice.kind == NUMBER and choice.distance:
            groups[choice.value].append(index)

    def move(indices: list[int], value: int) -> Attempt:
        return state.attempt(state.best.changed(dict.fromkeys(indices, value)))

    for value, indices in sorted(groups.items()):
        if len(indices) > 1 and state.best.sites == recording.sites:
            goal = max((recording.choices[index].simplest for index in indices), key=abs)
            yield Number(value, goal, partial(move, indices))


def _try_fresh(state: State, dice: random.Random) -> bool:
    """Looks at random for a shorter failing case. Returns True as soon as it finds one."""
    tokens, length = size_of(state.best.output)
    tries = tries_for(state.best.output)
    widest = min(_WIDEST_SPREAD, max(4, len(state.best.choices) or length))
    most_hangs = state.hangs + _HANGS_WHILE_TRYING
    for turn in range(1, tries + 1):
        if state.hangs >= most_hangs:
            break
        # The spread is drawn on a log scale, up to a limit that grows with each turn.
        spread = round(math.exp(math.log(widest) * dice.random() * turn / tries))
        spread += turn % 3  # So it varies even in the first turns, where the above is 1.
        # Even turns draw a whole new case, and odd turns vary the best one.
        script: Script = {}
        if turn % 2 == 1:
            script = _nudged(state, dice)
        recording = state.replay(state.orders(script, dice.getrandbits(32), spread))
        if recording is None:
            continue
        new_tokens, new_length = size_of(recording.output)
        is_shorter = new_tokens < tokens or new_length < _FRESH_CASE_RATIO * length
        if is_shorter and state.offer(recording):
            return True
    return False


def _nudged(state: State, dice: random.Random) -> Script:
    """Returns the best script, with some sizes lowered and some lists left to chance."""
    script = {}
    for site, values in state.best.changed({}).items():
        may_be_a_size = len(values) == 1 and values[0] > 0
        if may_be_a_size and dice.random() < 0.9:
            script[site] = [dice.choice([values[0], values[0] - 1, dice.randint(0, values[0])])]
        elif dice.random() < 0.3:
            script[site] = values[dice.randrange(2) :]  # With or without its first value.
    return script
