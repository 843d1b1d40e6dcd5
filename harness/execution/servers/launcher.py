"""The small process that starts programs, holds them to their limits and cleans up after them.

Limits must be set between fork and exec, which is slow and unsafe in a large process with threads.
This one runs under `python -I -S` and imports little.

    launcher serve KEY=VALUE... -- COMMAND...   run COMMAND afresh for each job (protocol.md)
    launcher keep  KEY=VALUE... -- COMMAND...   run COMMAND once: a warm server

Standard input and output are one socket. When it closes, nothing started here is left running.
"""

import os
import resource
import select
import sys
import time

from .case_folder import CaseFolder, ObservedFolder
from .system import Linux, Posix, cap_processes, forget_caller, kill, set_soft_limit, signal
from .wire import (
    CHUNK_BYTES,
    COUNT,
    ENDED,
    JOB,
    REFUSED,
    REQUEST,
    RESULT,
    TIMED_OUT,
    receive,
    send,
    split_hash_seed,
)

# How often a running program is checked against its limits.
TICK_SECONDS = 0.01
# How often all of its descendants are counted in too, which takes a scan of /proc.
CENSUS_SECONDS = 0.1
# Time spent waiting for a core extends the wall limit, to at most this many times its length.
LONGEST_WAIT_FACTOR = 10
MAXRSS_UNIT_BYTES = 1 if sys.platform == "darwin" else 1024

# A process's peak memory starts at the size of the one that it was forked from: 8 MB, for us. So a
# shell makes the fork, says the child's id on descriptor 4, and ends. The child is then ours to
# wait for, and starts the program when descriptor 3 closes.
HAND_OVER = 'exec 5<&0; { read _ <&3; exec "$@" <&5 3<&- 4>&- 5<&-; } & echo $! >&4'
SHELL_NAME = "ojstress-launcher"
# The shell's exit codes for a command that it cannot run or cannot find.
CANNOT_EXECUTE = (126, 127)


class Launcher:
    """Starts one command under its limits, and leaves nothing of it behind."""

    def __init__(self, settings: dict[str, str], command: list[str]) -> None:
        self.settings = settings
        self.command = command
        if "uid" in settings:
            os.setgroups([])
            os.setgid(int(settings["uid"]))
            os.setuid(int(settings["uid"]))
        if "portable" in settings:
            self.system = Posix()
        else:
            self.system = Linux("fixed_addresses" in settings)
        forget_caller()
        set_soft_limit(resource.RLIMIT_CORE, 0)
        if "processes" in settings:
            cap_processes(int(settings["processes"]))

        # SIGCHLD makes this pipe readable, so that a child's end wakes a poll.
        self.child_ended, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self.environment = dict(os.environb)

    def keep(self) -> None:
        """Runs a warm server until it ends, outgrows its memory, or the socket closes."""
        silence = os.open(os.devnull, os.O_WRONLY)
        pid = self.start(self.command, (0, 1, silence), int(self.settings["output"]), None)
        events = self.poller(0)
        try:
            while not os.waitpid(pid, os.WNOHANG)[0]:
                ready = dict(events.poll(2 * TICK_SECONDS * 1000))
                if 0 in ready or self.system.usage(pid, False)[1] > int(self.settings["memory"]):
                    return
                if ready:
                    os.read(self.child_ended, CHUNK_BYTES)
        finally:
            kill(-pid)
            self.system.kill_strays()

    def serve(self) -> None:
        """Answers requests of one job each. Data only passes through, so that we stay small."""
        folder_class = ObservedFolder if "observed" in self.settings else CaseFolder
        folder = folder_class(os.environ["TMPDIR"], self.settings)
        while True:
            _, cpu_ms, wall_ms, memory_bytes, output_bytes = REQUEST.unpack(receive(REQUEST.size))
            arguments_size, input_size = JOB.unpack(receive(JOB.size))
            hash_seed, words = split_hash_seed(receive(arguments_size))
            arguments = [os.fsdecode(word) for word in words.split(b"\0")[:-1]]
            self.environment = environment_with(hash_seed)

            stdin, stdout = self.system.anonymous_file(), self.system.anonymous_file()
            for offset in range(0, input_size, CHUNK_BYTES):
                send(stdin, receive(min(CHUNK_BYTES, input_size - offset)))
            os.lseek(stdin, 0, os.SEEK_SET)
            folder.provide(stdin)

            facts, stderr = self.run(
                arguments, stdin, stdout, cpu_ms / 1000, wall_ms / 1000, memory_bytes, output_bytes
            )
            if os.fstat(stdout).st_size <= output_bytes:
                folder.collect(stdout, output_bytes)

            size = os.fstat(stdout).st_size
            if size <= output_bytes:
                kept = size
            else:
                kept = min(size, CHUNK_BYTES)
            reply = COUNT.pack(1) + RESULT.pack(*facts, size, kept, len(stderr))
            for offset in range(0, kept, CHUNK_BYTES):
                if offset:
                    send(1, reply)
                    reply = b""
                reply += os.pread(stdout, min(CHUNK_BYTES, kept - offset), offset)
            os.close(stdin)
            os.close(stdout)
            folder.clear()
            send(1, reply + stderr)

    def run(
        self,
        arguments: list[str],
        stdin: int,
        stdout: int,
        cpu_limit: float,
        wall_limit: float,
        memory_limit: int,
        output_limit: int,
    ) -> tuple[tuple[int, int, int, int, int], bytes]:
        """Runs the command once, and kills it at a limit. Times are in seconds, sizes in bytes.

        Returns (outcome, exit code, CPU µs, wall µs, peak bytes), and the error output.
        """
        errors, errors_end = os.pipe()
        os.set_blocking(errors, False)
        stderr = Ends(int(self.settings["stderr"]))
        began = time.monotonic()
        try:
            streams = (stdin, stdout, errors_end)
            group, pid = self.start_small(
                self.command + arguments, streams, output_limit, cpu_limit
            )
        except OSError as error:
            os.close(errors)
            return (REFUSED, 0, 0, 0, 0), str(error.strerror).encode()
        finally:
            os.close(errors_end)

        events = self.poller(0, errors)
        timed_out, cpu, peak = False, 0.0, 0
        look_at, census_at, deadline = TICK_SECONDS, CENSUS_SECONDS, wall_limit
        try:
            while True:
                ready = dict(events.poll(TICK_SECONDS * 1000))
                if 0 in ready:
                    self.attend(pid)
                if errors in ready and not stderr.read(errors):
                    events.unregister(errors)
                wall = time.monotonic() - began
                if self.child_ended in ready:
                    os.read(self.child_ended, CHUNK_BYTES)
                    ended, status, usage = os.wait4(pid, os.WNOHANG)
                    if ended:
                        break

                if wall < look_at:
                    continue
                used, resident = self.system.usage(pid, everyone=wall >= census_at)
                cpu, peak, look_at = max(cpu, used), max(peak, resident), wall + TICK_SECONDS
                if wall >= census_at:
                    census_at = wall + CENSUS_SECONDS
                if wall > deadline:
                    # Time spent waiting for a core is the machine's, not the program's.
                    queued = self.system.seconds_queued(pid)
                    deadline = min(wall_limit + queued, LONGEST_WAIT_FACTOR * wall_limit)
                timed_out = timed_out or cpu > cpu_limit or wall > deadline
                if timed_out or peak > memory_limit or os.fstat(stdout).st_size > output_limit:
                    kill(pid)
        finally:
            kill(-group)
            self.system.kill_strays()

        while stderr.read(errors):
            pass
        os.close(errors)
        code = os.waitstatus_to_exitcode(status)
        if code in CANNOT_EXECUTE and stderr.head.startswith(SHELL_NAME.encode()):
            return (REFUSED, 0, 0, 0, 0), stderr.head.rpartition(b": ")[2].strip()
        cpu = max(cpu, usage.ru_utime + usage.ru_stime)
        peak = max(peak, usage.ru_maxrss * MAXRSS_UNIT_BYTES)
        if timed_out or code == -signal.SIGXCPU:
            outcome = TIMED_OUT
        else:
            outcome = ENDED
        return (outcome, code, int(cpu * 1e6), int(wall * 1e6), peak), bytes(stderr)

    def attend(self, pid: int) -> None:
        """Handles an event on the socket while `pid` runs. Here, it can only have closed."""
        raise EOFError

    def start_small(
        self, command: list[str], streams: tuple[int, ...], output: int, cpu: float
    ) -> tuple[int, int]:
        """Starts `command` so that none of our memory counts towards its peak (see HAND_OVER).

        Returns its process group and its process id.
        """
        if not isinstance(self.system, Linux):
            pid = self.start(command, streams, output, cpu)
            return pid, pid
        (gate, gate_end), (report, report_end) = os.pipe(), os.pipe()
        try:
            shell = ["/bin/sh", "-c", HAND_OVER, SHELL_NAME, *command]
            group = self.start(shell, (*streams, gate, report_end), output, cpu)
            if os.waitpid(group, 0)[1]:
                raise OSError(0, "there is no room for another process")
            return group, int(os.read(report, 32))
        finally:
            for descriptor in (gate, gate_end, report, report_end):
                os.close(descriptor)

    def start(
        self, command: list[str], streams: tuple[int, ...], output: int, cpu: float | None
    ) -> int:
        """Starts `command` in a session of its own, and returns its id. Raises OSError if not."""
        # A successful exec closes this pipe. After a failed one, it carries the errno.
        failure, failure_end = os.pipe()
        pid = os.fork()
        if pid == 0:
            try:
                os.setsid()
                for target, stream in enumerate(streams):
                    os.dup2(stream, target)
                set_soft_limit(resource.RLIMIT_STACK, int(self.settings["stack"]))
                set_soft_limit(resource.RLIMIT_FSIZE, output + 1)
                if cpu is not None:  # Only a backstop: `run` stops the program sooner.
                    set_soft_limit(resource.RLIMIT_CPU, int(cpu) + 2)
                for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
                    signal.signal(ignored_by_python, signal.SIG_DFL)
                os.chdir(self.settings["cwd"])
                os.execve(command[0], command, self.environment)
            except OSError as error:
                os.write(failure_end, str(error.errno).encode())
            finally:
                os._exit(127)
        os.close(failure_end)
        errno = os.read(failure, 16)
        os.close(failure)
        if errno:
            os.waitpid(pid, 0)
            raise OSError(int(errno), os.strerror(int(errno)))
        return pid

    def poller(self, socket: int, *pipes: int) -> "select.poll":
        """Returns a poll object for the socket's closing, a child's end, and `pipes`."""
        events = select.poll()
        events.register(socket, select.POLLHUP)
        for pipe in (self.child_ended, *pipes):
            events.register(pipe, select.POLLIN)
        return events


class Ends:
    """Keeps the first and the last `size` bytes of a stream of any length."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.head = self.tail = b""
        self.cut = False

    def read(self, descriptor: int) -> bool:
        """Reads one chunk without blocking. Returns whether there was any."""
        try:
            data = os.read(descriptor, CHUNK_BYTES)
        except BlockingIOError:
            return False
        room = self.size - len(self.head)
        self.head += data[:room]
        self.tail += data[room:]
        self.cut = self.cut or len(self.tail) > self.size
        self.tail = self.tail[-self.size :]
        return bool(data)

    def __bytes__(self) -> bytes:
        if not self.cut:
            return self.head + self.tail
        # Half a line would be shown as a line of its own.
        head, tail = self.head.rpartition(b"\n")[0], self.tail.partition(b"\n")[2]
        return (head or self.head) + b"\n...\n" + (tail or self.tail)


def environment_with(hash_seed: bytes | None) -> dict[bytes, bytes]:
    """Returns our environment, with PYTHONHASHSEED set if a seed is given."""
    environment = dict(os.environb)
    if hash_seed is not None:
        environment[b"PYTHONHASHSEED"] = hash_seed
    return environment


def parse_arguments(words: list[str]) -> tuple[dict[str, str], list[str]]:
    """Returns the settings and the command in `KEY=VALUE... -- COMMAND...`."""
    split = words.index("--")
    settings = {key: value for key, _, value in (word.partition("=") for word in words[:split])}
    return settings, words[split + 1 :]


def main(kind: type[Launcher] = Launcher) -> None:
    mode, *words = sys.argv[1:]
    launcher = kind(*parse_arguments(words))
    try:
        if mode == "serve":
            launcher.serve()
        else:
            launcher.keep()
    except (EOFError, ConnectionError):
        os._exit(0)
