"""Searches for a small edit that fixes a failing program, for `--fix`.

Start with `search.py`. `evidence.py` gathers short passing and failing cases, and `bench.py` picks
one failing case as the gate. `sieve.py` deals `batches.py` to workers, where `trial.py` runs each
edit on the gate and then on the other cases. An edit that passes them all is a candidate, and
`proof.py` gives it a full stress test.

A build takes about a second, so hundreds of edits share one *schema*: a build in which each edit is
behind a switch. A *site* is a place in the source that can hold such a switch. An edit that fits no
site needs a *lone* build of its own.
"""
