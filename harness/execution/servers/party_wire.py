"""The records that party.py adds to those of protocol.md."""

import struct

START, LOOK, STOP = b"R", b"L", b"K"
ACTIVITY = struct.Struct("<Bq")

RUNNING, ASLEEP, READING, BLOCKED = range(4)
"""The states of a program.

RUNNING: it works, or waits for a core. ASLEEP: it waits, but not for input. READING: it may be
waiting for input. BLOCKED: nothing but input can wake it.
"""
