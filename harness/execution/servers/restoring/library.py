"""The part of the library that a program may use and still share its process with other cases."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FREE_MODULES = _words(
    """
    __future__ abc argparse array base64 bisect cmath collections collections.abc contextlib copy
    dataclasses datetime decimal enum fractions functools graphlib hashlib heapq io itertools json
    math numbers operator os.path pathlib posixpath pprint queue random re statistics string struct
    textwrap types typing unicodedata __pypy__.builders
    """
)
"""Modules in which no call has an effect on the next case, unless settings.py undoes it."""

HARMLESS_CALLS = {
    "__pypy__": _words("newlist_hint resizelist_hint"),
    "atexit": _words("register unregister"),
    "gc": _words("collect disable enable get_threshold isenabled set_threshold"),
    "os": _words(
        """
        _exit close fdopen fspath fstat getcwd getenv isatty listdir lseek lstat read stat urandom
        write
        """
    ),
    "pypyjit": _words("set_param"),
    "resource": _words("getrlimit setrlimit"),
    "sys": _words(
        """
        exc_info exit get_int_max_str_digits getdefaultencoding getrecursionlimit getsizeof intern
        set_int_max_str_digits setrecursionlimit setswitchinterval
        """
    ),
    "threading": _words("Condition Event Lock RLock Semaphore Thread local stack_size"),
    "time": _words(
        """
        asctime ctime gmtime localtime mktime monotonic monotonic_ns perf_counter perf_counter_ns
        sleep strftime time time_ns
        """
    ),
    "traceback": _words("format_exc print_exc"),
}
"""For the other modules that may be imported, the calls that have no lasting effect."""

MODULES = FREE_MODULES.union(HARMLESS_CALLS)

FILE_OPENERS = _words("FileIO FileType fdopen open pathlib")
"""A program that has none of these names makes no file."""

DESCRIPTOR_NAMES = FILE_OPENERS | _words("fileno name os raw readable seek tell truncate writable")
"""A program that has none of these names cannot tell whether its standard streams are files."""
