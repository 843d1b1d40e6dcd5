"""The `init` command: copies a problem folder or a checker for the user to start from."""

import shutil
from pathlib import Path

from harness.errors import UsageError
from harness.problem.loading import BUNDLED

_TEMPLATE = Path(__file__).resolve().parent / "template"
_CHECKER = _TEMPLATE.with_name("starter_checker.py")
_PROJECT_FOLDERS = {"harness", "tests", "docs", "benchmarks", "examples", "build", "dist"}
"""Folders to skip: in a checkout, the bundled problem shares its root with the whole project."""


def scaffold(folder: Path, bundled: bool) -> list[Path]:
    """Copies the template or the bundled problem to `folder`, and returns the files written.

    Raises UsageError, before writing anything, if one of them exists.
    """
    source = BUNDLED if bundled else _TEMPLATE
    files = [Path("problem.yaml"), *_files_of(source)]
    for file in files:
        if (folder / file).exists():
            raise UsageError(f"{folder / file} exists already; name a new or empty folder")
    try:
        for file in files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, folder / file)
    except OSError as error:
        raise UsageError(f"{folder}: cannot be written: {error.strerror}") from None
    return files


def write_checker(path: Path) -> None:
    """Copies the starter checker to `path`. Raises UsageError if that file exists."""
    if path.suffix != ".py":
        raise UsageError(f"{path}: the checker is in Python; name a file such as checker.py")
    try:
        with path.open("xb") as file:
            file.write(_CHECKER.read_bytes())
    except FileExistsError:
        raise UsageError(f"{path} exists already; name a new file") from None
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None


def _files_of(source: Path) -> list[Path]:
    """Returns the files of a problem folder, other than problem.yaml, as relative paths."""
    folders = [p for p in source.glob("[!.]*") if p.is_dir() and p.name not in _PROJECT_FOLDERS]
    files = [path for folder in folders for path in folder.rglob("[!.]*") if path.is_file()]
    files += source.glob("*.py")
    return sorted(path.relative_to(source) for path in files if "__pycache__" not in path.parts)
