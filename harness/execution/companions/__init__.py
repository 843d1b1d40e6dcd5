"""Finds a program's *companions*: the headers, modules and data files that it uses.

They are copied into the build, so the sandbox need not show the user's folders, and the cache's key
covers them. A file too many does no harm: the compiler or interpreter still chooses.

Start with collection.py, which gathers the files. headers.py (C and C++), modules.py (the other
languages) and data.py (files opened at run time) scan sources for their names.
"""
