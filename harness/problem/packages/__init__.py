"""Reads the packages in which setters keep problems, ICPC's and Polygon's, and writes ICPC's.

Start with `icpc.py` or `polygon.py`. The former draws on `icpc_settings.py` (problem.yaml),
`icpc_data.py` (cases), `icpc_scoring.py` (groups), `icpc_programs.py` and `icpc_submissions.py`.
Both formats choose their references in `solutions.py`. For an export, `icpc_layout.py` places the
cases, and `icpc_writer.py` and `icpc_submissions_writer.py` make the files.
"""

from pathlib import Path

from harness.problem.model import Problem
from harness.problem.yaml_file import read_optional_yaml

ICPC_FILE = "problem.yaml"
POLYGON_FILE = "problem.xml"

_ICPC_FOLDERS = ("data/secret", "data/sample", "submissions/accepted", "problem_statement")
_OUR_KEYS = {"format", "references"}


def is_package(folder: Path) -> bool:
    """Whether the folder is an ICPC or a Polygon package.

    Our own manifest has the same name as ICPC's, and is told from it by its keys.
    """
    marks = sum((folder / name).is_dir() for name in (*_ICPC_FOLDERS, "statement"))
    if not (folder / ICPC_FILE).exists():
        return (folder / POLYGON_FILE).is_file() or marks >= 3
    return bool(marks) and _OUR_KEYS.isdisjoint(read_optional_yaml(folder / ICPC_FILE))


def is_polygon(folder: Path) -> bool:
    """Whether a package is Polygon's. One that has both manifests is read as ICPC's."""
    return (folder / POLYGON_FILE).is_file() and not (folder / ICPC_FILE).exists()


def load_package(folder: Path) -> Problem:
    # The readers are imported late, as most runs need neither.
    if is_polygon(folder):
        from harness.problem.packages.polygon import load_polygon

        return load_polygon(folder.resolve())
    from harness.problem.packages.icpc import load_icpc

    return load_icpc(folder.resolve())
