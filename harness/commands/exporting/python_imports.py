"""Collects the Python modules that an exported validator needs, by following their imports.

The sources are parsed, never run. `hook_files` collects a problem's modules, and `our_files` those
of ojstress.
"""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness.commands.exporting import shipped
from harness.execution.companions.collection import files_below
from harness.problem.exported import Files

SHIPPED = Path(shipped.__file__).parent

_OUR_ROOT = SHIPPED.parents[shipped.__name__.count(".")]
"""The folder that holds the `harness` package."""
_TYPE_NAME = re.compile(r"_?[A-Z][a-z]\w*")


def hook_files(root: Path, module: str) -> dict[str, bytes]:
    """Returns a problem's module, the local modules it imports, and the data files they name.

    The keys are paths relative to `root`.
    """
    files: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name.partition(".")[0] in ("harness", *sys.stdlib_module_names):
            continue
        if "." in name:
            waiting.append(name.rpartition(".")[0])
        file = _file_of(root, name)
        if file and file not in files:
            files[file] = (root / file).read_bytes()
            waiting += _imports(file, files[file])
            files |= _data_files(root, file, files[file])
    return files


def our_files(users: Files, modules: Iterable[str] = ()) -> dict[str, bytes]:
    """Returns a minimal `harness` package: `modules`, and all that they and `users` import."""
    files = {"harness/__init__.py": portable((SHIPPED / "prelude.py").read_bytes())}
    waiting = ["harness.hooks", *modules, *_all_imports(users)]
    while waiting:
        name = waiting.pop()
        if not name.startswith("harness."):
            continue
        file = _file_of(_OUR_ROOT, name)
        if not file or file in files:
            continue
        waiting.append(name.rpartition(".")[0])
        if file.endswith("__init__.py"):
            files[file] = b""  # Ours import much that a validator does not need.
        else:
            files[file] = portable((_OUR_ROOT / file).read_bytes())
            waiting += _imports(file, files[file])
    return files


def portable(source: bytes) -> bytes:
    """Rewrites one of our modules for Python 3.9, which cannot evaluate `int | None`.

    Annotations are made lazy with a `__future__` import after the module's docstring, and each
    alias of a union type is set to None.
    """
    lines = source.splitlines(keepends=True)
    docstring, *statements = ast.parse(source).body
    for statement in reversed(statements):  # From the end, so that line numbers stay valid.
        if name := _name_of_union(statement):
            stand_in = f"{name} = None  # A type, which only annotations use.\n"
            lines[statement.lineno - 1 : statement.end_lineno] = [stand_in.encode()]
    lines.insert(docstring.end_lineno or 1, b"\nfrom __future__ import annotations\n")
    return b"".join(lines)


def _name_of_union(statement: ast.stmt) -> str | None:
    """Returns the name that an alias such as `Count = int | str` defines, or else None.

    An alias is told from a constant by the lower-case letters in its name.
    """
    match statement:
        case ast.Assign(targets=[ast.Name(name)]) if _TYPE_NAME.fullmatch(name):
            if any(isinstance(node, ast.BitOr) for node in ast.walk(statement)):
                return name
    return None


def third_party_imports(files: Files) -> list[str]:
    """Returns the packages that `files` import, other than themselves and the standard library."""
    own = {part.removesuffix(".py") for name in files for part in name.split("/")}
    imported = {name.partition(".")[0] for name in _all_imports(files)}
    return sorted(imported - own - sys.stdlib_module_names - {""})


def _file_of(root: Path, module: str) -> str | None:
    """Returns the module's path relative to `root`, or None if it is not there."""
    if not module:
        return None
    path = module.replace(".", "/")
    for name in (f"{path}/__init__.py", f"{path}.py"):
        if (root / name).is_file():
            return name
    return None


def _all_imports(files: Files) -> Iterator[str]:
    for name, content in files.items():
        if name.endswith(".py") and isinstance(content, bytes):
            yield from _imports(name, content)


def _imports(file: str, source: bytes) -> Iterator[str]:
    """Yields the imported names. `from a import b` gives both a and a.b, as b may be a module."""
    for node in _nodes(source):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = []
            if node.level:  # A relative import.
                package = file.split("/")[: -node.level]
            if node.module:
                package.append(node.module)
            yield ".".join(package)
            yield from (".".join([*package, alias.name]) for alias in node.names)


def _data_files(root: Path, file: str, source: bytes) -> dict[str, bytes]:
    """Returns the files in or below the module's folder that it names in a string literal."""
    strings = {node.value for node in _nodes(source) if isinstance(node, ast.Constant)}
    folder = (root / file).parent
    found = {}
    for path in files_below(folder):
        is_named = path.name in strings or path.relative_to(folder).as_posix() in strings
        if is_named and path.suffix not in ("", ".py") and path.is_file():
            found[path.relative_to(root).as_posix()] = path.read_bytes()
    return found


def _nodes(source: bytes) -> Iterator[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.walk(ast.parse(source))
    except (SyntaxError, ValueError):  # Running it will say what is wrong.
        return iter(())
