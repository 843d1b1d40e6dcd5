"""Checks that a problem's own parts work, before a verdict rests on them.

The modules are independent, and each tests one part: the checker, the validator, the reference, the
generators or the spec.
"""
