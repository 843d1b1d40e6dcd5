"""The records of protocol.md."""

import os
import struct

REQUEST = struct.Struct("<IIIQQ")
JOB = struct.Struct("<II")
COUNT = struct.Struct("<I")
RESULT = struct.Struct("<BiQQQQII")
ENDED, TIMED_OUT, REFUSED = range(3)

CHUNK_BYTES = 1 << 16


def receive(size: int) -> bytes:
    data = b""
    while len(data) < size:
        part = os.read(0, size - len(data))
        if not part:
            raise EOFError
        data += part
    return data


def send(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]
