"""What a user can set, as plain data: limits, budgets and options.

Start with `limits.py`, which nearly every package uses.
"""
