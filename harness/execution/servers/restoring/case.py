"""Runs the program once, from new globals and streams to where a cold process would exit."""

from __future__ import annotations

import _thread
import atexit
import builtins
import gc
import io
import marshal
import os
import sys
from types import CodeType, ModuleType

from . import settings
from .library import FILE_OPENERS
from .shared import SharedObjects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

IS_PYPY = sys.implementation.name == "pypy"
# Python's exit codes for an uncaught exception, and for streams that it cannot flush.
UNCAUGHT, FLUSH_FAILED = 1, 120


class Program:
    """The compiled program, and all that it takes to run it as if for the first time.

    The four sets are what warm/python_survey.py found in its source. `refuse` ends the process.
    """

    def __init__(
        self,
        code: CodeType,
        imports: frozenset[str],
        names: frozenset[str],
        assigned: frozenset[str],
        finalizers: frozenset[str],
        refuse: Callable[[str], NoReturn],
    ) -> None:
        self._code, self._refuse = code, refuse
        self._marshalled = marshal.dumps(code)
        self._script = sys.argv[0]
        self._folder = os.path.dirname(self._script) + os.sep
        self._globals = dict(vars(sys.modules["__main__"]))
        self._has_finalizers = bool(finalizers or names & FILE_OPENERS)
        self.makes_files = bool(names & FILE_OPENERS)
        self._opened: list[Any] = []
        if IS_PYPY and self.makes_files:
            self._track_files()
        cache_compiled_modules(type(self._globals["__loader__"]))
        atexit._clear()
        self._resets = list(settings.resets(names, refuse))
        self._shared = SharedObjects(imports, names, assigned, refuse)
        self._module_count = len(sys.modules)
        self._obstacle = self._shared.obstacle
        if IS_PYPY and finalizers:
            self._obstacle = f"it uses {min(finalizers)}, which PyPy may clean up in a later case"
        # Put aside, as any program that has a loop with `enumerate` gets a trap in its place.
        threading: Any = sys.modules.get("threading")
        self._list_threads: Any = threading and "Thread" in names and threading.enumerate

    def begin(self) -> None:
        """Sets the traps, or refuses the program. Called once, in the process for the cases."""
        if self._obstacle:
            self._refuse(self._obstacle)
        self._shared.set_traps()

    def run(self, arguments: list[str], stdin: Any, stdout: Any, stderr: Any) -> int:
        """Runs one case, and returns its exit code. `stdout` is then flushed and closed."""
        sys.argv = [self._script, *arguments]
        vars(sys).update(stdin=stdin, stdout=stdout, stderr=stderr)
        vars(sys).update(__stdin__=stdin, __stdout__=stdout, __stderr__=stderr)
        if not IS_PYPY:
            gc.freeze()  # So that a collection visits only what this case makes.
        main = sys.modules["__main__"] = ModuleType("__main__")
        vars(main).update(self._globals)
        if "__annotations__" in self._globals:
            main.__annotations__ = {}
        # PyPy's machine code belongs to a code object, and its frames take less of the stack.
        if IS_PYPY:
            code = marshal.loads(self._marshalled)
        else:
            code = self._code
        try:
            exec(code, vars(main))
            status = 0
        except SystemExit as exit:
            status = exit_code(exit.code)
        except KeyboardInterrupt:
            self._refuse("it raises KeyboardInterrupt")
        except BaseException:
            status = UNCAUGHT
        del main

        # From here on, the steps are those of Py_FinalizeEx.
        if self._list_threads:
            self._await_threads()
        atexit._run_exitfuncs()
        atexit._clear()
        # With `&`, the second stream is flushed even if the first fails.
        if not (flush(sys.stdout) & flush(sys.stderr)):
            status = FLUSH_FAILED
        if self._has_finalizers and not IS_PYPY and gc.isenabled():
            gc.collect()  # Sets the order in which the next one ends the layers of a file.
        sys.stdin, sys.stdout, sys.stderr = stdin, stdout, stderr
        self._drop_modules()
        if IS_PYPY:
            self._close_files()
        else:
            gc.collect()
            if gc.get_objects():
                self._check_survivors()
        close(stdout)  # Even if that fails, nothing is left to reach the next case.
        self._shared.check()
        for reset in self._resets:
            reset()
        return status

    def _await_threads(self) -> None:
        """Joins the program's threads. Refuses the program if a daemon thread is left."""
        while True:
            others = [it for it in self._list_threads() if it.ident != _thread.get_ident()]
            awaited = [thread for thread in others if not thread.daemon]
            if not awaited:
                break
            awaited[0].join()
        if others:
            self._refuse("it leaves a thread running when it exits")

    def _drop_modules(self) -> None:
        """Unloads the program's own modules. Those that the library has loaded stay."""
        sys.modules["__main__"] = None  # type: ignore[assignment]
        if len(sys.modules) != self._module_count:
            for name in list(sys.modules)[self._module_count :]:
                if self._is_own(vars(sys.modules[name])):
                    del sys.modules[name]
            self._module_count = len(sys.modules)

    def _is_own(self, namespace: dict[str, Any]) -> bool:
        """Whether `namespace` is that of one of the program's own modules."""
        place = namespace.get("__file__") or next(iter(namespace.get("__path__") or ()), None)
        return isinstance(place, str) and place.startswith(self._folder)

    def _has_survived(self) -> bool:
        """Whether any of the program's globals are alive. `gc` lists only this case's objects."""
        return any(
            type(thing) is dict and "__builtins__" in thing and self._is_own(thing)
            for thing in gc.get_objects()
        )

    def _check_survivors(self) -> None:
        """Refuses the program if its globals stay alive even once `typing` drops its caches."""
        if self._has_survived():
            for clear_cache in getattr(sys.modules.get("typing"), "_cleanups", ()):
                clear_cache()
            gc.collect()
            self._shared.check()  # It may give a better reason.
            if self._has_survived():
                self._refuse("the library keeps some of its objects")

    def _track_files(self) -> None:
        """Makes `open` record each file, so that the case's end can close it.

        PyPy would close a forgotten file, and so its descriptor, in some later case.
        """
        real_open = io.open

        def tracked_open(*arguments: Any, **options: Any) -> Any:
            self._opened.append(real_open(*arguments, **options))
            return self._opened[-1]

        builtins.open = io.open = tracked_open

    def _close_files(self) -> None:
        while self._opened:
            file = self._opened.pop()
            if not file.closed and file.writable():
                self._refuse("it leaves a file open for writing")
            close(file)


def flush(stream: Any) -> bool:
    """Flushes a stream if it is open. Returns False if that fails."""
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:
        return False
    return True


def close(stream: Any) -> None:
    try:
        stream.close()
    except (OSError, ValueError):  # Its descriptor was closed, or its buffer detached.
        return


def exit_code(argument: object) -> int:
    """Returns the exit code that `sys.exit(argument)` gives."""
    if isinstance(argument, int):
        if -sys.maxsize - 1 <= argument <= sys.maxsize:
            return argument & 0xFF
        return 0xFF
    if argument is None:
        return 0
    return UNCAUGHT


def cache_compiled_modules(loader: Any) -> None:
    """Makes the `loader` class keep compiled modules in memory.

    The program's own modules are imported in each case, from a folder that may be read-only.
    """
    get_code, compiled = loader.get_code, {}

    def get_cached_code(self: Any, name: str) -> Any:
        if self.path not in compiled:
            compiled[self.path] = marshal.dumps(get_code(self, name))
        return marshal.loads(compiled[self.path])

    loader.get_code = get_cached_code
