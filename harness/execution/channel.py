"""One direction of a dialogue, which passes through this process."""

import fcntl
import os
import select
import sys
import termios
from contextlib import suppress

_CHUNK_BYTES = 1 << 16


class Channel:
    """Carries one program's output to another's input. Neither call blocks.

    The writer never gets SIGPIPE, and the reader sees the end only when `finish` allows it.
    """

    def __init__(self, events: "select.poll") -> None:
        self._events = events
        self.source, self.writers_end = os.pipe()
        self.readers_end, self.sink = os.pipe()
        self._open = {self.source, self.writers_end, self.readers_end, self.sink}
        self._watched: set[int] = set()
        self._finishing = False
        self.pending = bytearray()
        for ours in (self.source, self.sink):
            os.set_blocking(ours, False)
            with suppress(OSError):
                os.fchmod(ours, 0o666)  # The sandbox's user may open it anew, as /dev/stdin.
        self.listen(True)

    @property
    def writer_is_done(self) -> bool:
        return self.source not in self._open

    @property
    def is_finished(self) -> bool:
        """Whether the reader has been given the end of its input."""
        return self._finishing and self.sink not in self._open

    def writer_has_started(self) -> None:
        self._close(self.writers_end)

    def reader_has_ended(self) -> int:
        """Drop what is said from now on. Returns how many bytes were left unread."""
        piped = fcntl.ioctl(self.readers_end, termios.FIONREAD, bytes(4))
        unread = int.from_bytes(piped, sys.byteorder) + len(self.pending)
        self.pending.clear()
        self._close(self.sink, self.readers_end)
        return unread

    def listen(self, wanted: bool) -> None:
        """While nobody listens, the writer waits as it would on a full pipe."""
        self._watch(self.source, select.POLLIN, wanted)

    def carry(self) -> bytes:
        """Pass on, and return, what the writer has said."""
        if self.writer_is_done:
            return b""
        try:
            data = os.read(self.source, _CHUNK_BYTES)
        except BlockingIOError:
            return b""
        if not data:
            self._close(self.source)
        elif self.sink in self._open:
            self.pending += data
            self.deliver()
        return data

    def deliver(self) -> None:
        if self.pending:
            with suppress(BlockingIOError):
                del self.pending[: os.write(self.sink, self.pending)]
        if self._finishing and not self.pending:
            self._close(self.sink)
        self._watch(self.sink, select.POLLOUT, bool(self.pending))

    def finish(self) -> None:
        """End the reader's input, after what is pending."""
        self._finishing = True
        self.deliver()

    def close(self) -> None:
        self._close(*self._open)

    def _watch(self, descriptor: int, event: int, wanted: bool) -> None:
        if wanted and descriptor not in self._watched and descriptor in self._open:
            self._events.register(descriptor, event)
            self._watched.add(descriptor)
        elif not wanted and descriptor in self._watched:
            self._events.unregister(descriptor)
            self._watched.remove(descriptor)

    def _close(self, *descriptors: int) -> None:
        for descriptor in self._open.intersection(descriptors):
            self._watch(descriptor, 0, False)
            self._open.remove(descriptor)
            os.close(descriptor)
