"""The operators of the spec language, and evaluation and algebra on its expressions.

Start with `operators.py`, the table of operators, whose rows point into `functions.py` and
`interval_arithmetic.py`. `terms.py` builds typed expressions, `evaluation.py` evaluates them, and
`polynomials.py` rearranges them. `patterns.py` has the regular expressions of strings.
"""
