"""The command `listen`: a folder for each problem that Competitive Companion sends."""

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
"""The extension posts to all of these. Those of the most used editors come last."""

_LONGEST_NAME = 48
"""In characters, each of up to 4 of the 255 bytes that a file's name may have."""


@dataclass(frozen=True)
class Received:
    """A problem that has arrived, and the folder that holds it."""

    statement: Statement
    samples: int
    folder: Path
    is_new: bool
    """If not, the folder was there already, and has been left as it was."""


def listening(
    parent: Path,
    ports: Sequence[int],
    tell: Callable[[Received], None],
    warn: Callable[[str], None],
) -> AbstractContextManager[int]:
    """Store problems under `parent` until the block ends. Gives the first free one of `ports`."""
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
    """Write `problem` to a new folder, unless it has one. Nothing that exists is written to."""
    statement, samples = problem.statement, len(problem.samples)
    folders = _folders(statement.name or "", parent)
    while True:
        folder = next(folders)
        try:
            folder.mkdir()  # Fails also on a link, so none is ever followed.
        except FileExistsError:
            if _holds(folder, statement):
                return Received(statement, samples, folder, is_new=False)
            continue
        try:
            _fill(folder, problem)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return Received(statement, samples, folder, is_new=True)


def _folders(title: str, parent: Path) -> Iterator[Path]:
    """Names that need no quotes in a shell: letters and digits of any script, and dashes."""
    letters = (
        char if unicodedata.category(char)[0] in "LMN" else " "
        for char in unicodedata.normalize("NFKC", title).lower().replace("'", "")
    )
    name = re.sub(" +", "-", "".join(letters).strip()[:_LONGEST_NAME].strip()) or "problem"
    yield parent / name
    yield from (parent / f"{name}-{number}" for number in count(2))


def _holds(folder: Path, statement: Statement) -> bool:
    with suppress(UsageError, OSError):
        stored = statement_in(folder)
        return bool(stored and (stored.name, stored.url) == (statement.name, statement.url))
    return False


def _fill(folder: Path, problem: SentProblem) -> None:
    (samples := folder / "test").mkdir()
    for number, (input, answer) in enumerate(problem.samples, 1):
        (samples / f"sample-{number}.in").write_bytes(input)
        (samples / f"sample-{number}.out").write_bytes(answer)
    # Last, so that a folder that was cut short is never taken for the problem's.
    (folder / STATEMENT).write_bytes(problem.statement.as_yaml().encode())
