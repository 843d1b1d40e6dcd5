"""Finding the headers, modules and data that a program uses, as its own tools would.

They are copied into the build, so the sandbox needs no window on the user's folders, and the
cache's key covers them. A file too many does no harm: the compiler or interpreter still chooses.
"""
