"""The programs that go into an exported package, and run there without ojstress.

Each takes along the modules that it imports. So these, and all that they import, must need no
third-party package, and must run on Python 3.9, which Debian's PyPy has.
"""
