"""Adapts a Hypothesis strategy to a generator hook. Hypothesis is imported only if one is used."""

import sys
from typing import Any

from harness.problem.model import HookPart, Part
from harness.rng import Rng

_LENGTHS = (8, 32, 128, 512, 2048)
"""Bounds on the number of random bytes in a draw. One is picked each time, to vary the size."""
_PADDING = bytes(8192)
"""Zeros after the random bytes, so that a strategy that wants more gets its simplest values."""
_TRIES = 200
"""How many draws in a row a strategy may reject, before that is an error."""


def is_strategy(hook: object) -> bool:
    strategies = sys.modules.get("hypothesis.strategies")
    return strategies is not None and isinstance(hook, strategies.SearchStrategy)


def is_composite(hook: object) -> bool:
    """Whether it is a function that gives a strategy, as `@composite` makes."""
    return bool(getattr(hook, "is_hypothesis_strategy_function", False))


def is_drawn(part: Part) -> bool:
    """Whether `part` is a strategy, so that its cases depend on the version of Hypothesis."""
    return isinstance(part, HookPart) and isinstance(part.function, StrategyHook)


class StrategyHook:
    """Draws an input from a strategy, by feeding it bytes as a fuzzer does.

    Each byte is a choice of the Rng, and zeros mean the simplest value. So deleting and lowering
    choices shrinks the input, within what the strategy can make.
    """

    def __init__(self, strategy: Any) -> None:
        from hypothesis import given, settings

        self._drawn: list[object] = []

        @settings(database=None, deadline=None)
        @given(strategy)
        def record(value: object) -> None:
            self._drawn.append(value)

        self._feed = record.hypothesis.fuzz_one_input

    def __call__(self, rng: Rng) -> str:
        for _ in range(_TRIES):
            length = rng.randint(0, rng.choice(_LENGTHS))
            self._feed(bytes([rng.randint(0, 255) for _ in range(length)]) + _PADDING)
            if self._drawn:
                return _text(self._drawn.pop())
        raise ValueError(f"the strategy refused {_TRIES} draws in a row; filter or assume less")


def _text(drawn: object) -> str:
    """Returns a drawn value as an input. Raises TypeError unless it is a string or an integer.

    A list's repr would be no input, and a program that fails on it is not to blame.
    """
    if not isinstance(drawn, str | int):
        kind = type(drawn).__name__
        raise TypeError(f"its values must be text, not {kind}; write each as an input with .map()")
    return str(drawn)
