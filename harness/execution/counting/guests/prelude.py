"""The counters and their functions, which ../python.py puts before an instrumented program.

This code shares the program's globals, hence the prefix on every name. It runs on the user's
Python, 3.8 or later, and so imports nothing of ours.
"""

import os as _ojstress_os
import struct as _ojstress_struct
import sys as _ojstress_sys

_ojstress_cap = int(_ojstress_sys.argv[1])
del _ojstress_sys.argv[1:]
_ojstress_counts: "list[int]" = []


# Reports the counts and ends the process, if the steps have reached the cap.
def _ojstress_check(sum=sum) -> None:  # type: ignore[no-untyped-def]
    if sum(_ojstress_counts) >= _ojstress_cap:
        _ojstress_send()
        _ojstress_os._exit(0)  # The program could catch an exception.


# Counts one turn of a comprehension. It is inserted as an `if` clause, so it returns True.
def _ojstress_step(location: int) -> bool:
    _ojstress_counts[location] += 1
    if not _ojstress_counts[location] & 1023:
        _ojstress_check()
    return True


# Writes the counts as a record (../records.py).
def _ojstress_send(len=len, range=range) -> None:  # type: ignore[no-untyped-def]
    """The defaults keep the built-in functions, whose names programs often take for their own."""
    words = [*range(len(_ojstress_counts)), *_ojstress_counts]
    record = _ojstress_struct.pack(f"={len(words) + 1}Q", len(words), *words)
    _ojstress_os.write(1, b"\xffojswork" + record)
