"""Runs a program as one side of an interactive run. The client of servers/party.py."""

import os
import socket
import struct
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from harness.execution.server import Refused, RunEnvironment, Server, ServerLost
from harness.execution.servers.party_wire import ACTIVITY, LOOK, RUNNING, START, STOP
from harness.execution.servers.wire import JOB, REQUEST
from harness.results.verdict import Run
from harness.settings.limits import MOST_SECONDS, Limits

# The timeout on the launcher's socket, in case the launcher itself stops answering.
_PATIENCE_SECONDS = 60
_BACKSTOP_MILLISECONDS = 2000 * MOST_SECONDS
"""The wall limit that the launcher is given: twice the largest time limit.

The launcher cannot tell which side a wait counts against, so conversation.py enforces the real one.
"""
# The result of a run whose launcher died without a message.
_KILLED = Run(-9, False, 0, 0, 0, 0, b"", b"the process that started the program was killed\n")


class Activity(NamedTuple):
    """What a program was doing at one moment."""

    state: int = RUNNING
    mark: int = 0
    """For a BLOCKED program, equal in two polls only if it has not run between them."""


class Party:
    """One side of a dialogue: a command that runs on pipes. Raises Refused if it cannot start."""

    def __init__(self, command: Sequence[str], environment: RunEnvironment, limits: Limits) -> None:
        self._launch = (command, environment, limits)
        self._server: _PartyServer | None = None
        self._limits = limits
        self.run: Run | None = None
        """Set once the program, and all that it started, has ended. It holds no output."""
        self.was_refused = False

    def fileno(self) -> int:
        """Returns a descriptor that is readable when `receive` has a message to read."""
        return self._socket.fileno()

    def start(self, arguments: Sequence[str], limits: Limits, stdin: int, stdout: int) -> None:
        """Starts the program with the given pipe ends as its standard input and output."""
        if self._server is None:
            self._server = _PartyServer("serve", *self._launch)
            self._socket.settimeout(_PATIENCE_SECONDS)
        self.run = None
        self.was_refused = False
        self._limits = limits
        times = (round(limits.cpu_seconds * 1000), _BACKSTOP_MILLISECONDS)
        words = b"".join(os.fsencode(word) + b"\0" for word in arguments)
        request = REQUEST.pack(1, *times, limits.memory_bytes, limits.output_bytes)
        with suppress(ConnectionError):  # `receive` will find that the launcher is gone.
            socket.send_fds(self._socket, [START], [stdin, stdout])
            self._socket.sendall(request + JOB.pack(len(words), 0) + words)

    def look(self) -> Activity:
        """Returns the program's current activity. If it has just ended, also sets `run`."""
        self._send(LOOK)
        return self.receive()

    def stop(self) -> None:
        """Asks the launcher to kill the program. Its run then arrives through `receive`."""
        self._send(STOP)

    def receive(self) -> Activity:
        """Reads the launcher's next message: an activity, or the result, which sets `run`."""
        assert self._server is not None
        try:
            if self._socket.recv(1) == LOOK:
                return Activity(*ACTIVITY.unpack(self._socket.recv(ACTIVITY.size)))
            self.run = self._server.read_run(self._limits)
        except Refused:
            self.was_refused = True
            raise
        except (OSError, struct.error, ServerLost):
            message = self._server.last_error_line()
            self.close()
            if message:
                self.was_refused = True
                raise Refused(message) from None
            self.run = _KILLED
        return Activity()

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None

    @property
    def _socket(self) -> socket.socket:
        assert self._server is not None
        return self._server.connection

    def _send(self, command: bytes) -> None:
        with suppress(ConnectionError):
            self._socket.sendall(command)


class _PartyServer(Server):
    """A Server that runs servers/party.py, and exposes its socket."""

    module = "party"

    @property
    def connection(self) -> socket.socket:
        return self._socket

    def read_run(self, limits: Limits) -> Run:
        return self._read_run(limits)

    def last_error_line(self) -> str:
        return self._log.read_text(errors="replace").strip().rpartition("\n")[2]
