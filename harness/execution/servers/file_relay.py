"""A proxy before any warm server, which gives each case the judge's input and output files.

    file_relay KEY=VALUE... -- COMMAND...

COMMAND starts the server, which is sent one job at a time. The settings are those of CaseFolder.
"""

import _socket
import os
import sys

from . import batches, wire
from .case_folder import CaseFolder
from .forker import refill
from .launcher import parse_arguments
from .supervisor import spawn
from .system import anonymous_file


class Relay:
    """Writes the input file before each job, and reads the output file after it."""

    def __init__(self, settings: dict[str, str], command: list[str]) -> None:
        self.stdin, self.stdout = anonymous_file(), anonymous_file()
        # The server empties its TMPDIR after each case, so the judge's files lie apart from that.
        work = os.environ["TMPDIR"]
        self.folder = CaseFolder(os.path.join(work, "case"), settings)
        os.environ["TMPDIR"] = os.environ["HOME"] = os.path.join(work, "temporary")
        os.mkdir(os.environ["TMPDIR"])
        os.mkdir(self.folder.path)
        os.chdir(self.folder.path)
        self.socket, theirs = _socket.socketpair()
        spawn(command, (theirs.fileno(), theirs.fileno(), 2))
        theirs.close()
        self.replies = os.fdopen(self.socket.fileno(), "rb", closefd=False)

    def run(self, arguments: bytes, data: bytes, limits: batches.Limits) -> batches.Facts:
        refill(self.stdin, data)
        self.folder.provide(self.stdin)
        facts, output = self.exchange(arguments, data, limits)
        refill(self.stdout, output)
        if facts.output_bytes <= limits.output_bytes:
            self.folder.collect(self.stdout, limits.output_bytes)
            facts = facts._replace(output_bytes=os.fstat(self.stdout).st_size)
        self.folder.clear()
        return facts

    def exchange(
        self, arguments: bytes, data: bytes, limits: batches.Limits
    ) -> tuple[batches.Facts, bytes]:
        """Sends one job to the server, and returns its facts and its standard output."""
        times = round(limits.cpu_seconds * 1000), round(limits.wall_seconds * 1000)
        request = wire.REQUEST.pack(1, *times, limits.memory_bytes, limits.output_bytes)
        self.socket.sendall(request + wire.JOB.pack(len(arguments), len(data)) + arguments + data)
        if not self.replies.read(wire.COUNT.size):
            sys.exit()  # The server has died. The client learns that when our socket closes.
        *numbers, output_bytes, error_bytes = wire.RESULT.unpack(
            self.replies.read(wire.RESULT.size)
        )
        facts = batches.Facts(*numbers)
        output, errors = self.replies.read(output_bytes), self.replies.read(error_bytes)
        if facts.outcome == wire.REFUSED:
            raise batches.Refusal(errors.decode(errors="replace"))
        return facts, output


def main() -> None:
    relay = Relay(*parse_arguments(sys.argv[1:]))
    batches.serve_singly(relay.run, relay.stdout)
