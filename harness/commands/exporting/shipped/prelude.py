"""The part of ojstress that this package's validators need. It was copied by `ojstress export`."""

import builtins
import itertools
import sys
from collections.abc import Iterable, Iterator
from typing import Any

_zip = zip


def _zip_with_strict(*iterables: Iterable[Any], strict: bool = False) -> Iterator[Any]:
    if strict:
        lists = [list(each) for each in iterables]
        if len(set(map(len, lists))) > 1:
            raise ValueError("zip() has arguments of different lengths")
        return _zip(*lists)
    return _zip(*iterables)


def _pairwise(iterable: Iterable[Any]) -> Iterator[Any]:
    firsts, seconds = itertools.tee(iterable)
    next(seconds, None)
    return _zip(firsts, seconds)


# Both came with Python 3.10.
if sys.hexversion < 0x030A0000:
    vars(builtins)["zip"] = _zip_with_strict
    vars(itertools)["pairwise"] = _pairwise

from harness.hooks import Family, InvalidInput, Mistake, Rng  # noqa: E402

__all__ = ["Family", "InvalidInput", "Mistake", "Rng"]
