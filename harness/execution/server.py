"""The client's side of servers/protocol.md, and the life of the process behind it."""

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
SCRATCH_BYTES = 128 * MB

_REQUEST = struct.Struct("<IIIQQ")
_JOB = struct.Struct("<II")
_COUNT = struct.Struct("<I")
_RESULT = struct.Struct("<BiQQQQII")
_TIMED_OUT, _REFUSED = 1, 2
_LONGEST_STDERR_BYTES = MB
_SMALLEST_STACK_BYTES = 128 * MB
_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
_CLOSING_SECONDS = 5


class Job(NamedTuple):
    """The input and the arguments of one run."""

    input: bytes
    arguments: tuple[str, ...] = ()
    hash_seed: int | None = None
    """Only for a Python program."""


class Refused(Exception):
    """The server cannot run this program. The message says why."""


class ServerLost(Exception):
    """The server ended, fell silent or spoke nonsense. The message is its error output, if any."""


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
    own_stack_bytes: int | None = None
    """In place of the rule that the stack may fill the memory limit."""
    start_in: Path | None = None
    """In place of an empty folder."""
    is_linked: bool = False
    """Each cold run gets a folder of links to what `start_in` holds, for files of its own."""
    stderr_end_bytes: int = 8 << 10
    """How much is kept of each end of the error output."""
    files: NamedFiles = STANDARD_STREAMS
    offered: tuple[str, ...] | None = None
    """If set, these files are provided too, and what a cold run has used replaces its output."""

    @property
    def has_case_folder(self) -> bool:
        return bool(self.files) or self.offered is not None or self.is_linked

    def stack_bytes(self, limits: Limits) -> int:
        return self.own_stack_bytes or max(limits.memory_bytes, _SMALLEST_STACK_BYTES)


class Server:
    """A launcher, which either serves cold runs of `command` or keeps it alive as a warm server."""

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
                work = SCRATCH
            else:
                work = home / "work"
            (home / "work").mkdir()
            self._socket, theirs = socket.socketpair()
            stack.enter_context(self._socket)
            self._replies = self._socket.makefile("rb", buffering=1 << 16)
            stack.callback(self._replies.close)
            launcher = _launcher(self.module, mode, environment, limits, overhead_bytes, work)
            if mode == "keep" and environment.files:
                command = (*our_server("file_relay"), *_file_settings(environment), "--", *command)
            with theirs, self._log.open("wb") as log:
                self._process = subprocess.Popen(
                    [*launcher, "--", *command],
                    stdin=theirs.fileno(),
                    stdout=theirs.fileno(),
                    stderr=log,
                    env=_variables(environment, work),
                    start_new_session=True,
                )
            stack.callback(self._stop)
            self._resources = stack.pop_all()

    def exchange(self, jobs: Sequence[Job], limits: Limits, patience_seconds: float) -> list[Run]:
        """The runs of the first few jobs: at least one."""
        times = (round(limits.cpu_seconds * 1000), round(limits.wall_seconds * 1000))
        request = [_REQUEST.pack(len(jobs), *times, limits.memory_bytes, limits.output_bytes)]
        for data, arguments, hash_seed in jobs:
            words = (
                b"".join([os.fsencode(word) + b"\0" for word in arguments]) if arguments else b""
            )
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
        """Returns once all that the server started has ended."""
        self._resources.close()

    def _read_run(self, limits: Limits) -> Run:
        read = self._replies.read
        outcome, status, cpu, wall, peak, size, kept, errors = _RESULT.unpack(read(_RESULT.size))
        if kept > limits.output_bytes + MB or errors > _LONGEST_STDERR_BYTES:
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
    """The command that runs a module of servers/. As an import, it needs no compiling."""
    code = f"import sys; sys.path.append({str(SERVERS.parent)!r}); import servers.{module} as it"
    return (os.path.realpath(sys.executable), "-I", "-S", "-B", "-c", f"{code}; it.main()")


def _launcher(
    module: str,
    mode: str,
    environment: RunEnvironment,
    limits: Limits,
    overhead_bytes: int,
    work: Path,
) -> list[str]:
    python = Path(sys.executable).resolve()
    sandbox = environment.sandbox
    # A warm server holds copies of an output, and its overhead allows for the usual limit.
    unusual_output_bytes = max(0, limits.output_bytes - OUTPUT_LIMIT_BYTES)
    # A warm server writes the inputs to files too.
    file_bytes = max(limits.output_bytes, INPUT_LIMIT_BYTES)
    start_in, scratch_bytes = environment.start_in, environment.scratch_bytes
    if environment.has_case_folder:
        start_in = work  # It gets links to what the other folder holds.
        scratch_bytes += 2 * file_bytes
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
    """Those of servers/case_folder.py."""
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
    return [f"{key}={value}" for key, value in settings.items() if value]


def _variables(environment: RunEnvironment, work: Path) -> dict[str, str]:
    """Almost nothing of the caller's: it holds secrets, and settings that slow programs down."""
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
