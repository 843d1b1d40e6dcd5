"""One direction of an interactive run: a pair of pipes, with this process relaying between."""

import fcntl
import os
import select
import sys
import termios
from contextlib import suppress

# The most that one call of `carry` reads.
_CHUNK_BYTES = 1 << 16


class Channel:
    """Carries one program's output to another's input. No method blocks.

        writer -> writers_end -> source -> `pending` -> sink -> readers_end -> reader

    The writer never gets SIGPIPE, and the reader sees the end of its input only after `finish`.
    """

    def __init__(self, events: "select.poll") -> None:
        self._events = events
        self.source, self.writers_end = os.pipe()
        self.readers_end, self.sink = os.pipe()
        self._open = {self.source, self.writers_end, self.readers_end, self.sink}
        self._watched: set[int] = set()
        self._finishing = False
        self.pending = bytearray()
        """Bytes that have been read from the writer, and not yet passed to the reader."""
        for ours in (self.source, self.sink):
            os.set_blocking(ours, False)
            with suppress(OSError):
                os.fchmod(ours, 0o666)  # The sandbox's user may open it anew, as /dev/stdin.
        self.listen(True)

    @property
    def writer_is_done(self) -> bool:
        """Whether the writer has closed its output, and all of that has been read."""
        return self.source not in self._open

    @property
    def is_finished(self) -> bool:
        """Whether the reader has been given the end of its input."""
        return self._finishing and self.sink not in self._open

    def writer_has_started(self) -> None:
        """Closes our copy of the writer's end, so that we notice when the writer closes its own."""
        self._close(self.writers_end)

    def reader_has_ended(self) -> int:
        """Discards the writer's output from now on. Returns how many bytes were left unread."""
        piped = fcntl.ioctl(self.readers_end, termios.FIONREAD, bytes(4))
        unread = int.from_bytes(piped, sys.byteorder) + len(self.pending)
        self.pending.clear()
        self._close(self.sink, self.readers_end)
        return unread

    def listen(self, wanted: bool) -> None:
        """Starts or stops polling the writer. While stopped, the writer blocks on a full pipe."""
        self._set_polling(self.source, select.POLLIN, wanted)

    def carry(self) -> bytes:
        """Reads the writer's next chunk, if there is one, passes it on and returns it."""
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
        """Writes as much of `pending` as the reader's pipe takes."""
        if self.pending:
            with suppress(BlockingIOError):
                written = os.write(self.sink, self.pending)
                del self.pending[:written]
        if self._finishing and not self.pending:
            self._close(self.sink)
        self._set_polling(self.sink, select.POLLOUT, bool(self.pending))

    def finish(self) -> None:
        """Ends the reader's input, once all pending bytes have been delivered."""
        self._finishing = True
        self.deliver()

    def close(self) -> None:
        self._close(*self._open)

    def _set_polling(self, descriptor: int, event: int, wanted: bool) -> None:
        if wanted and descriptor not in self._watched and descriptor in self._open:
            self._events.register(descriptor, event)
            self._watched.add(descriptor)
        elif not wanted and descriptor in self._watched:
            self._events.unregister(descriptor)
            self._watched.remove(descriptor)

    def _close(self, *descriptors: int) -> None:
        for descriptor in self._open.intersection(descriptors):
            self._set_polling(descriptor, 0, False)
            self._open.remove(descriptor)
            os.close(descriptor)
