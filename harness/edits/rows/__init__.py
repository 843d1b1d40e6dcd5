"""The functions that propose edits, one for each row of `table.TABLE`.

Each is a generator that takes a node and its program (`Code`), and yields its likeliest proposal
first. For a node that it does not apply to, it yields nothing. Proposals need not compile or differ
from the original: duplicates and those that fail to build are dropped later.

    operators.py    change an operator, a called function, or the order of operands
    values.py       replace a number, a string or a variable
    wrappers.py     add a step to a calculation, such as `% MOD` or a cast
    conditions.py   change or add a condition
    statements.py   delete, add or move a statement
    capacity.py     raise a limit: array sizes, integer widths, recursion depth

The docstring of `harness.edits` lists the steps for adding an edit.
"""

from collections.abc import Iterator

from harness.edits.edit import Change

Texts = Iterator[str]
"""Each proposal is a replacement for the node's own text."""
Changes = Iterator[list[Change]]
"""Each proposal is a list of changes, anywhere in the source, that are applied together."""
