"""Finds what students handed in that cannot be run, such as an archive or an empty folder.

Each gets a row in the report, so that no student goes missing. Names and contents are used to tell
a student's files from the teacher's.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from harness.errors import UsageError
from harness.problem.case_names import folder_side, words_in
from harness.problem.discovery.names import is_case_word
from harness.settings.limits import MB
from harness.system.encoding import decode
from harness.system.files import read_limited

_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar", ".egg", ".alz", ".jar")
_DOCUMENTS = (".txt", ".rtf", ".doc", ".docx", ".odt", ".hwp", ".hwpx", ".pdf", ".ipynb")
_OTHER_LANGUAGES = (
    *(".cs", ".fs", ".vb", ".rb", ".pl", ".php", ".lua", ".ts", ".swift", ".scala", ".dart"),
    *(".hs", ".ml", ".pas", ".dpr", ".d", ".nim", ".zig", ".jl", ".r", ".m", ".cr", ".ex", ".exs"),
    *(".erl", ".clj", ".lisp", ".scm", ".rkt", ".f90", ".adb", ".asm", ".bas", ".groovy"),
)
_TEACHERS_WORD = re.compile(
    "readme|notes?|license|requirements|cmake|statement|roster|marks|grades|docs?|wrong|include"
    "|assignment|homework|hw|problem|syllabus|results?|feedback|reports?"
    "|lib|build|target|bin|venv|안내|명단|과제|문제"
)
"""Words that mark a name as the teacher's or a build tool's, in English and Korean."""
_CODE = re.compile(r"#include|\b(main|print\w*|puts|input|console\.log|write) ?\(")
_SOURCE_FOLDERS = ("src", "source", "sources")
_NAMED_FILES = 3
"""How many of a folder's files a message names."""


def unusable_entries(root: str, programs: Sequence[str], others: Sequence[str]) -> dict[str, str]:
    """Maps each student's file or folder below `root` that has no program to the reason why.

    `programs` are the runnable files below `root`, and `others` are the rest.
    """
    paths = {Path(program) for program in programs}
    with_a_row = paths | {folder for path in paths for folder in path.parents}
    found: dict[str, str] = {}
    for parent, folders, files in os.walk(root):
        own_programs = [name for name in files if Path(parent, name) in paths]
        is_project = any(name.lower() in _SOURCE_FOLDERS for name in folders)
        if parent != root and (own_programs or is_project):
            folders.clear()  # It is one student's, and has a row already.
            continue
        for name in (*folders, *files):
            entry = os.path.join(parent, name)
            if Path(entry) in with_a_row or _is_not_a_students(Path(entry)):
                continue
            if os.path.isdir(entry):
                found[entry] = _folder_reason(entry, others)
                continue
            reason = _file_reason(entry)
            if reason and _stands_alone(Path(entry), own_programs):
                found[entry] = reason
        folders[:] = [name for name in folders if Path(parent, name) in with_a_row]
    return found


def _is_not_a_students(path: Path) -> bool:
    """Returns whether a file or folder seems to belong to the teacher or to a tool."""
    if path.name.startswith((".", "__", "node_modules")) or os.path.islink(path):
        return True
    # A folder with code in a .txt file is a student's whatever its name: one may be called Bin.
    if any(_has_code(file) for file in path.glob("*.txt") if not _is_not_a_students(file)):
        return False
    words = [word for word in words_in(path.stem) if not word.isdigit()]
    if words and all(is_case_word(word) or _TEACHERS_WORD.fullmatch(word) for word in words):
        return True
    return folder_side(path.stem) is not None


def _stands_alone(file: Path, programs_beside: Sequence[str]) -> bool:
    """Whether a file outside any student's folder is all that someone has handed in."""
    for program in programs_beside:
        if re.match(rf"{re.escape(Path(program).stem)}[\W_]", file.name):
            return False  # As with kim_report.pdf beside kim.py.
    if file.suffix.lower() == ".txt":
        return _has_code(file)
    # Among students' folders, a loose document is the assignment.
    return bool(programs_beside) or file.suffix.lower() not in _DOCUMENTS


def _has_code(file: Path) -> bool:
    with suppress(UsageError):
        if os.path.isfile(file):
            return bool(_CODE.search(decode(read_limited(file, MB, "a program")).text))
    return False


def _folder_reason(folder: str, others: Sequence[str]) -> str:
    """Says why a student's folder cannot be judged, naming some of its files."""
    files = [file for file in others if file.startswith(folder + os.sep)]
    files = [file for file in files if not Path(file).name.startswith(".")]
    if not files:
        return "holds no program: it is empty"

    names = [os.path.relpath(file, folder) for file in files[:_NAMED_FILES]]
    if len(files) > _NAMED_FILES:
        names.append("…")
    reasons = []
    for file in files:
        if reason := _file_reason(file):
            reasons.append(f"{Path(file).name} {reason}")

    if len(files) == 1 and reasons:
        return f"holds no program: {reasons[0]}"
    return "; ".join([f"holds no program, only {', '.join(names)}", *reasons[:1]])


def _file_reason(file: str) -> str | None:
    """Says why a file cannot be judged, or returns None if nobody would hand in such a file."""
    suffix = Path(file).suffix.lower()
    if suffix in _ARCHIVES:
        return "is an archive; unpack it"
    if suffix in _OTHER_LANGUAGES:
        return "is in a language that ojstress does not run"
    if suffix in _DOCUMENTS:
        return "is not named as a program; if it is one, save it with its language's extension"
    return None
