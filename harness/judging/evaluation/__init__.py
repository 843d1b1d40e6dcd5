"""Building a submission, running it on cases and judging each run.

Start with `submission.py`, which builds the program, and `evaluator.py`, which runs it.
"""
