"""Shrinks and mutates an input through its generator, by replaying it with other random choices.

This is the approach of Hypothesis: the generator makes every candidate, so no format need be known.
Start at `recording.py`, for the data, and `guest.py`, which records and replays inside the
generator's process. `view.py` is the shrinker's `View`, and `structure.py` the mutators'
`Structure`. Both delete elements with the help of `counts.py`.
"""
