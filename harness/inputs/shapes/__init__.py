"""The shapes that values can take. To add one, add a decorated function to one of these modules.

A shape need not heed any rule: the builder makes what it returns fit the spec.
"""

from harness.inputs.shapes import counts  # noqa: F401 - It adds its shapes to NUMBERS.
from harness.inputs.shapes.aimed import NUMBERS
from harness.inputs.shapes.graphs import GRAPHS, RANGES, WEIGHTED_GRAPHS
from harness.inputs.shapes.letters import GRIDS, STRINGS

__all__ = ["GRAPHS", "GRIDS", "NUMBERS", "RANGES", "STRINGS", "WEIGHTED_GRAPHS"]
