"""The `listen` command: writes a folder for each problem that Competitive Companion sends."""

import re
import shutil
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from threading import Lock

from harness.commands.contest.listen_server import serving
from harness.errors import UsageError
from harness.problem.companion import SentProblem, parse_problem
from harness.problem.statement import STATEMENT, Statement, statement_in

PORTS = (10043, 10042, 6174, 4244, 1327, 10045, 27121)
"""The ports to try, in order.

The extension posts to all of them. Those that popular editors use come last.
"""

_MAX_NAME_CHARS = 48
"""Keeps a folder's name within the 255-byte limit, at up to 4 bytes a character."""


@dataclass(frozen=True)
class Received:
    """A problem that has arrived, and the folder that holds it."""

    statement: Statement
    samples: int
    folder: Path
    is_new: bool
    """False if the folder already existed, in which case it was left unchanged."""


def listening(
    parent: Path,
    ports: Sequence[int],
    tell: Callable[[Received], None],
    warn: Callable[[str], None],
) -> AbstractContextManager[int]:
    """Returns a context manager that stores each arriving problem under `parent`.

    It yields the port in use, which is the first free one of `ports`.
    """
    try:
        parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{parent}: cannot hold folders: {error.strerror}; name another") from None
    one_at_a_time = Lock()

    def receive(body: bytes) -> None:
        problem = parse_problem(body)
        with one_at_a_time:
            tell(store(problem, parent))

    return serving(ports, receive, warn)


def store(problem: SentProblem, parent: Path) -> Received:
    """Writes `problem` to a new folder, unless it already has one. Never overwrites anything."""
    statement = problem.statement
    samples = len(problem.samples)
    folders = _candidate_folders(statement.name or "", parent)
    while True:
        folder = next(folders)
        try:
            folder.mkdir()  # Fails also on a link, so none is ever followed.
        except FileExistsError:
            if _holds_problem(folder, statement):
                return Received(statement, samples, folder, is_new=False)
            continue
        try:
            _write_problem(folder, problem)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return Received(statement, samples, folder, is_new=True)


def _candidate_folders(title: str, parent: Path) -> Iterator[Path]:
    """Yields NAME, NAME-2, NAME-3, ... without end.

    NAME needs no quotes in a shell: it has only dashes, and letters and digits of any script.
    """
    chars = []
    for char in unicodedata.normalize("NFKC", title).lower().replace("'", ""):
        is_kept = unicodedata.category(char)[0] in "LMN"  # A letter, a mark or a number.
        chars.append(char if is_kept else " ")
    words = "".join(chars).strip()[:_MAX_NAME_CHARS].strip()
    name = re.sub(" +", "-", words) or "problem"

    yield parent / name
    for number in count(2):
        yield parent / f"{name}-{number}"


def _holds_problem(folder: Path, statement: Statement) -> bool:
    with suppress(UsageError, OSError):
        stored = statement_in(folder)
        return bool(stored and (stored.name, stored.url) == (statement.name, statement.url))
    return False


def _write_problem(folder: Path, problem: SentProblem) -> None:
    samples = folder / "test"
    samples.mkdir()
    for number, (input, answer) in enumerate(problem.samples, 1):
        (samples / f"sample-{number}.in").write_bytes(input)
        (samples / f"sample-{number}.out").write_bytes(answer)
    # Written last, so that `_holds_problem` never accepts a half-written folder.
    (folder / STATEMENT).write_bytes(problem.statement.as_yaml().encode())
