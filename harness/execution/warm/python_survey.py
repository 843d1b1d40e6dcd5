"""Scans a Python program's source for the ways in which it may change the process that runs it.

The result tells servers/restoring what to watch and to reset between cases.
"""

import ast
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from harness.execution.server import Refused
from harness.execution.servers.restoring.library import MODULES

# Each of these gives a way to an object that the source does not name.
_INDIRECT_NAMES = frozenset(
    """
    __builtins__ __import__ __loader__ __spec__ breakpoint delattr eval exec getattr globals help
    locals setattr vars
    """.split()  # noqa: SIM905
)
_INDIRECT_ATTRIBUTES = frozenset(
    """
    __builtins__ __closure__ __defaults__ __delattr__ __dict__ __func__ __getattribute__ __globals__
    __kwdefaults__ __loader__ __self__ __setattr__ __spec__ __subclasses__ cr_frame f_back
    f_builtins f_globals f_locals gi_frame modules tb_frame
    """.split()  # noqa: SIM905
)
# Functions and classes keep these outside their `__dict__`, where no change is looked for.
_SLOTS = frozenset(
    """
    __annotations__ __bases__ __class__ __code__ __doc__ __module__ __name__ __qualname__
    """.split()  # noqa: SIM905
)
# These suggest objects that run code when they are collected.
_FINALIZING_NAMES = frozenset(
    """
    __del__ BufferedIOBase BufferedRandom BufferedReader BufferedWriter FileIO IOBase RawIOBase
    TextIOBase TextIOWrapper
    """.split()  # noqa: SIM905
)


@dataclass
class Survey:
    """The names in a program. servers/restoring takes them as the bounds of what it can touch."""

    imports: set[str] = field(default_factory=set)
    """The library's modules that it imports."""
    names: set[str] = field(default_factory=set)
    """Every variable and attribute that it mentions."""
    assigned: set[str] = field(default_factory=set)
    """The attributes that it sets or deletes, on any object."""
    finalizers: set[str] = field(default_factory=set)
    """The constructs in it that may run code when one of its objects is collected."""

    def words(self) -> tuple[str, ...]:
        """Returns the four sets as arguments for servers/zygote.py."""
        parts = (self.imports, self.names, self.assigned, self.finalizers)
        return tuple(" ".join(sorted(part)) for part in parts)


def survey(sources: Iterable[bytes], own_modules: Collection[str]) -> Survey:
    """Collects the names in `sources`. Raises Refused if they may do what cannot be undone."""
    found = Survey()
    for source in sources:
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise Refused("the Python that runs ojstress cannot parse it") from None
        for node in ast.walk(tree):
            _record_node(node, found, own_modules)
    found.finalizers |= found.names & _FINALIZING_NAMES
    return found


def _record_node(node: ast.AST, found: Survey, own_modules: Collection[str]) -> None:
    match node:
        case ast.Name(id=name):
            if name in _INDIRECT_NAMES:
                raise Refused(f"it uses {name}")
            found.names.add(name)
        case ast.Attribute(attr=name, ctx=context):
            _record_attribute(name, found)
            if not isinstance(context, ast.Load):
                if name in _SLOTS:
                    raise Refused(f"it sets {name}")
                found.assigned.add(name)
        case ast.MatchClass(kwd_attrs=names):
            for name in names:
                _record_attribute(name, found)
        case ast.Import(names=aliases):
            for alias in aliases:
                _record_import(alias.name, found, own_modules)
        case ast.ImportFrom(module=module, names=aliases, level=level):
            if module and not level:
                _record_import(module, found, own_modules)
            for alias in aliases:
                _record_attribute(alias.name, found)
        case ast.FunctionDef(name=name):
            found.names.add(name)
        case ast.Try() | ast.With():
            # A generator that is suspended in such a block runs its clean-up when it is collected.
            if any(isinstance(inner, ast.Yield | ast.YieldFrom) for inner in ast.walk(node)):
                found.finalizers.add("yield")


def _record_attribute(name: str, found: Survey) -> None:
    if name in _INDIRECT_ATTRIBUTES:
        raise Refused(f"it uses {name}")
    found.names.add(name)


def _record_import(module: str, found: Survey, own_modules: Collection[str]) -> None:
    package = module.partition(".")[0]
    if package not in own_modules:
        if module not in MODULES:
            raise Refused(f"it imports {module}")
        found.imports |= {package, module}
        found.names.add(package)
