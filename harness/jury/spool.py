"""Cases shared among the workers that test many submissions, so that each is made only once."""

import fcntl
import sqlite3
from pathlib import Path

from harness.jury.jury import Case, Jury
from harness.jury.stream import Stream
from harness.limits import MB

SPOOL_LIMIT_BYTES = 1024 * MB


class Spool:
    """One process's handle. Past its size limit, or on a full disk, cases are made again."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "cases.sqlite"
        self._lock = (folder / "cases.lock").open("w")
        self._database = sqlite3.connect(self._path)
        self._database.execute("PRAGMA cache_size = 16")

    def cases(self, stream: Stream, jury: Jury, indices: range) -> list[Case]:
        own = len(stream.remembered)
        if indices.start < own:
            return stream.cases(jury, indices)
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        try:
            cases = self._stored(indices.start - own, len(indices))
            made = stream.cases(jury, indices[len(cases) :])
            if made:
                self._store(indices.start - own + len(cases), made)
            return cases + made
        finally:
            fcntl.flock(self._lock, fcntl.LOCK_UN)

    def close(self) -> None:
        self._database.close()
        self._lock.close()

    def _stored(self, first: int, count: int) -> list[Case]:
        query = "SELECT id, input, answer FROM cases WHERE id >= ? AND id < ? ORDER BY id"
        try:
            rows = self._database.execute(query, (first, first + count)).fetchall()
        except sqlite3.Error:
            return []
        return [Case(*row[1:]) for wanted, row in enumerate(rows, first) if row[0] == wanted]

    def _store(self, first: int, cases: list[Case]) -> None:
        if self._path.stat().st_size > SPOOL_LIMIT_BYTES:
            return
        rows = [(position, *case) for position, case in enumerate(cases, first)]
        try:
            self._database.execute("PRAGMA synchronous = OFF")
            with self._database:
                self._database.execute(
                    "CREATE TABLE IF NOT EXISTS cases (id INTEGER PRIMARY KEY, input, answer)"
                )
                self._database.executemany("INSERT OR IGNORE INTO cases VALUES (?, ?, ?)", rows)
        except sqlite3.Error:
            return
