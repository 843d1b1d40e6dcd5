"""The stages of a search: each module is one way of looking for failures.

A typical stage has `applies(search)`, which says whether it is worth running, and `run(search,
allowance)`, which yields failures lazily. `stress/schedule.py` has their order and their
allowances. Start with `streamed.py`, the plain loop over generated cases, and then read
`extremes.py`, the shortest stage that mutates.
"""
