"""Finds the modules and classes that Python, Java, JavaScript and Rust programs name."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from harness.execution.companions.collection import Collection, File
from harness.execution.companions.data import literals

_IMPORT = re.compile(
    r"""(?:^\ufeff?|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+((?:[\w., \t]|\\\r?\n)+))"""
    r"""|\b(?:import_module|__import__)\(\s*["'](\w+)""",
    re.MULTILINE,
)
# How many parent folders are searched for a program that changes `sys.path`.
_LEVELS_OF_SYS_PATH = 3
# The most parts of a dotted Java name that are tried as the path of a class.
_MAX_NAME_PARTS = 12
_PACKAGE = re.compile(r"^[ \t]*package\s+([\w.]+)\s*;", re.MULTILINE)
_DOTTED = re.compile(r"(?<![\w$.])[\w$]+(?:\.(?:[\w$]+|\*))*")
_REQUIRE = re.compile(r"""\b(?:require|import|from)\s*\(?\s*["'`]([^"'`\n\0]+)["'`]""")
_MOD = re.compile(r"\bmod\s+(?:r#)?(\w+)\s*([;{])")
_RUST_FILE = re.compile(r'(?:\binclude(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*r?#*"([^"\n\0]+)"')


def _collect_python(found: Collection, file: File) -> None:
    """Collects imported modules. Wherever one is found, its copy goes beside the script."""
    roots = [found.home, *found.search, *found.inherited("PYTHONPATH")]
    if found.own and re.search(r"\bsys\.path\b|\baddsitedir\b", file.text):
        bases = file.path.parents[: _LEVELS_OF_SYS_PATH + 1]
        named = [base / name for name in literals(file.text) for base in bases]
        roots += [*filter(os.path.isdir, named), *bases]

    # Of each item in a list such as `a.b as c, d`, the first word is the top-level module.
    import_lists = ["".join(groups) for groups in _IMPORT.findall(file.text)]
    imported = re.findall(r"(?:^|,)[\s\\]*(\w+)", ",".join(import_lists))
    # A contestant's own `random.py` or `queue.py` must not shadow the library's.
    for module in sorted(set(imported) - sys.stdlib_module_names):
        for root in roots:
            if found.take(root / module / "__init__.py", f"{module}/__init__.py"):
                found.take_folder(root / module, module)
                break
            if found.take(root / f"{module}.py", f"{module}.py"):
                break
        else:
            for root in roots:  # A package needs no __init__.py.
                found.take_folder(root / module, module, ".py")


def _collect_java(found: Collection, file: File) -> None:
    """Collects the source of each class that `file` may name.

    Each copy goes where its package says, and javac compiles only those that it needs.
    """
    declared = _PACKAGE.search(file.text)
    package = declared[1].split(".") if declared else []
    top = file.path.parents[min(len(package), len(file.path.parents) - 1)]
    roots = [top, file.path.parent, *found.search, *found.inherited("CLASSPATH")]
    names = {tuple(name.split(".")) for name in _DOTTED.findall(file.text)}
    simple = {name[0] for name in names} - set(re.findall(r"\bclass\s+([\w$]+)", file.text))
    wildcards = sorted(name[:-1] for name in names if name[-1] == "*")

    # A simple name may be a class of the file's own package, or of one imported with `*`.
    places = [(file.path.parent, "/".join(package))]
    for root in roots:
        for parts in (package, *wildcards):
            places.append((root.joinpath(*parts), "/".join(parts)))
    for folder, place in places:
        for path in sorted(folder.glob("*.java")):
            if path.stem in simple:
                found.take(path, os.path.join(place, path.name))

    # Any prefix of a dotted name may be a class: a.b.C.method is in a/b/C.java.
    qualified = set()
    for name in names:
        for end in range(2, min(len(name), _MAX_NAME_PARTS) + 1):
            qualified.add(name[:end])
    for place in sorted("/".join(name) + ".java" for name in qualified):
        for root in roots:
            if found.take(root / place, place):
                break


def _collect_javascript(found: Collection, file: File) -> None:
    """Collects the relative modules and the packages that `file` requires or imports."""
    for name in _REQUIRE.findall(file.text):
        if name.startswith("."):
            for ending in ("", ".js", ".json", "/index.js", "/package.json"):
                found.take_beside(file, name + ending)
            continue

        part_count = 2 if name.startswith("@") else 1  # A package may be @scope/name.
        package = "/".join(name.split("/")[:part_count])
        if not package or ".." in package:
            continue
        installed = [folder / "node_modules" for folder in file.path.parents]
        for root in (*installed, *found.search, *found.inherited("NODE_PATH")):
            if root in installed:
                here = os.path.relpath(root, file.path.parent)
            else:
                here = "node_modules"
            place = os.path.normpath(os.path.join(os.path.dirname(file.name), here, package))
            if place + "/package.json" in found.files:
                break
            if found.take(root / f"{package}.js", f"{place}.js"):
                break
            if os.path.isdir(root / package):
                found.take_folder(root / package, place)
                break


def _collect_rust(found: Collection, file: File) -> None:
    """Collects the files that `file` names by `mod`, `#[path]` or an `include` macro."""
    for name in _RUST_FILE.findall(file.text):
        found.take_beside(file, name)
    modules = _MOD.findall(file.text)
    inline = [name for name, end in modules if end == "{"]
    for module in (name for name, end in modules if end == ";"):
        for name in (f"{module}.rs", f"{module}/mod.rs"):
            for folder in ("", file.path.stem, *inline):
                found.take_beside(file, os.path.join(folder, name))
            if file is not found.main:
                continue
            for root in found.search:
                if found.take(root / name, name):
                    found.take_folder(root / module, module, ".rs")


_FINDERS: Mapping[str, Callable[[Collection, File], None]] = {
    ".py": _collect_python,
    ".java": _collect_java,
    ".js": _collect_javascript,
    ".cjs": _collect_javascript,
    ".mjs": _collect_javascript,
    ".rs": _collect_rust,
}


def collect(found: Collection) -> None:
    """Adds to `found` all modules that its files name, directly or through each other."""
    for file in found.unread():
        if find := _FINDERS.get(Path(file.name).suffix):
            find(found, file)
