"""What is wrong with a spec, and the limits that keep one from hanging us."""

MOST_SPEC_BYTES = 20_000
MOST_LINE_LENGTH = 2000
MOST_NAMES = 200
MOST_RULES = 1000
MOST_DEPTH = 6
"""Of repeats and arrays within each other."""
MOST_NESTING = 12
"""Of brackets, in an expression or a pattern."""
MOST_TOKENS = 300
"""In one rule."""
MOST_PARTS = 50_000
"""Of all rules, once chains and shared names are written out."""
MOST_DIGITS = 1_000_001
MOST_DECIMALS = 30


class BadSpec(Exception):
    """What is wrong and how to mend it. `parse_spec` adds the spec's name."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class Unbounded(BadSpec):
    """A name, or the length of a string, that lacks a bound."""

    def __init__(self, name: str, is_upper: bool, line: int) -> None:
        side = "upper" if is_upper else "lower"
        super().__init__(f"{name} has no {side} bound; add a rule such as 1 <= {name} <= 100", line)
        self.name = name
        self.is_upper = is_upper
