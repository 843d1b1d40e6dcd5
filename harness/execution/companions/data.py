"""Finds the files that a program opens when it runs, such as a generator's list of words.

A file that stands in for standard input is never one of them. With it, the program would read the
same input on every case, and a right one that merely prefers it would be accused.
"""

import os
import re
from collections.abc import Iterator

from harness.execution.companions.collection import Collection, File

# A string that could be a path. As a lookahead, it also matches after a stray or closing quote.
_LITERAL = re.compile(r"""(?=["'`]([\w./][\w./ +-]{0,200})["'`])""")
# Limits the strings that are tried as paths, as each pair of a folder and a name is looked up.
_MAX_LITERALS = 300
# How far after a file's name a fallback to standard input is looked for.
_NEARBY_LINES = 4
_NEARBY_CHARACTERS = 1000
_OPENS = re.compile(r"open|fstream|File|Path|read_|load")
# A comment, a directive, or a line that loads code.
_NOT_CODE = re.compile(r"\s*(#(?!\s*define)|//|/?\*)|.*\b(require|include\w*!)\s*\(")
# A name that suggests a test case, such as input.txt. The Korean words mean "input" and "example".
_CASE_NAME = re.compile(
    r"(?i)(?:^|[\W\d_])(?:in|inp|inputs?|stdin|out|outputs?|ans|tests?|samples?|examples?|cases?)"
    r"(?:$|[\W\d_])|^\w\.txt$|입력|예제"
)
# A line that redirects a standard stream, tests whether a file exists, or writes one.
_STREAM = re.compile(
    r"""std(?:in\b|out|err)|freopen|set(?:In|Out|Err)|\bcin\b|rdbuf|System\.in|\binput\s*="""
    r"""|[Ee]xists|is_?[Ff]ile|ofstream|[Ww]rite|["'][wa][b+]*["']"""
)
_FALLS_BACK = re.compile(r"\b(?:except|catch|else)\b.*(?:stdin|System\.in|\bcin\b)", re.DOTALL)
_USES_PARENT_FOLDER = re.compile(r"parent\.parent|parents\[|dirname\([\w.]*dirname")


def literals(text: str) -> list[str]:
    """Returns the first few strings in a source that could be names of files or folders."""
    return list(dict.fromkeys(_LITERAL.findall(text)))[:_MAX_LITERALS]


def collect(found: Collection, file: File) -> list[str]:
    """Adds the data files that `file` names to `found`, and returns the names of the new ones."""
    if not _OPENS.search(file.text):
        return []
    known = set(found.files)
    names = list(dict.fromkeys(_names_read(file.text)))[:_MAX_LITERALS]

    if names:
        for folder in _folders_named(file):
            for name in names:
                found.take_beside(file, os.path.join(folder, name))

    for name in names:
        if found.take_beside(found.main, name) or os.path.isabs(name):
            continue
        for root in found.search:
            if found.take(root / name, name):
                break
    return [name for name in found.files if name not in known]


def _folders_named(file: File) -> Iterator[str]:
    """Yields the existing folders, relative to `file`, that it may join to a file's name."""
    strings = literals(file.text)
    bases = [""]
    if _USES_PARENT_FOLDER.search(file.text) or ".." in strings:
        bases.append("..")
    for base in bases:
        for name in ("", *strings):
            folder = os.path.join(base, name)
            if os.path.isdir(file.path.parent / folder):
                yield folder


def _names_read(text: str) -> Iterator[str]:
    """Yields the strings that look like names of data files, and not of stand-ins for stdin."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        names = [name for name in _LITERAL.findall(line) if re.search(r"\w\.[a-zA-Z]\w*$", name)]
        if not names or _NOT_CODE.match(line) or _STREAM.search(line):
            continue
        nearby = "\n".join(lines[number : number + _NEARBY_LINES])[:_NEARBY_CHARACTERS]
        if not _FALLS_BACK.search(nearby):
            yield from (name for name in names if not _CASE_NAME.search(os.path.basename(name)))
