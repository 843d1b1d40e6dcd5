"""Runs a Python program many times in one process, which is put back as it was after each case.

That is sound only if nothing else can change, which three things see to:

- warm/python_survey.py reads the source. It rules out modules that library.py does not list, and
  the ways to reach an object without naming it, such as `eval` and `getattr`.
- shared.py follows the program's names into the library. It traps the functions whose effect would
  last, and after each case checks all that the program could have assigned to.
- case.py ends a case as the interpreter would. With settings.py and streams.py, it undoes the
  changes that programs usually make.

Start with worker.py, which is the loop over the cases. This package runs on the user's Python, 3.7
or later, and imports as little as it can.
"""
