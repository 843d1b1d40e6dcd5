"""Detects whether a case has changed any of the library's objects that the program can reach."""

from __future__ import annotations

import builtins
import os
import sys
from types import ModuleType

from .library import FREE_MODULES, HARMLESS_CALLS

TYPE_CHECKING = False  # Importing `typing` takes as long as a hundred cases.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any, NoReturn

# The attributes of `sys` that each case gets anew, and so may change.
RENEWED_IN_SYS = frozenset(
    ["argv", "path", "stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"]
)
# Objects of these modules' types have no state but their attributes.
PLAIN_TYPE_MODULES = ("__future__", "_sitebuiltins", "builtins", "dataclasses", "types", "typing")
# CPython's type flags Py_TPFLAGS_HEAPTYPE and Py_TPFLAGS_IMMUTABLETYPE.
HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8
ABSENT = object()


class SharedObjects:
    """Watches what all cases share: modules, and the classes, functions and containers in them.

    A program reaches them only by the `names` in its source, and assigns only to the attributes
    that are `assigned` there. So little needs checking, and for most programs nothing.
    """

    def __init__(
        self,
        imports: Iterable[str],
        names: frozenset[str],
        assigned: frozenset[str],
        refuse: Callable[[str], NoReturn],
    ) -> None:
        self._names, self._assigned, self._refuse = names, assigned, refuse
        self._seen: set[int] = set()
        self._labels: list[str] = []
        self._spaces: list[Mapping[str, Any]] = []
        """The watched namespaces. `_labels` names them for messages, in the same order."""
        self._containers: list[tuple[str, Any, Any]] = []
        """(label, container, copy of its first content) for each list, dict or set in reach."""
        self._traps: list[tuple[ModuleType, str]] = []
        self.obstacle: str | None = None
        """Why the program cannot be watched, if it cannot."""
        for name in names.intersection(vars(builtins)):
            self._visit(name, vars(builtins)[name])
        for name in imports:
            if name in sys.modules:
                self._visit(name, sys.modules[name])
        if assigned:
            self._visit_all_classes()
        self._sizes = list(map(len, self._spaces))
        self._keys = list(map(frozenset, self._spaces)) if assigned else []
        self._values = [
            (label, space, name, space[name])
            for label, space in zip(self._labels, self._spaces)  # noqa: B905
            for name in assigned
            if name in space and not (space is vars(sys) and name in RENEWED_IN_SYS)
        ]

    def set_traps(self) -> None:
        """Replaces each function whose effect would last by a trap, which refuses the program.

        This must not happen in the zygote, which calls some of these functions itself.
        """
        for module, name in self._traps:
            setattr(module, name, self._trap(f"it uses {module.__name__}.{name}"))
        self._values = [(label, space, name, space[name]) for label, space, name, _ in self._values]

    def check(self) -> None:
        """Refuses the program if the last case changed something."""
        for label, container, copy in self._containers:
            if container != copy:
                self._refuse(f"it changes {label}")
        if self._assigned:
            for label, space, name, value in self._values:
                if space.get(name, ABSENT) is not value:
                    self._refuse(f"it changes {label}")
            if list(map(len, self._spaces)) != self._sizes:
                self._check_additions()

    def _check_additions(self) -> None:
        """Refuses the program if a watched namespace has gained a name that the program assigns.

        The library adds to its own modules and classes now and then, which does no harm.
        """
        private = tuple(name for name in self._assigned if name.startswith("__"))
        for index, space in enumerate(self._spaces):
            added = space.keys() - self._keys[index]
            if any(name in self._assigned or name.endswith(private) for name in added):
                self._refuse(f"it changes {self._labels[index]}")
            self._sizes[index] = len(space)

    def _visit(self, label: str, thing: Any, in_module: bool = False) -> None:
        """Starts watching `thing`, and all that the program's names can reach from it."""
        if id(thing) in self._seen:
            return
        self._seen.add(id(thing))
        if isinstance(thing, ModuleType):
            self._visit_module(thing)
        elif isinstance(thing, (list, dict, set, bytearray)):
            self._containers.append((label, thing, thing.copy()))
        elif thing is os.environ:
            self._visit(label, vars(thing)["_data"])
        elif in_module and not is_plain(thing):
            self.obstacle = f"it uses {label}"
        elif isinstance(thing, type):
            for base in thing.__mro__:
                self._visit_members(label, vars(base))
        elif hasattr(thing, "__dict__"):
            self._watch(label, vars(thing))
            self._visit_members(label, vars(thing))

    def _visit_members(self, label: str, space: Mapping[str, Any]) -> None:
        for name in self._names.intersection(space):
            self._visit(f"{label}.{name}", space[name])

    def _visit_module(self, module: ModuleType) -> None:
        title, space = module.__name__, vars(module)
        self._watch(f"the module {title}", space)
        for name in sorted(self._names.intersection(space)):
            thing, label = space[name], f"{title}.{name}"
            if module is sys and name in RENEWED_IN_SYS:
                continue
            harmless = title in FREE_MODULES or name in HARMLESS_CALLS.get(title, ())
            if harmless or not callable(thing):
                self._visit(label, thing, in_module=True)
            elif not isinstance(thing, type):
                # The name may well be that of a list's method, so only a call counts.
                self._traps.append((module, name))
            elif not issubclass(thing, BaseException):
                self.obstacle = f"it uses {label}"

    def _visit_all_classes(self) -> None:
        """Watches every mutable class, as `type(x)` reaches a class without naming it."""
        found, unvisited = set(), [object]
        while unvisited:
            for kind in type.__subclasses__(unvisited.pop()):
                if kind not in found:
                    found.add(kind)
                    unvisited.append(kind)
        for kind in found:
            if kind.__flags__ & HEAP_TYPE and not kind.__flags__ & IMMUTABLE_TYPE:
                self._watch(f"the class {kind.__name__}", vars(kind))

    def _watch(self, label: str, space: Mapping[str, Any]) -> None:
        self._labels.append(label)
        self._spaces.append(space)

    def _trap(self, reason: str) -> Callable[..., NoReturn]:
        return lambda *_, **__: self._refuse(reason)


def is_plain(thing: object) -> bool:
    """Whether an object has no hidden state, as a value or a function has none."""
    kind = type(thing)
    is_value = kind.__hash__ not in (None, object.__hash__)
    return is_value or callable(thing) or kind.__module__ in PLAIN_TYPE_MODULES
