"""The records that party.py adds to those of protocol.md."""

import struct

START, LOOK, STOP = b"R", b"L", b"K"
ACTIVITY = struct.Struct("<Bq")

RUNNING, ASLEEP, READING, BLOCKED = range(4)
"""A program works or waits for a core; waits, but not for input; may wait for input; or must."""
