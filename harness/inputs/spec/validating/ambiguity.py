"""Tells whether an input written by a layout could be read back differently."""

from collections.abc import Sequence
from itertools import combinations, takewhile

from harness.inputs.spec.model import Item, Line, OneOf, Part, Repeat


def may_be_misread(parts: Sequence[Part]) -> bool:
    """Returns whether a line could pass for another kind of line, or for the end of its repeat."""
    for part in parts:
        if isinstance(part, OneOf):
            firsts = [branch.body[0] for branch in part.branches]
            if not all(_always_differ(*two) for two in combinations(firsts, 2)):
                return True
            if may_be_misread(part.branches):
                return True
        elif isinstance(part, Repeat):
            # The spec has a rule against the sentinel only for a line of single values.
            if part.open_count and not _has_fixed_length(part.body[0]):
                return True
            if may_be_misread(part.body):
                return True
    return False


def _fixed_items(part: Part) -> list[Item]:
    """Returns the items of a line before its first array."""
    if not isinstance(part, Line):
        return []
    return list(takewhile(lambda item: not item.array, part.items))


def _has_fixed_length(part: Part) -> bool:
    return isinstance(part, Line) and 0 < len(part.items) == len(_fixed_items(part))


def _always_differ(first: Part, second: Part) -> bool:
    """Returns whether two lines always differ, in a literal word or in their length."""
    ours, theirs = _fixed_items(first), _fixed_items(second)
    for our_item, their_item in zip(ours, theirs, strict=False):
        if not our_item.field and not their_item.field and our_item.word != their_item.word:
            return True
    return _has_fixed_length(first) and _has_fixed_length(second) and len(ours) != len(theirs)
