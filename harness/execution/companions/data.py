"""The files that a program opens when it runs, such as a generator's list of words.

A file that stands in for standard input is never one of them. With it, the program would read the
same input on every case, and a right one that merely prefers it would be accused.
"""

import os
import re
from collections.abc import Iterator

from harness.execution.companions.collection import Collection, File

_LITERAL = re.compile(r"""(?=["'`]([\w./][\w./ +-]{0,200})["'`])""")
_MOST_LITERALS = 300
_NEARBY_CHARACTERS = 1000
_OPENS = re.compile(r"open|fstream|File|Path|read_|load")
_NOT_CODE = re.compile(r"\s*(#(?!\s*define)|//|/?\*)|.*\b(require|include\w*!)\s*\(")
_CASE_NAME = re.compile(
    r"(?i)(?:^|[\W\d_])(?:in|inp|inputs?|stdin|out|outputs?|ans|tests?|samples?|examples?|cases?)"
    r"(?:$|[\W\d_])|^\w\.txt$|입력|예제"
)
_STREAM = re.compile(
    r"""std(?:in\b|out|err)|freopen|set(?:In|Out|Err)|\bcin\b|rdbuf|System\.in|\binput\s*="""
    r"""|[Ee]xists|is_?[Ff]ile|ofstream|[Ww]rite|["'][wa][b+]*["']"""
)
_FALLS_BACK = re.compile(r"\b(?:except|catch|else)\b.*(?:stdin|System\.in|\bcin\b)", re.DOTALL)
_LOOKS_UP = re.compile(r"parent\.parent|parents\[|dirname\([\w.]*dirname")


def literals(text: str) -> list[str]:
    """The first few strings in a source that could be names of files or folders."""
    return list(dict.fromkeys(_LITERAL.findall(text)))[:_MOST_LITERALS]


def collect(found: Collection, file: File) -> list[str]:
    """Take the data that `file` names, and say which."""
    if not _OPENS.search(file.text):
        return []
    known = set(found.files)
    if names := list(dict.fromkeys(_names_read(file.text)))[:_MOST_LITERALS]:
        bases = ["", *[".."] * bool(_LOOKS_UP.search(file.text) or ".." in literals(file.text))]
        folders = [
            os.path.join(base, name) for base in bases for name in ("", *literals(file.text))
        ]
        for folder in (folder for folder in folders if os.path.isdir(file.path.parent / folder)):
            for name in names:
                found.take_beside(file, os.path.join(folder, name))
    for name in names:
        if not found.take_beside(found.main, name) and not os.path.isabs(name):
            any(found.take(root / name, name) for root in found.search)
    return [name for name in found.files if name not in known]


def _names_read(text: str) -> Iterator[str]:
    lines = text.split("\n")
    for number, line in enumerate(lines):
        names = [name for name in _LITERAL.findall(line) if re.search(r"\w\.[a-zA-Z]\w*$", name)]
        if not names or _NOT_CODE.match(line) or _STREAM.search(line):
            continue
        if not _FALLS_BACK.search("\n".join(lines[number : number + 4])[:_NEARBY_CHARACTERS]):
            yield from (name for name in names if not _CASE_NAME.search(os.path.basename(name)))
