"""The records of protocol.md. The user's interpreter loads this file too."""

from __future__ import annotations

import os
import struct

REQUEST = struct.Struct("<IIIQQ")
JOB = struct.Struct("<II")
COUNT = struct.Struct("<I")
RESULT = struct.Struct("<BiQQQQII")
ENDED, TIMED_OUT, REFUSED = range(3)

# The size of the pieces in which data is copied, and how much is kept of an output over its limit.
CHUNK_BYTES = 1 << 16
HASH_SEED = b"ojstress-hash-seed="


def split_hash_seed(arguments: bytes) -> tuple[bytes | None, bytes]:
    """Returns a job's hash seed or None, and the arguments that are for the program."""
    if not arguments.startswith(HASH_SEED):
        return None, arguments
    seed, _, rest = arguments[len(HASH_SEED) :].partition(b"\0")
    return seed, rest


def receive(size: int) -> bytes:
    """Reads exactly `size` bytes from standard input. Raises EOFError if it ends first."""
    data = b""
    while len(data) < size:
        part = os.read(0, size - len(data))
        if not part:
            raise EOFError
        data += part
    return data


def send(descriptor: int, data: bytes) -> None:
    """Writes all of `data`."""
    while data:
        data = data[os.write(descriptor, data) :]
