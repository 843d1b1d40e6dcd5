"""The engine of ojstress. It knows no problem.

The names in `__all__` keep working in every later release. Everything else is internal.
To read the code, start with `commands/stressing/stress.py`, which runs one stress test.
"""

from harness.api import assert_survives
from harness.errors import OjstressError
from harness.hooks import Family, InvalidInput, Mistake, Rng

__all__ = ["Family", "InvalidInput", "Mistake", "OjstressError", "Rng", "assert_survives"]
