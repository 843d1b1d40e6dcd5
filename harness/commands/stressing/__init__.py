"""The commands `stress` and `judge`, and the flag `--fix`.

Start with stress.py, which turns a `Request` (request.py) into a `Report`. run_setup.py prepares a
run, and run_submissions.py hands each program to the search in `harness.stress`. fix.py then looks
for an edit that mends each failure.
"""
