"""Files, folders and processes of the machine that ojstress runs on.

The modules are mostly independent. `workers.py`, the process pool, is the one to read first.
"""
