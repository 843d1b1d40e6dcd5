"""Starts and stops a server process, and speaks the client's side of servers/protocol.md."""

import os
import socket
import struct
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from harness.execution.sandbox import PROCESS_CAP, SCRATCH, Sandbox
from harness.execution.servers.wire import HASH_SEED
from harness.results.verdict import Run
from harness.settings.limits import INPUT_LIMIT_BYTES, MB, OUTPUT_LIMIT_BYTES, Limits
from harness.settings.named_files import STANDARD_STREAMS, NamedFiles
from harness.system.folders import scratch_folder

SERVERS = Path(__file__).resolve().parent / "servers"
# The room in the sandbox for the files that a program writes.
SCRATCH_BYTES = 128 * MB

# The records of servers/protocol.md.
_REQUEST = struct.Struct("<IIIQQ")
_JOB = struct.Struct("<II")
_COUNT = struct.Struct("<I")
_RESULT = struct.Struct("<BiQQQQII")
_TIMED_OUT, _REFUSED = 1, 2
# A reply that announces more error output than this is taken to be corrupt.
_MAX_STDERR_BYTES = MB
# The stack's limit is the memory limit, but at least this.
_MIN_STACK_BYTES = 128 * MB
_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
# How long a server gets to end after its socket is shut, before it is killed.
_CLOSING_SECONDS = 5


class Job(NamedTuple):
    """The input and the arguments of one run."""

    input: bytes
    arguments: tuple[str, ...] = ()
    hash_seed: int | None = None
    """The PYTHONHASHSEED to run under. Only for a Python program."""


class Refused(Exception):
    """The server cannot run this program. The message says why."""


class ServerLost(Exception):
    """The server ended, timed out or sent a corrupt reply. The message is its error output."""


def is_portable() -> bool:
    """Whether only plain POSIX calls may be used. The variable forces that, for tests."""
    return sys.platform != "linux" or bool(os.environ.get("OJSTRESS_PORTABLE"))


@dataclass(frozen=True)
class RunEnvironment:
    """Where a command runs, and what it can see there."""

    scratch: Path
    """A folder of ours, in which each server makes its own."""
    sandbox: Sandbox | None = None
    toolchains: tuple[Path, ...] = ()
    readable: tuple[Path, ...] = ()
    writable: Path | None = None
    """If given, the command starts in this folder, and what it writes there stays."""
    variables: Mapping[str, str] = field(default_factory=dict)
    scratch_bytes: int = SCRATCH_BYTES
    fixed_addresses: bool = False
    """Whether address space randomisation is turned off."""
    own_stack_bytes: int | None = None
    """The judge's stack limit. By default, the stack may fill the memory limit."""
    start_in: Path | None = None
    """The folder that the command starts in. By default, an empty one."""
    is_linked: bool = False
    """Whether each cold run starts in a writable folder of links to what `start_in` holds."""
    stderr_end_bytes: int = 8 << 10
    """How much is kept of each end of the error output."""
    files: NamedFiles = STANDARD_STREAMS
    offered: tuple[str, ...] | None = None
    """If set, these files are provided too, and a list of what a run used replaces its output."""

    @property
    def has_case_folder(self) -> bool:
        """Whether each run needs a folder that servers/case_folder.py prepares."""
        return bool(self.files) or self.offered is not None or self.is_linked

    def stack_bytes(self, limits: Limits) -> int:
        return self.own_stack_bytes or max(limits.memory_bytes, _MIN_STACK_BYTES)


class Server:
    """A running launcher process, and the socket to it.

    In mode "serve" it runs `command` anew for each job. In mode "keep" it runs `command` once, as a
    warm server that answers the requests itself.
    """

    module = "launcher"
    """The module of servers/ that it runs."""

    def __init__(
        self,
        mode: Literal["serve", "keep"],
        command: Sequence[str],
        environment: RunEnvironment,
        limits: Limits,
        overhead_bytes: int = 0,
    ) -> None:
        with ExitStack() as stack:
            home = stack.enter_context(scratch_folder(environment.scratch))
            self._log = home / "log"
            if environment.sandbox:
                work_folder = SCRATCH
            else:
                work_folder = home / "work"
            (home / "work").mkdir()

            self._socket, theirs = socket.socketpair()
            stack.enter_context(self._socket)
            self._replies = self._socket.makefile("rb", buffering=1 << 16)
            stack.callback(self._replies.close)

            launcher = _launcher_command(
                self.module, mode, environment, limits, overhead_bytes, work_folder
            )
            if mode == "keep" and environment.files:
                command = (*our_server("file_relay"), *_file_settings(environment), "--", *command)
            with theirs, self._log.open("wb") as log:
                self._process = subprocess.Popen(
                    [*launcher, "--", *command],
                    stdin=theirs.fileno(),
                    stdout=theirs.fileno(),
                    stderr=log,
                    env=_variables(environment, work_folder),
                    start_new_session=True,
                )
            stack.callback(self._stop)
            # Nothing has failed, so the clean-up is put off until `close`.
            self._resources = stack.pop_all()

    def exchange(self, jobs: Sequence[Job], limits: Limits, patience_seconds: float) -> list[Run]:
        """Sends the jobs, and returns the runs of the first few: at least one.

        Raises ServerLost if the server dies or is silent for `patience_seconds`, and Refused if it
        cannot run the program.
        """
        times = (round(limits.cpu_seconds * 1000), round(limits.wall_seconds * 1000))
        request = [_REQUEST.pack(len(jobs), *times, limits.memory_bytes, limits.output_bytes)]
        for data, arguments, hash_seed in jobs:
            words = b""
            if arguments:
                words = b"".join([os.fsencode(word) + b"\0" for word in arguments])
            if hash_seed is not None:
                words = b"%s%d\0%s" % (HASH_SEED, hash_seed, words)
            request += (_JOB.pack(len(words), len(data)), words, data)

        try:
            self._socket.settimeout(patience_seconds)
            self._socket.sendall(b"".join(request))
            (count,) = _COUNT.unpack(self._replies.read(_COUNT.size))
            if not 1 <= count <= len(jobs):
                raise ServerLost("")
            return [self._read_run(limits) for _ in range(count)]
        except (OSError, struct.error):
            raise ServerLost(self._log.read_text(errors="replace").strip()) from None

    def close(self) -> None:
        """Stops the server, and returns once all that it started has ended."""
        self._resources.close()

    def _read_run(self, limits: Limits) -> Run:
        read = self._replies.read
        outcome, status, cpu, wall, peak, size, kept, errors = _RESULT.unpack(read(_RESULT.size))
        if kept > limits.output_bytes + MB or errors > _MAX_STDERR_BYTES:
            raise ServerLost("")
        stdout, stderr = read(kept), read(errors)
        if len(stdout) + len(stderr) != kept + errors:
            raise ServerLost("")
        if outcome == _REFUSED:
            raise Refused(stderr.decode(errors="replace"))
        return Run(status, outcome == _TIMED_OUT, cpu / 1e6, wall / 1e6, peak, size, stdout, stderr)

    def _stop(self) -> None:
        # Unlike close, shutdown also acts on the copies that forked workers hold.
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        try:
            self._process.wait(_CLOSING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def our_server(module: str) -> tuple[str, ...]:
    """Returns the command that runs a module of servers/. An import can use cached bytecode."""
    code = f"import sys; sys.path.append({str(SERVERS.parent)!r}); import servers.{module} as it"
    return (os.path.realpath(sys.executable), "-I", "-S", "-B", "-c", f"{code}; it.main()")


def _launcher_command(
    module: str,
    mode: str,
    environment: RunEnvironment,
    limits: Limits,
    overhead_bytes: int,
    work: Path,
) -> list[str]:
    """Returns the launcher's command line up to its `--`, inside the sandbox if there is one."""
    python = Path(sys.executable).resolve()
    sandbox = environment.sandbox
    # A warm server holds copies of an output, and its overhead allows for the usual limit.
    unusual_output_bytes = max(0, limits.output_bytes - OUTPUT_LIMIT_BYTES)
    # A warm server writes the inputs to files too.
    file_bytes = max(limits.output_bytes, INPUT_LIMIT_BYTES)
    start_in = environment.start_in
    scratch_bytes = environment.scratch_bytes
    if environment.has_case_folder:
        start_in = work  # It gets links to what the other folder holds.
        scratch_bytes += 2 * file_bytes  # Room for the input file and the output file.
    settings = {
        "cwd": environment.writable or start_in or work,
        "stderr": environment.stderr_end_bytes,
        "stack": environment.stack_bytes(limits),
        "memory": limits.memory_bytes + overhead_bytes + 3 * unusual_output_bytes,
        "output": file_bytes,
        "portable": is_portable(),
        "fixed_addresses": environment.fixed_addresses,
        "uid": sandbox and sandbox.uid,
        "processes": sandbox and sandbox.caps_processes and PROCESS_CAP,
    }
    words = [*our_server(module), mode, *_as_words(settings), *_file_settings(environment)]
    if sandbox is None:
        return words
    toolchains = (python.parent.parent, Path(sys.base_prefix), *environment.toolchains)
    readable = (SERVERS, *environment.readable)
    return sandbox.command(toolchains, readable, environment.writable, scratch_bytes) + words


def _file_settings(environment: RunEnvironment) -> list[str]:
    """Returns the KEY=VALUE arguments for servers/case_folder.py."""
    files = environment.files
    if not environment.has_case_folder:
        return []
    settings = {
        "input_file": files.input,
        "output_file": files.output,
        "keeps_stdout": files.keeps_stdout,
        "data": environment.start_in,
        "observed": environment.offered is not None,
        "offered": "/".join(environment.offered or ()),
    }
    return _as_words(settings)


def _as_words(settings: Mapping[str, object]) -> list[str]:
    """Returns the settings as KEY=VALUE arguments, leaving out those that are false or empty."""
    return [f"{key}={value}" for key, value in settings.items() if value]


def _variables(environment: RunEnvironment, work: Path) -> dict[str, str]:
    """Returns the environment variables of a server and its programs.

    Almost none of the caller's are passed on: they hold secrets, and settings that slow programs
    down.
    """
    tools = [str(root / "bin") for root in environment.toolchains]
    if environment.sandbox:
        inherited = _SYSTEM_PATH
    else:
        inherited = os.environ.get("PATH", _SYSTEM_PATH)
    variables = {
        "PATH": os.pathsep.join([*tools, inherited, _SYSTEM_PATH]),
        "LANG": "C.UTF-8",
        "HOME": str(work),
        "TMPDIR": str(work),
    }
    if libraries := os.environ.get("LD_LIBRARY_PATH"):
        variables["LD_LIBRARY_PATH"] = libraries
    return {**variables, **environment.variables}
