"""Resets the settings of the process that programs often change, such as the recursion limit."""

from __future__ import annotations

import _thread
import abc
import gc
import resource
import sys
from os import urandom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

# The size of the fresh seed that `random` gets for each case.
SEED_BYTES = 16


def resets(names: frozenset[str], refuse: Callable[[str], NoReturn]) -> Iterator[Callable[[], Any]]:
    """Yields a function to reset each setting that a program with these `names` may change."""
    for setter, getter in (
        ("setrecursionlimit", "getrecursionlimit"),
        ("set_int_max_str_digits", "get_int_max_str_digits"),
        ("setswitchinterval", "getswitchinterval"),
    ):
        if setter in names and hasattr(sys, setter):
            yield calling(getattr(sys, setter), getattr(sys, getter)())
    if "path" in names:
        yield calling(reset_path, tuple(sys.path))
    if "stack_size" in names:
        yield calling(_thread.stack_size, 0)
    if "disable" in names:
        yield gc.enable
    if "set_threshold" in names and hasattr(gc, "set_threshold"):
        yield calling(gc.set_threshold, *gc.get_threshold())
    if "set_param" in names and "pypyjit" in sys.modules:
        yield calling(sys.modules["pypyjit"].set_param, "default")
    if "setrlimit" in names:
        yield calling(reset_stack_limit, resource_limits(), refuse)
    if "register" in names:
        yield calling(check_virtual_subclasses, abc.get_cache_token(), refuse)
    if "decimal" in sys.modules:
        decimal = sys.modules["decimal"]
        yield lambda: decimal.setcontext(decimal.Context())
    if "random" in sys.modules:
        # Twice as fast as `seed()`, which fills the generator's whole state from the system.
        seed = sys.modules["random"].seed
        yield lambda: seed(int.from_bytes(urandom(SEED_BYTES), "little"))


def calling(function: Callable[..., Any], *arguments: Any) -> Callable[[], Any]:
    """Like `functools.partial`, without the import."""
    return lambda: function(*arguments)


def reset_path(path: tuple[str, ...]) -> None:
    sys.path = list(path)


def resource_limits() -> dict[int, tuple[int, int]]:
    kinds = [kind for name, kind in vars(resource).items() if name.startswith("RLIMIT_")]
    return {kind: resource.getrlimit(kind) for kind in kinds}


def reset_stack_limit(
    before: dict[int, tuple[int, int]], refuse: Callable[[str], NoReturn]
) -> None:
    """Restores the stack's soft limit, and refuses the program if it changed any other limit.

    Other limits count what earlier cases used, and a hard limit cannot be raised again.
    """
    stack = resource.RLIMIT_STACK
    if resource.getrlimit(stack)[1] == before[stack][1]:
        resource.setrlimit(stack, before[stack])
    if any(resource.getrlimit(kind) != limit for kind, limit in before.items()):
        refuse("it changes a resource limit")


def check_virtual_subclasses(token: object, refuse: Callable[[str], NoReturn]) -> None:
    """Refuses the program if it has called `register` on an abstract base class."""
    if abc.get_cache_token() != token:
        refuse("it registers a virtual subclass")
