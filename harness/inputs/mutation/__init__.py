"""Mutates and resizes an input, through any `Structure` of it.

Start with `mutate.py`, which picks between an edit of values (`values.py`) and a change of size
(`resize.py`). `structural.py` and `joining.py` have edits that tend to preserve a hidden invariant,
and `planting.py` inserts a program's own constants.
"""
