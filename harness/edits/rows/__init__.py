"""The rows of the table of edits.

Each is a function of a node and its program. It yields new texts for the node, the likeliest
first, or changes at other places. For a node that it is not about, it yields nothing.
"""

from collections.abc import Iterator

from harness.edits.edit import Change

Texts = Iterator[str]
Changes = Iterator[list[Change]]
