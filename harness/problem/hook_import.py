"""Imports a problem folder's Python hooks by path, without editing `sys.path`.

A finder on `sys.meta_path` serves the top-level modules of one problem folder at a time. Those are
called *mounted*, and are dropped from `sys.modules` when another folder takes its turn.
"""

import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from harness.text import suggestion

_OUR_IMPORTS = frozenset({"harness", "yaml", "tqdm"})
"""The packages that ojstress itself needs, which a problem's modules must not shadow."""


class MountError(Exception):
    """The hook is not where the manifest says."""


class HookImportError(Exception):
    """The hook's module raised an exception."""


class _FolderFinder:
    """Finds the top-level modules of the current problem, except under names already taken."""

    def __init__(self) -> None:
        self.root: Path | None = None
        self.mounted: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if path is not None or self.root is None or _is_taken(name):
            return None
        spec = PathFinder.find_spec(name, [str(self.root)])
        folder = self.root / name
        if spec is None or (spec.origin is None and not any(folder.glob("*.py"))):
            return None
        self.mounted.add(name)
        return spec

    def move_to(self, root: Path) -> None:
        """Installs the finder, and makes it serve `root` in place of any earlier folder."""
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        if root != self.root:
            self.forget()
            self.root = root
        PathFinder.invalidate_caches()

    def forget(self) -> None:
        """Unloads the mounted modules. Hooks already loaded keep working, as they hold theirs."""
        for name in [name for name in sys.modules if name.partition(".")[0] in self.mounted]:
            del sys.modules[name]
        self.mounted = set()


_finder = _FolderFinder()


def forget_hooks(root: Path) -> None:
    """Makes `load_hook` import the folder's modules anew, even those that the caller imported."""
    for name, module in list(sys.modules.items()):
        is_candidate = "." not in name and name != "__main__" and not _is_taken(name)
        if is_candidate and _lives_in(module, root):
            _finder.mounted.add(name)
    _finder.forget()


def load_hook(root: Path, target: str) -> object:
    """Returns the object that `package.module:name` names in the folder `root`."""
    module_name, _, attribute = target.partition(":")
    relative = Path(*module_name.split("."))
    top = relative.parts[0]
    if not ((root / f"{relative}.py").is_file() or (root / relative / "__init__.py").is_file()):
        raise MountError(f"there is no {relative}.py in {root}; check the name")

    _finder.move_to(root)
    if _is_taken(top) or (top in sys.modules and not _lives_in(sys.modules[top], root)):
        raise MountError(f"the module name {top!r} is taken by another module; rename yours")

    # The import must leave no __pycache__ in the folder, and print nothing into our output.
    earlier_setting = sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    try:
        with redirect_stdout(sys.stderr):
            module = import_module(module_name)
    except (Exception, SystemExit) as error:
        raise HookImportError(describe(error)) from None
    finally:
        sys.dont_write_bytecode = earlier_setting
    if not hasattr(module, attribute):
        names = [name for name in vars(module) if not name.startswith("_")]
        raise MountError(f"{relative}.py has no {attribute!r}; {suggestion(attribute, names)}")
    return getattr(module, attribute)


def describe(error: BaseException) -> str:
    """Formats an exception from a problem's code, with the innermost line of that code."""
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not _is_taken(frame.f_globals.get("__name__", "").partition(".")[0])
    ]
    place = f" at {places[-1]}" if places else ""
    return f"{type(error).__name__}: {error}{place}"


def _is_taken(name: str) -> bool:
    return name in sys.stdlib_module_names or name in _OUR_IMPORTS


def _lives_in(module: ModuleType, root: Path) -> bool:
    """Whether a top-level module was loaded from the folder `root`."""
    own = root / getattr(module, "__name__", "")
    if not (own.is_dir() or own.with_name(f"{own.name}.py").is_file()):
        return False
    places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
    return any(own == Path(place).resolve().with_suffix("") for place in places if place)
