"""Reads an input by a spec, and checks it against the rules.

Start with `validator.py`, which checks the columns that `reader.py` reads. `measuring.py` and
`ambiguity.py` let a generated case skip being read back.
"""
