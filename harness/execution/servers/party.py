"""The launcher of one side of an interactive run. Its program runs on the client's pipes.

The client sends commands of one byte:

    START   with two descriptors, then a request and a job as in protocol.md, but with no input
    LOOK    is answered with LOOK and an ACTIVITY record
    STOP    kills the program

When the program has ended, START is answered with START and a result that has no output. A LOOK or
a STOP that comes after that is ignored.
"""

import os
import select
import socket

from . import launcher
from .activity import activity
from .case_folder import CaseFolder
from .party_wire import ACTIVITY, LOOK, READING, START, STOP
from .system import Linux, kill
from .wire import JOB, REQUEST, RESULT, receive, send


class PartyLauncher(launcher.Launcher):
    """A launcher that can be asked what its program is doing, and be told to stop it."""

    _input_pipe = 0

    def serve(self) -> None:
        client = socket.socket(fileno=os.dup(0))
        while True:
            command, pipes, _, _ = socket.recv_fds(client, 1, 2)
            if not command:
                raise EOFError
            if command == START:
                self._run_on(*pipes)

    def attend(self, pid: int) -> None:
        """Obeys a STOP or answers a LOOK, while `pid` runs."""
        if receive(1) == STOP:
            kill(pid)
        elif isinstance(self.system, Linux):
            send(1, LOOK + ACTIVITY.pack(*activity(self.system, self._input_pipe)))
        else:
            send(1, LOOK + ACTIVITY.pack(READING, 0))

    def start_small(
        self, command: list[str], streams: tuple[int, ...], output: int, cpu: float
    ) -> tuple[int, int]:
        """Also drops our copies of the pipes, so that the client sees the program close one."""
        started = super().start_small(command, streams, output, cpu)
        nothing = os.open(os.devnull, os.O_RDONLY)
        for pipe in streams[:2]:
            os.dup2(nothing, pipe, inheritable=False)
        os.close(nothing)
        return started

    def poller(self, socket: int, *pipes: int) -> "select.poll":
        events = super().poller(socket, *pipes)
        events.modify(socket, select.POLLIN)
        return events

    def _run_on(self, stdin: int, stdout: int) -> None:
        """Reads the rest of a START, runs the program on these pipes, and sends the result."""
        for pipe in (stdin, stdout):
            os.set_inheritable(pipe, False)
        self._input_pipe = os.fstat(stdin).st_ino
        _, cpu_ms, wall_ms, memory_bytes, output_bytes = REQUEST.unpack(receive(REQUEST.size))
        arguments_size, _ = JOB.unpack(receive(JOB.size))
        arguments = [os.fsdecode(word) for word in receive(arguments_size).split(b"\0")[:-1]]
        folder = CaseFolder(os.environ["TMPDIR"], self.settings)
        folder.link_data()
        facts, stderr = self.run(
            arguments, stdin, stdout, cpu_ms / 1000, wall_ms / 1000, memory_bytes, output_bytes
        )
        os.close(stdin)
        os.close(stdout)
        folder.clear()
        send(1, START + RESULT.pack(*facts, 0, 0, len(stderr)) + stderr)


def main() -> None:
    launcher.main(PartyLauncher)
