"""The `export` command: writes a problem as an ICPC package, or as numbered cases.

Start with export.py. It gathers the cases (cases.py), bundles the validators (validators.py, with
the programs in shipped/), judges the solutions on a draft of the package (trial.py), keeps those
that behave as declared (solutions.py), and writes the ZIP (archive.py).
"""
