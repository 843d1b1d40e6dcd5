"""Shrinks a failing input, through any `View` of it.

Start with `shrinker.py`, the main loop. `reduction.py` holds the best input and the budget,
`searches.py` has chunk deletion and bisection, and `least.py` finds the smaller numbers that
bisection misses.
"""
