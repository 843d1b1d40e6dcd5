"""Runs work in parallel: in a pool of forked processes, or in threads for calls that only wait.

A `Pool` is lazy. `submit` only queues a call, and calls are handed to workers while the parent
waits for some result. So the parent needs no thread, and can drop calls that it no longer needs.
"""

import gc
import os
import signal
import sys
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe, wait
from threading import Semaphore, Thread, Timer, get_ident
from types import FrameType
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from harness.errors import ProblemFault

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")

STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
_PARENT_CHECK_SECONDS = 0.2
"""How often a worker checks that its parent is alive."""
_UNWINDING_SECONDS = 3
"""How long an orphaned worker gets to clean up before it exits by force."""
_OBJECTS_PER_COLLECTION = 20_000
"""A worker's garbage collector threshold, raised so that it runs less often."""


class Stopped(KeyboardInterrupt):
    """Raised by a call that was interrupted in a worker, to hand back what it has so far."""

    def __init__(self, value: object) -> None:
        super().__init__()
        self.value = value


def in_parallel(function: Callable[[T], R], items: Sequence[T], jobs: int) -> list[R]:
    """Maps `function` over `items` in threads, `jobs` at a time. Raises the first item's error."""
    outcomes: dict[int, R | BaseException] = {}
    seats = Semaphore(jobs)

    def work(position: int) -> None:
        with seats:
            try:
                outcomes[position] = function(items[position])
            except BaseException as error:
                outcomes[position] = error

    # Daemons, unlike an executor's threads, do not hold up Ctrl-C until a compiler has finished.
    threads = [Thread(target=work, args=(n,), daemon=True) for n in range(len(items))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    results = []
    for _, outcome in sorted(outcomes.items()):
        if isinstance(outcome, BaseException):
            raise outcome
        results.append(outcome)
    return results


class Workers(Protocol[S_co]):
    """Calls functions on a state of type S, of which each worker has its own."""

    @property
    def size(self) -> int: ...

    def submit(
        self, function: Callable[Concatenate[S_co, P], R], /, *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], R]:
        """Queues a call. Returns a function that moves it to the front and awaits its result."""

    def hold(self) -> None:
        """Start none of the calls queued so far, unless its result is asked for."""


class InProcess(Generic[S]):
    """Workers that are just this process. A call is made only when its result is asked for."""

    size = 1

    def __init__(self, state: S) -> None:
        self._state = state

    def submit(
        self, function: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], R]:
        return lambda: function(self._state, *args, **kwargs)

    def hold(self) -> None:
        pass


@dataclass(eq=False)
class Task(Generic[R]):
    """A queued call. Calling it waits for the result."""

    pool: "Pool[Any]"
    call: tuple[Any, ...]
    outcome: tuple[bool, Any] | None = None
    """(True, result) or (False, exception), once the call has ended."""

    def __call__(self) -> R:
        self.pool.finish([self])
        assert self.outcome is not None
        succeeded, value = self.outcome
        if not succeeded:
            raise value
        result: R = value
        return result


class Pool(Generic[S]):
    """Workers that are forked processes, which inherit the loaded problem and so start at once."""

    def __init__(self, size: int, open_state: Callable[[], AbstractContextManager[S]]) -> None:
        self.size = size
        self._open_state = open_state
        self._pids: dict[Connection, int] = {}
        self._idle: list[Connection] = []
        self._busy: dict[Connection, Task[Any]] = {}
        self._queue: deque[Task[Any]] = deque()

    def submit(
        self, function: Callable[Concatenate[S, P], R], /, *args: P.args, **kwargs: P.kwargs
    ) -> Task[R]:
        task = Task[R](self, (function, args, kwargs))
        self._queue.append(task)
        return task

    def hold(self) -> None:
        self._queue.clear()

    def finish(self, tasks: Sequence[Task[Any]], most_seconds: float | None = None) -> None:
        """Runs the queue, `tasks` first, until one ends or no worker replies for `most_seconds`."""
        for task in reversed(tasks):
            if task.outcome is None and task not in self._busy.values():
                with suppress(ValueError):
                    self._queue.remove(task)
                self._queue.appendleft(task)

        while not any(task.outcome for task in tasks):
            while self._queue and (self._idle or len(self._pids) < self.size):
                if self._idle:
                    worker = self._idle.pop()
                else:
                    worker = self._start_worker()
                self._busy[worker] = self._queue.popleft()
                with suppress(ConnectionError):  # Its end is noticed below.
                    worker.send(self._busy[worker].call)

            ready = wait(list(self._busy), most_seconds)
            if not ready:
                return
            for worker in [worker for worker in self._busy if worker in ready]:
                try:
                    self._busy.pop(worker).outcome = worker.recv()
                except (EOFError, ConnectionError):
                    raise ProblemFault("a worker process ended without a word") from None
                self._idle.append(worker)

    def close(self) -> None:
        """Stop the workers, whatever they are doing, and wait while they clean up.

        A task that ends meanwhile, or raises Stopped, still gets its outcome.
        """
        for worker, pid in self._pids.items():
            if worker not in self._idle:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGTERM)
        for worker in self._pids:
            if task := self._busy.pop(worker, None):
                with suppress(Exception):  # Either end may have been cut off in mid-message.
                    task.outcome = worker.recv()
            worker.close()
        while self._pids:
            with suppress(ChildProcessError):  # If the caller ignores SIGCHLD.
                os.waitpid(self._pids.popitem()[1], 0)

    def _start_worker(self) -> Connection:
        ours, theirs = Pipe()
        parent_pid = os.getpid()
        # A signal between the fork and the worker's own handlers would run the parent's.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                pid = os.fork()
            if pid == 0:
                try:
                    for connection in (ours, *self._pids):
                        connection.close()
                    watch = Thread(
                        target=_watch_parent, args=(parent_pid, get_ident()), daemon=True
                    )
                    with suppress(RuntimeError):  # An inherited limit may leave no room for it.
                        watch.start()
                    _worker_main(theirs, self._open_state)
                finally:
                    os._exit(0)
            self._pids[ours] = pid
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        theirs.close()
        return ours


def _worker_main(parent: Connection, open_state: Callable[[], AbstractContextManager[Any]]) -> None:
    """A worker's main loop: receives calls from the parent, and sends back their outcomes."""
    os.setpgid(0, 0)  # Ctrl-C goes to the parent alone, which then stops us in order.
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _unwind)
    sys.unraisablehook = _stop_again
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    # A batch is thousands of small objects without cycles, which the collector would search often.
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)

    with open_state() as state:
        while True:
            function, args, kwargs = parent.recv()
            try:
                outcome = (True, function(state, *args, **kwargs))
            except Stopped as stopped:
                parent.send((True, stopped.value))
                return
            except Exception as error:
                error.add_note(traceback.format_exc())
                outcome = (False, error)
            parent.send(outcome)


def _watch_parent(parent_pid: int, working_thread: int) -> None:
    """Ends this worker once its parent has died, which a busy worker would not notice."""
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    while os.getppid() == parent_pid:
        time.sleep(_PARENT_CHECK_SECONDS)
    signal.pthread_kill(working_thread, signal.SIGTERM)
    time.sleep(_UNWINDING_SECONDS)
    os._exit(1)


def _stop_again(lost: "sys.UnraisableHookArgs") -> None:
    """Resends a stop whose KeyboardInterrupt was lost in a finalizer or a collector's callback."""
    if lost.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(lost)
        return
    signal.signal(signal.SIGTERM, _unwind)
    Timer(0.01, os.kill, (os.getpid(), signal.SIGTERM)).start()


def _unwind(signal_number: int, frame: FrameType | None) -> None:
    """The SIGTERM handler: raises KeyboardInterrupt, and ignores repeats during the clean-up."""
    signal.signal(signal_number, signal.SIG_IGN)
    raise KeyboardInterrupt
