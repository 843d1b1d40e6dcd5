"""The `verify` command, and other code that runs a problem's own solutions.

Start with verify.py for a problem folder, or verify_package.py for an ICPC or Polygon package.
solution_runs.py runs solutions on the fixed cases, time_limit.py derives a package's time limit
from such runs, and solution_tests.py serves the pytest plugin.
"""
