"""The programs that go into an exported package, and run there without ojstress.

input_validator.py and output_validator.py are the entry points. prelude.py becomes the package's
`harness/__init__.py`.

Each takes along the modules that it imports. So these, and all that they import, must need no
third-party package, and must run on Python 3.9, which Debian's PyPy has.
"""
