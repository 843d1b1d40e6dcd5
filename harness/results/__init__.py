"""What runs and commands found, as plain data that the reports render.

Start with `verdict.py` for a single run, and `stress.py` for the result of a stress test.
"""
