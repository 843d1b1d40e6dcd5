"""The patterns that generated values can follow: sorted lists, stars, palindromes and so on.

Start with `catalogue.py`. The other modules register shapes in its catalogues. To add a shape, add
a decorated function to one of them. A shape need not obey any rule, because the builder repairs
what it returns to fit the spec.
"""

from harness.inputs.shapes import counts  # noqa: F401 - It adds its shapes to NUMBERS.
from harness.inputs.shapes.aimed import NUMBERS
from harness.inputs.shapes.graphs import GRAPHS, RANGES, WEIGHTED_GRAPHS
from harness.inputs.shapes.letters import GRIDS, STRINGS

__all__ = ["GRAPHS", "GRIDS", "NUMBERS", "RANGES", "STRINGS", "WEIGHTED_GRAPHS"]
