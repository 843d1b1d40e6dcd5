"""Locates and calls the problem's own programs and hooks, which settings.json describes."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

# The exit codes of an ICPC validator.
ACCEPTED = 42
REFUSED = 43
HOME = Path(sys.argv[0]).resolve().parent

Entry = dict[str, Any]


def read_settings() -> Entry:
    settings: Entry = json.loads((HOME / "settings.json").read_bytes())
    return settings


def command_of(entry: Entry) -> list[str]:
    """Returns the command that starts a program, without its arguments."""
    path = str(HOME / entry["program"])
    if path.endswith(".py"):
        return [sys.executable, path]
    return [path]


def folder_of(entry: Entry) -> str:
    """Returns the folder to run a program in: its own, so that it finds its data files."""
    return str((HOME / entry["program"]).parent)


def call_hook(entry: Entry, *arguments: bytes) -> object:
    """Calls a `module:function` hook with the arguments as text. Its prints go to stderr."""
    module, _, name = entry["hook"].partition(":")
    sys.path.insert(0, str(HOME / "hooks"))
    with redirect_stdout(sys.stderr):
        hook: Callable[..., object] = getattr(import_module(module), name)
        return hook(*(argument.decode("utf-8", "surrogateescape") for argument in arguments))
