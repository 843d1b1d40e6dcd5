"""Measures how a submission's work grows, and investigates and explains a TLE or an MLE.

Work is counted in units of about a nanosecond. Start with `growth.py`, which measures it at two
sizes and extrapolates. Then:

- `trend.py` does so for a large family, and `scaling.py` for the pattern of one slow case.
- `blow_ups.py` confirms a TLE or an MLE, and `reducing.py` makes its case smaller.
- `profile.py` says why a case is slow, and `costly.py` reports a pass that was.
- `mutators.py` has the edits that the searches by mutation make to an input.
"""
