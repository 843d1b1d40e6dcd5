"""Makes up names for new cases that match a group's patterns, and so put them into it."""

import re
import string
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice, product

from harness.problem.cases import is_sample_name
from harness.problem.groups import groups_named
from harness.problem.model import Group, Problem
from harness.problem.recipe import NAME

_PATTERN_PART = re.compile(r"\[!?\]?[^\]]*\]|.")
_CHARACTERS = string.digits + string.ascii_letters
_MOST_TRIED = 5000
"""How many names are tried for each pattern. It is far more than a group has cases."""


def names_in(problem: Problem, group: Group) -> Iterator[str]:
    """Yields names that are in this group only, as `small-01` for `small-*`. Some may be taken."""
    for pattern in group.patterns:
        for name in islice(_names_matching(pattern), _MOST_TRIED):
            is_only_here = groups_named(problem, name) == [group]
            if NAME.fullmatch(name) and is_only_here and not is_sample_name(name):
                yield name


def _names_matching(pattern: str) -> Iterator[str]:
    """Yields names that match a glob. The last `*` becomes a number, and any other 0."""
    parts = _PATTERN_PART.findall(pattern)
    choices = [_choices(part) for part in parts]
    stars = [place for place, part in enumerate(parts) if part == "*"]
    if stars:
        choices[stars[-1]] = [f"{number:02}" for number in range(1, _MOST_TRIED)]
    return map("".join, product(*choices))


def _choices(part: str) -> list[str]:
    """Returns what one part of a glob may become: a wildcard, a [class] or a literal."""
    if part == "*":
        return ["0"]
    if part == "?":
        return list(string.digits)
    if len(part) > 1:
        return [character for character in _CHARACTERS if fnmatchcase(character, part)]
    return [part]
