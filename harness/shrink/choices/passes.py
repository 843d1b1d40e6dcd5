"""The changes that are tried on a recording, and their order."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from harness.shrink.choices.counts import Guess, Influence, guesses
from harness.shrink.choices.guest import FRACTION, NUMBER, RANK, SEED_SITE
from harness.shrink.choices.recording import Orders, Replay, Script, script_of
from harness.shrink.choices.state import LONG_RECORDING, State
from harness.shrink.reduction import (
    POLISHING_BUDGET,
    SHORTENING_BUDGET,
    Reduction,
    size_of,
    tries_for,
)
from harness.shrink.searches import Outcome, approach, take_chunks

_WIDEST_SPREAD = 1000
_HANGS_WHILE_TRYING = 4
_RARE_SITE_USES = 3
_PROBES_PER_SITE = 2
_MOST_UNUSED_ELEMENTS = 1000


def shrink_choices(replay: Replay, reduction: Reduction) -> bool:
    """False if no failing recording was found."""
    state = State(replay, reduction)
    with reduction.within(SHORTENING_BUDGET):
        _shrink(state)
    with reduction.within(POLISHING_BUDGET):
        _polish(state)
    return bool(state.best.choices)


def _shrink(state: State) -> None:
    dice = random.Random(0)
    state.offer(state.replay(Orders(None)))
    if not 0 < len(state.best.choices) < LONG_RECORDING:
        _try_fresh(state, dice)
    while state.best.choices:
        _shorten(state)
        if not _try_fresh(state, dice):
            return


def _polish(state: State) -> None:
    before = None
    while state.best.output != before:
        before = state.best.output
        _lower_equal_values(state)
        _lower_each(state, len(state.best.choices), exactly=True)
        if state.best.output != before:
            _delete_elements(state)


def _shorten(state: State) -> None:
    """A dearer pass runs only when the cheaper ones have stopped making the input shorter."""
    lower_rare = partial(_lower_each, most_uses=_RARE_SITE_USES, exactly=False)
    passes = (_unshuffle, _delete_elements, lower_rare, _delete_spans, _flatten)
    position = 0
    while position < len(passes):
        tokens, length = size_of(state.best.output)
        passes[position](state)
        now_tokens, now_length = size_of(state.best.output)
        shorter = now_tokens < tokens or now_length < 0.9 * length
        position = 0 if shorter else position + 1


def _uses(state: State, site: int) -> list[int]:
    return state.best.sites.get(site, [])


def _set(state: State, site: int, uses: Sequence[int], value: int) -> Outcome:
    """Choices are addressed by site and use, which stay the same when others come and go."""
    indices = _uses(state, site)
    return state.attempt(state.best.changed({indices[u]: value for u in uses if u < len(indices)}))


def _unshuffle(state: State) -> None:
    """A shuffle that only disguises the case would scramble it anew with each deletion."""
    for site in list(state.best.sites):
        if (indices := _uses(state, site)) and state.best.choices[indices[0]].kind == RANK:
            _set(state, site, range(len(indices)), 0)


def _delete_elements(state: State) -> None:
    """Lower each count, deleting the elements that it counts wherever they stand."""
    for site in [site for site in state.best.sites if site != SEED_SITE]:
        use = misses = 0
        while use < len(_uses(state, site)) and misses < _PROBES_PER_SITE:
            index = _uses(state, site)[use]
            choice = state.best.choices[index]
            plausible = choice.value <= max(_MOST_UNUSED_ELEMENTS, len(state.best.choices))
            if choice.kind != NUMBER or not plausible:
                break
            if choice.value > max(0, choice.low):
                misses += not _delete_counted(state, site, use)
            use += 1


def _delete_counted(state: State, site: int, use: int) -> bool:
    """False if the choice counts nothing, which a replay with one less shows."""
    index = _uses(state, site)[use]
    lowered = state.best.changed({index: state.best.choices[index].value - 1})
    if (probe := state.replay(state.orders(lowered))) is None:
        return False
    influence = Influence.between(state.best, probe)
    known = guesses(state.best, index, influence)

    def current(way: int) -> Guess | None:
        nonlocal known
        if known and known[0].recording is not state.best:
            indices = _uses(state, site)
            known = guesses(state.best, indices[use], influence) if use < len(indices) else []
        return known[way] if way < len(known) else None

    def count(way: int) -> int:
        return elements.count if (elements := current(way)) else 0

    def take(way: int, start: int, stop: int) -> Outcome:
        return state.attempt(elements.without(start, stop)) if (elements := current(way)) else None

    ways = len(known)
    for way in range(ways):
        take_chunks(partial(count, way), partial(take, way))
    return ways > 0


def _delete_spans(state: State) -> None:
    """Cut from one use of a site to a later one: rejected rounds, or branches of a recursion.

    If the loop's length stays, the rest moves to the front, where a lower length can keep it.
    """

    def count(site: int) -> int:
        return max(0, len(_uses(state, site)) - 1)

    def take(site: int, start: int, stop: int) -> Outcome:
        choices, indices = state.best.choices, _uses(state, site)
        first, last = indices[start], indices[stop]
        padding = [choice.at(choice.simplest) for choice in choices[first:last]]
        return state.attempt(script_of([*choices[:first], *choices[last:], *padding]))

    for site in list(state.best.sites):
        take_chunks(partial(count, site), partial(take, site))


def _flatten(state: State) -> None:
    """Set whole stretches of one site's choices to their simplest, and coins to either side."""

    def count(site: int) -> int:
        return len(_uses(state, site))

    def take(site: int, value: int, start: int, stop: int) -> Outcome:
        return _set(state, site, range(start, stop), value)

    for site in list(state.best.sites):
        if indices := _uses(state, site):
            first = state.best.choices[indices[0]]
            for value in (0, first.high) if first.kind == FRACTION else (0,):
                if not take(site, value, 0, count(site)):
                    take_chunks(partial(count, site), partial(take, site, value))


def _lower_each(state: State, most_uses: int, exactly: bool) -> None:
    for site in list(state.best.sites):
        use = 0
        while use < len(indices := _uses(state, site)) <= most_uses:
            choice = state.best.choices[indices[use]]
            move = partial(_set, state, site, [use])
            if choice.value >= 0 or not move(-choice.value):
                approach(choice.value, choice.simplest, move, exactly and choice.kind != FRACTION)
            use += 1


def _lower_equal_values(state: State) -> None:
    """A label, or a duplicate that matters, can only change everywhere at once."""
    groups = defaultdict(list)
    recording = state.best
    for index, choice in enumerate(recording.choices):
        if choice.kind == NUMBER and choice.distance:
            groups[choice.value].append(index)

    def move(indices: list[int], value: int) -> Outcome:
        return state.attempt(state.best.changed(dict.fromkeys(indices, value)))

    for value, indices in sorted(groups.items()):
        if len(indices) > 1 and state.best.sites == recording.sites:
            goal = max((recording.choices[index].simplest for index in indices), key=abs)
            approach(value, goal, partial(move, indices))


def _try_fresh(state: State, dice: random.Random) -> bool:
    """Look for a shorter failing case that no deletion leads to. True as soon as one is found."""
    tokens, length = size_of(state.best.output)
    tries = tries_for(state.best.output)
    widest = min(_WIDEST_SPREAD, max(4, len(state.best.choices) or length))
    most_hangs = state.hangs + _HANGS_WHILE_TRYING
    for turn in range(1, tries + 1):
        if state.hangs >= most_hangs:
            break
        spread = round(math.exp(math.log(widest) * dice.random() * turn / tries)) + turn % 3
        script = _nudged(state, dice) if turn % 2 else {}
        recording = state.replay(state.orders(script, dice.getrandbits(32), spread))
        if recording is None:
            continue
        new_tokens, new_length = size_of(recording.output)
        if (new_tokens < tokens or new_length < 0.75 * length) and state.offer(recording):
            return True
    return False


def _nudged(state: State, dice: random.Random) -> Script:
    """The best script, with some of its sizes lowered and some of its lists left to chance."""
    script = {}
    for site, values in state.best.changed({}).items():
        if len(values) == 1 and values[0] > 0 and dice.random() < 0.9:
            script[site] = [dice.choice([values[0], values[0] - 1, dice.randint(0, values[0])])]
        elif dice.random() < 0.3:
            script[site] = values[dice.randrange(2) :]
    return script
