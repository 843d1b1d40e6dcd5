"""Sorts the arguments of `spec` into a statement and sample inputs, by name and by content."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.errors import UsageError
from harness.execution.languages import language_of
from harness.inputs.statement.page.cues import is_statement
from harness.problem.discovery.statement_files import STATEMENT_SUFFIXES
from harness.problem.model import InlineText
from harness.settings.limits import INPUT_LIMIT_BYTES, MB, STATEMENT_LIMIT_BYTES
from harness.system.encoding import decode
from harness.system.files import STDIN, read_limited
from harness.text import clipped

_URL = re.compile(r"https?://|(www\.)?[\w-]+\.(com|jp|net|org|cn|kr|fi|ac)/", re.IGNORECASE)
_PICTURE_OR_DOCUMENT = re.compile(r"\.(pdf|png|jpe?g|gif|webp|docx?|hwpx?|mht(ml)?|webarchive)")
_PDF_PNG_AND_JPEG = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff")
"""The bytes with which such files start."""
_COPY_TEXT_ADVICE = "copy the statement's text into a file, or save its page as HTML only"


class StatementText(NamedTuple):
    """A statement's text, and its name for messages."""

    name: str
    text: str


class Arguments(NamedTuple):
    """The arguments of `spec`, sorted by kind."""

    statement: StatementText | None
    sample_paths: list[Path]
    piped_samples: list[InlineText]
    """Samples from pipes. They were read to classify them, and a pipe cannot be read again."""


def sort_arguments(words: Sequence[str]) -> Arguments:
    """Classifies each argument. Raises UsageError if more than one is a statement."""
    statements, paths, piped = [], [], []
    for word in dict.fromkeys(words):
        path = _checked_path(word)
        if path != STDIN and (path.is_dir() or path.suffix.lower() == ".in"):
            paths.append(path)
            continue

        if path == STDIN:
            name = "standard input"
        else:
            name = str(path)
        is_pipe = path == STDIN or not path.is_file()
        if is_pipe:
            data = read_limited(path, INPUT_LIMIT_BYTES, "an input file")
        else:
            data = _read_start(path)

        text = _statement_in(data, name, path.suffix.lower())
        if text is not None:
            statements.append(StatementText(name, text))
        elif is_pipe:
            piped.append(InlineText(str(path), data))
        else:
            paths.append(path)

    if len(statements) > 1:
        raise UsageError(
            f"{statements[0].name} and {statements[1].name} are both statements; "
            "name one, and then only sample inputs. A file called NAME.in is always a sample"
        )
    statement = statements[0] if statements else None
    return Arguments(statement, paths, piped)


def _checked_path(word: str) -> Path:
    """Returns `word` as a path. Raises UsageError if it is missing, a document or a program."""
    path = Path(word)
    if path == STDIN:
        return path
    if not os.path.exists(word):
        shown = clipped(" ".join(word.split()), 100)
        if _URL.match(word):
            raise UsageError(f"{shown}: ojstress uses no network; save the page, and name the file")
        if is_statement(word):
            raise UsageError(f"{shown}: this is no file; paste the text into `ojstress spec -`")
        raise UsageError(
            f"{shown}: no such file or folder; name a statement, sample inputs, or their folder"
        )
    if path.is_file() and _PICTURE_OR_DOCUMENT.fullmatch(path.suffix.lower()):
        raise UsageError(f"{path}: a {path.suffix} file cannot be read; {_COPY_TEXT_ADVICE}")
    if path.is_file() and path.suffix.lower() not in STATEMENT_SUFFIXES and language_of(path):
        raise UsageError(f"{path}: this is a program; name its statement or its sample inputs")
    return path


def _read_start(path: Path) -> bytes:
    """Reads one byte more than a statement may have, so that a longer file can be detected."""
    try:
        with path.open("rb") as file:
            return file.read(STATEMENT_LIMIT_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None


def _statement_in(data: bytes, name: str, suffix: str) -> str | None:
    """Returns the text of `data` if it is a statement, or None if it is a sample."""
    if data.startswith(_PDF_PNG_AND_JPEG):
        raise UsageError(f"{name}: this is a PDF or an image; {_COPY_TEXT_ADVICE}")
    # macOS may spell Korean in separate letters.
    text = unicodedata.normalize("NFC", decode(data[:STATEMENT_LIMIT_BYTES]).text)
    if suffix not in STATEMENT_SUFFIXES and not is_statement(text):
        return None
    if len(data) > STATEMENT_LIMIT_BYTES:
        raise UsageError(
            f"{name}: larger than {STATEMENT_LIMIT_BYTES // MB} MB, the limit for a statement; "
            + _COPY_TEXT_ADVICE
        )
    if not text.strip():
        raise UsageError(f"{name}: this file is empty; paste the statement in, and save it")
    return text
