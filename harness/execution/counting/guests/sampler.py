"""A sampling profiler: runs a Python program, and prints its stack at each tick of CPU time.

`faulthandler` prints from the signal handler itself, so it sees the very line that is running,
even one that never comes back from C. This file runs on the user's Python, 3.8 or later.
"""

import faulthandler
import signal
import sys
import types

# The CPU time between two samples.
_TICK_SECONDS = 0.002


def main(code: types.CodeType) -> None:
    faulthandler.register(signal.SIGVTALRM, file=1, all_threads=True)
    signal.setitimer(signal.ITIMER_VIRTUAL, _TICK_SECONDS, _TICK_SECONDS)
    exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
