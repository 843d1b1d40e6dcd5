"""Turns an input and a submission into an outcome.

`parts/` wraps a problem's programs and hooks as callables, and `jury/` combines them. `cases/`
makes the cases, and `evaluation/` runs a submission on them. `sanity/` tests the problem's own
parts, and `hints/` explains a failure. Start with `evaluation/evaluator.py`.

A cold run starts a new process. A warm run reuses a server, which is faster but may differ from a
real run.
"""
