"""Edits a spec's valid input so that it stays valid, for shrinking and for mutation.

An edit changes a `Table` without regard to the rules. `KeptValues` (`kept.py`) then proposes that
table's values to the builder, which repairs them. Start there, and go on to `shrinking.py` (the
shrinker's `View`) or `structure.py` (the mutators' `Structure`). `cutting.py` deletes rows for
both, and `rows.py` moves and joins them.
"""
