"""The user's interpreter, stopped just short of running the program, and forked for each order.

    PYTHON zygote.py SCRIPT "MODULES TO PRELOAD" [SURVEY...]

A fork runs one case, for forker.py. Given a survey of the program, it runs many, for restorer.py.
Those two do all else, so that this process holds nothing that a cold run would not, and writes to
few pages between forks. This file must run on CPython 3.7 and later, and on PyPy.
"""

from __future__ import annotations

import _thread
import atexit
import gc
import io
import os
import resource  # noqa: F401  os.wait4 would load it after the modules are counted.
import sys
import types

# The descriptors of the sockets for orders and reports, and for the process ids of forks.
ORDERS, PIDS = 3, 4
LONGEST_ORDER_BYTES = 1 << 17
# Python's exit code if it cannot flush its standard streams.
FLUSH_FAILED = 120
IS_PYPY = sys.implementation.name == "pypy"


def import_worker() -> types.ModuleType:
    """Imports restoring/worker.py, and then forgets our package: the program may use its name."""
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
    setting, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    worker = __import__("servers.restoring.worker", fromlist=["Worker"])
    sys.dont_write_bytecode = setting
    del sys.path[0]
    for name in [name for name in sys.modules if name.partition(".")[0] == "servers"]:
        del sys.modules[name]
    return worker


def load(script: str, preloads: list[str]) -> types.CodeType:
    """Compiles the program, and makes the interpreter look as if it had been started on it."""
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        sys.path[0] = os.path.dirname(os.path.realpath(script))
    sys.argv[:] = [script]
    for name in preloads:
        try:
            __import__(name)
        except ImportError:
            continue  # Each case then meets the error at its own import statement.
    with open(script, "rb") as source:
        return compile(source.read(), script, "exec", dont_inherit=True)


def drop_fork_hook_of_threading() -> None:
    """Unregisters the hook by which `threading` forgets the other threads after a fork.

    There are none, and looking takes a quarter of a short case.
    """
    hook = getattr(sys.modules.get("threading"), "_after_fork", None)
    for holder in gc.get_referrers(hook) if hook else ():
        if isinstance(holder, list):
            holder.remove(hook)


def freeze() -> None:
    """Prepares the interpreter for cheap forks."""
    if not IS_PYPY:
        drop_fork_hook_of_threading()
        gc.collect()
        gc.freeze()  # A collection writes to every object that it visits, and so copies its page.


def install_main(script: str) -> None:
    """Replaces `__main__` by an empty module, as the interpreter makes one for `script`."""
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(
        __builtins__=sys.modules["builtins"],
        __cached__=None,
        __file__=script,
        __loader__=type(globals()["__loader__"])("__main__", script),
    )
    if sys.version_info < (3, 14):
        main.__annotations__ = {}


def serve() -> bytes:
    """Forks on each order, and reports how the child ended. Returns only in a child: its order."""
    os.write(ORDERS, b"ready")
    while True:
        order = os.read(ORDERS, LONGEST_ORDER_BYTES)
        if not order:
            os._exit(0)
        pid = os.fork()
        if pid == 0:
            return order
        os.write(PIDS, b"%d" % pid)
        _, status, usage = os.wait4(pid, 0)
        cpu_us = (usage.ru_utime + usage.ru_stime) * 1e6
        os.write(ORDERS, b"%d %d %d %d" % (status, cpu_us, usage.ru_maxrss, has_children()))


def begin_case(order: bytes) -> None:
    """Closes the zygote's sockets in a fork, and puts the order's arguments in `sys.argv`."""
    os.close(ORDERS)
    os.close(PIDS)
    if order != b"\0":
        sys.argv += map(os.fsdecode, order.split(b"\0")[1:-1])


def has_children() -> bool:
    """Whether a case left a process running. As we are a subreaper, it would be our child."""
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def exit_code(error: BaseException | None) -> int | None:
    """Returns the exit code after `error`, or None if only the real shutdown can tell it."""
    if error is None:
        return 0
    if isinstance(error, SystemExit):
        code = 0 if error.code is None else error.code
        if isinstance(code, int) and 0 <= code < 256:
            return code
        return None
    plain = isinstance(error, Exception) and sys.excepthook is sys.__excepthook__
    if plain:
        return 1
    return None


def is_inert(thing: object) -> bool:
    """Whether skipping this object's finalizer would go unnoticed."""
    if isinstance(thing, types.GeneratorType):
        return thing.gi_frame is None or thing.gi_code.co_name == "<genexpr>"
    if isinstance(thing, io.IOBase) and type(thing).__module__ == "_io":
        in_memory = isinstance(thing, (io.BytesIO, io.StringIO))
        return in_memory or thing.closed or not thing.writable()
    return False


def needs_shutdown() -> bool:
    """Whether the interpreter's own shutdown could do more than flush the standard streams."""
    if len(sys.modules) != module_count or atexit._ncallbacks() != exit_handler_count:
        return True
    if _thread._count() or sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
        return True
    made = gc.get_objects()  # Only what the case made: the rest is frozen.
    finalized_types = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    return bool(finalized_types) and not all(
        is_inert(thing) for thing in made if type(thing) in finalized_types
    )


def leave(error: BaseException | None) -> None:
    """Exits at once, or returns if the case needs the real shutdown, which costs several cases."""
    code = exit_code(error)
    if code is None or IS_PYPY:  # Its shutdown is short.
        return
    if _thread._count() and "threading" in sys.modules:
        sys.modules["threading"]._shutdown()  # Waits for the threads, as the real one first does.
    try:
        if needs_shutdown():
            return
        for stream in (sys.stdout, sys.stderr):
            if not stream.closed:
                stream.flush()
    except ValueError:  # A stream was detached.
        return
    except OSError:
        os._exit(FLUSH_FAILED)
    os._exit(code)


if __name__ == "__main__":
    script, preloads, *survey = sys.argv[1:]
    restoring = import_worker() if survey else None
    program = load(script, preloads.split())
    if restoring:
        install_main(script)
        worker = restoring.Worker(program, survey)
        freeze()
        worker.serve(serve())
    module_count, exit_handler_count = len(sys.modules), 0 if IS_PYPY else atexit._ncallbacks()
    freeze()
    install_main(script)  # Not frozen, or the shutdown would not close the program's files.
    begin_case(serve())
    # Not in a function: each frame here is one less for the program's recursion.
    try:
        exec(program, vars(sys.modules["__main__"]))
    except BaseException as error:
        leave(error)
        raise
    leave(None)
