"""Random strings that match a pattern."""

import sys
from collections.abc import Sequence
from functools import lru_cache

from harness.inputs.dice import Dice
from harness.inputs.spec.expressions.patterns import Pattern

ANY_LENGTH = -1
"""The wanted length that leaves a string's length to chance."""
_ENDLESS = sys.maxsize


@lru_cache(maxsize=1024)
def lengths(pattern: Pattern) -> tuple[int, int]:
    """Returns the (min, max) length of the strings that match a pattern."""
    if not pattern.parts:
        length = 1 if pattern.kind == "letters" else 0
        return length, length
    leasts, mosts = zip(*map(lengths, pattern.parts), strict=True)
    if pattern.kind == "repeat":
        if pattern.most is None:
            most = _ENDLESS
        else:
            most = max(0, int(pattern.most))
        return leasts[0] * max(0, int(pattern.least)), mosts[0] * most
    if pattern.kind == "choice":
        return min(leasts), max(mosts)
    return sum(leasts), sum(mosts)


def all_words(pattern: Pattern, most: int) -> list[str]:
    """Returns every string of a pattern such as add|del, or [] if there are more than `most`."""
    if pattern.kind == "repeat":
        return []
    parts = [all_words(part, most) for part in pattern.parts]
    if not all(parts):
        return []
    if pattern.kind == "letters":
        words = list(pattern.letters)
    elif pattern.kind == "choice":
        words = [word for part in parts for word in part]
    else:
        words = [""]
        for part in parts:
            # One word more than `most` is enough to show that there are too many.
            words = [start + end for start in words for end in part][: most + 1]
    if len(words) <= most:
        return list(dict.fromkeys(words))
    return []


class StringSampler:
    """Draws strings of about a wanted length. It keeps to `variety` of the letters in each set.

    A negative length, such as `ANY_LENGTH`, leaves it to chance.
    """

    def __init__(self, dice: Dice, variety: int = _ENDLESS, from_first: bool = True) -> None:
        self._dice = dice
        self._variety = variety
        self._from_first = from_first
        self._favourites: dict[str, str] = {}

    def sample(self, pattern: Pattern, length: int) -> str:
        """Returns a string that matches the pattern, as near to `length` as it finds."""
        dice = self._dice
        if pattern.kind == "letters":
            return dice.choice(self._letters(pattern))
        if pattern.kind == "choice":
            fitting = [p for p in pattern.parts if lengths(p)[0] <= length <= lengths(p)[1]]
            return self.sample(dice.choice(fitting or pattern.parts), length)
        if pattern.kind == "sequence":
            return self._sequence(pattern.parts, length)

        # What is left is a repeat.
        part = pattern.parts[0]
        shortest, longest = lengths(part)
        if not longest:
            return ""
        if pattern.most is None:
            most = _ENDLESS
        else:
            most = int(pattern.most)
        repeats_needed = -(-length // longest)  # Rounded up.
        fewest = max(int(pattern.least), min(most, repeats_needed))
        if length < 0:
            length = longest * min(most, fewest + 1)
        count = dice.log_scale(fewest, max(fewest, min(most, length // max(1, shortest))))
        if part.kind == "letters":
            return "".join(dice.choices(self._letters(part), count))
        if not shortest:
            count = min(count, length)
        return self._sequence([part] * count, length)

    def _sequence(self, parts: Sequence[Pattern], length: int) -> str:
        """Samples the parts in turn, each with a share of `length` that leaves the rest room."""
        if length < 0:
            return "".join(self.sample(part, length) for part in parts)
        ranges = [lengths(part) for part in parts]
        least = sum(low for low, _ in ranges)
        most = sum(high for _, high in ranges)

        pieces = []
        for at, (low, high) in enumerate(ranges):
            part, left = parts[at], len(parts) - at
            # `least` and `most` become the total lengths of the parts after this one.
            least, most = least - low, most - high
            # A draw of up to twice an even share of the spare letters is an even share on average.
            spare = max(0, length - least - low)
            fair = low + 2 * spare // left
            share = self._dice.between(max(low, length - most), min(high, length - least, fair))
            pieces.append(self.sample(part, min(high, share)))
            length -= len(pieces[-1])
        return "".join(pieces)

    def _letters(self, pattern: Pattern) -> str:
        """Returns the few letters that this sampler uses from a set. It picks them once."""
        letters = pattern.letters
        if letters not in self._favourites:
            few = letters[: self._variety]
            if not self._from_first and len(few) < len(letters):
                # The first and the last letter are twice as likely as the others.
                few = "".join(self._dice.choices(letters + letters[0] + letters[-1], len(few)))
            self._favourites[letters] = few
        return self._favourites[letters]
