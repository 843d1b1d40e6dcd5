"""A problem's generators, validators, references and checkers, as Python callables.

Start with `roles.py`, which defines each role's signature and picks the class for a part. A part is
either a program, run by `programs.py`, or a Python hook, called by `hook_calls.py`.
"""
