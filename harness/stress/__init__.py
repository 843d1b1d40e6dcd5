"""Tests one submission: searches for a failure, then confirms, shrinks, diagnoses and saves it.

Start with `session.py`, which drives all of it. Then:

- Searching: `schedule.py` runs the `stages/`, which share a `Search` (`search.py`) and its
  `clock.py`. `exploring/` is the mutation loop behind several of them.
- Investigating: `investigation.py` takes a failure through `shrinking.py`, `confirmation.py` and
  `diagnosis.py`. `causes/` infers a cause from the outputs.
- Time and memory: `cost/` measures how work grows, and investigates a TLE or an MLE.

Some words recur. The *stream* is the numbered sequence of cases: the fixed ones (saved failures and
the corpus), then generated ones. A *cold* run starts a new process, and a *warm* one reuses a
server. A *blow-up* is a TLE or an MLE. A *lead* is a sign that the program may be too slow, for
which a default search may go on past its usual time. To *attest* a case is to check it again with
cold runs of the validator and the references.
"""
