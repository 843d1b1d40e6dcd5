"""Infers the cause of a failure from the program's outputs, in any language and on any problem.

`relations.py` looks for a relation between wrong outputs and right answers, such as "1 too high".
`several_tests.py` finds state that leaks from one test of an input to the next.
`stress/diagnosis.py` calls both.
"""
