"""Searches for a small edit that fixes a failing program, for `--fix`.

Start with `search.py`. `evidence.py` gathers short passing and failing cases, and `bench.py` picks
one failing case as the gate. `sieve.py` deals `batches.py` to workers, where `trial.py` runs each
edit on the gate and then on the other cases. An edit that passes them all is a candidate, and
`proof.py` gives it a full stress test.
"""
