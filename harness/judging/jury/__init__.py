"""The problem's side of a test: it validates inputs, answers them and checks outputs.

Start with `jury.py`. `references.py` gets the answers, and `pace.py` explains how a slow reference
is spared the cases that it would not finish.
"""
