"""The errors in a spec, and the size limits that keep a spec from hanging the parser."""

MOST_SPEC_BYTES = 20_000
MOST_LINE_LENGTH = 2000
MOST_NAMES = 200
MOST_RULES = 1000
MOST_DEPTH = 6
"""How deeply repeats and arrays may nest."""
MOST_NESTING = 12
"""How deeply brackets may nest, in an expression or a pattern."""
MOST_TOKENS = 300
"""How many tokens one rule may have."""
MOST_PARTS = 50_000
"""How many expression nodes all the rules may have, once chains and shared names are expanded."""
MOST_DIGITS = 1_000_001
"""How many digits a number may have: enough for 10^1000000."""
MOST_DECIMALS = 30


class BadSpec(Exception):
    """An error in a spec. Its message says how to fix it, and `parse_spec` adds the spec's name."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class Unbounded(BadSpec):
    """Raised when a name, or the length of a string, lacks an upper or a lower bound."""

    def __init__(self, name: str, is_upper: bool, line: int) -> None:
        side = "upper" if is_upper else "lower"
        super().__init__(f"{name} has no {side} bound; add a rule such as 1 <= {name} <= 100", line)
        self.name = name
        self.is_upper = is_upper
