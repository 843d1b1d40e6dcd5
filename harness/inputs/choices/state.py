"""The state of a shrink through choices: the simplest failing recording so far."""

import marshal

from harness.inputs.choices.recording import MOST_CHOICES, Hung, Orders, Recording, Replay, Script
from harness.inputs.shrinking.reduction import Reduction, size_of
from harness.inputs.shrinking.searches import Attempt

LONG_RECORDING = 3000
"""So many choices make a replay slow enough that a short one is worth looking for first."""

_SPARE_CHOICES = 100
"""How many choices a replay may make beyond its expected number."""
_CHOICES_PER_SPREAD = 40
"""The expected choices for each unit of `spread`, when there is no short recording to go by."""
_CANDIDATES_PER_HANG = 50
"""What a replay that hangs costs of the shrinker's budget."""
_MARSHAL_VERSION = 2
"""A version of `marshal` that writes equal values alike. Unlike `repr`, it takes any integer."""
_BYTES_PER_CHOICE = 100
"""Replaying one choice takes about as long as reading so much input."""


class State:
    """The progress of a shrink that edits a generator's choices."""

    def __init__(self, replay: Replay, reduction: Reduction) -> None:
        self.reduction = reduction
        self.best = Recording([], reduction.best)
        """It has no choices until a recording is found that fails."""
        self.hangs = 0
        self._replay = replay
        self._seen: set[int] = set()

    def replay(self, orders: Orders) -> Recording | None:
        """Replays the generator, and charges the budget. Returns None if the replay fails."""
        self.reduction.spend()
        try:
            recording = self._replay(orders)
        except Hung:
            self.hangs += 1
            self.reduction.spend(_CANDIDATES_PER_HANG)
            return None
        if recording:
            choices_made = len(recording.choices)
        else:
            choices_made = orders.most_choices
        self.reduction.spend(0, _BYTES_PER_CHOICE * choices_made)
        return recording

    def orders(self, script: Script, salt: int = 0, spread: int = 0) -> Orders:
        """Returns orders with room for more choices than the best has, as some will be rejected."""
        room = 2 * len(self.best.choices)
        if spread and not 0 < len(self.best.choices) < LONG_RECORDING:
            room = _CHOICES_PER_SPREAD * spread
        most = max(MOST_CHOICES, len(self.best.choices))
        return Orders(script, min(most, room + _SPARE_CHOICES), salt, spread)

    def attempt(self, script: Script | None) -> Attempt:
        """Replays a script unless it has been tried, and offers its recording."""
        if script is None:
            return None
        fingerprint = hash(marshal.dumps(script, _MARSHAL_VERSION))
        if fingerprint in self._seen:
            return False
        self._seen.add(fingerprint)
        return self.offer(self.replay(self.orders(script)))

    def offer(self, recording: Recording | None) -> Attempt:
        """Makes `recording` the best if it is simpler and fails."""
        if recording is None:
            return None
        if self.best.choices:
            simpler = recording.complexity < self.best.complexity
        else:
            simpler = size_of(recording.output) <= size_of(self.best.output)
        if not simpler:
            return None
        outcome = self.reduction.attempt(recording.output)
        if outcome:
            self.best = recording
        return outcome
