"""A SQLite cache of cases, shared by the workers so that each case is made only once.

It is used when many submissions are tested on the same stream.
"""

import fcntl
import pickle
import sqlite3
from pathlib import Path

from harness.judging.cases.case import Case
from harness.judging.cases.stream import Stream
from harness.judging.jury.jury import Jury
from harness.settings.limits import MB

CACHE_LIMIT_BYTES = 1024 * MB
"""Caps the scratch space that a run takes. Past it, each worker makes its cases itself."""


class CaseCache:
    """One process's connection to the cache. Cases that do not fit in it are made again."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "cases.sqlite"
        self._lock = (folder / "cases.lock").open("w")
        self._database = sqlite3.connect(self._path)
        self._database.execute("PRAGMA cache_size = 16")

    def cases(self, stream: Stream, jury: Jury, positions: range, hurried: bool) -> list[Case]:
        """Returns the same as `stream.cases`, making and storing only the missing cases."""
        remembered_count = len(stream.remembered)
        # Saved failures differ between submissions, so they are not cached or counted in ids.
        if positions.start < remembered_count:
            return stream.cases(jury, positions, hurried)

        # The lock is held while cases are made, so that other workers wait and then load them.
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        try:
            stored = self._load(positions.start - remembered_count, len(positions))
            missing_positions = positions[len(stored) :]
            new_cases = stream.cases(jury, missing_positions, hurried)
            if missing_positions:
                by_position = {case.position: case for case in new_cases}
                # A dropped case is stored as None, so that nobody tries to make it again.
                entries = [by_position.get(position) for position in missing_positions]
                self._store(missing_positions.start - remembered_count, entries)
        finally:
            fcntl.flock(self._lock, fcntl.LOCK_UN)

        cases = []
        for position, case in zip(positions, stored, strict=False):
            if case and case.answer is None and jury.problem.references:
                # Another search may have had less time for the references than this one has.
                cases += stream.cases(jury, range(position, position + 1), hurried)
            elif case:
                cases.append(case._replace(position=position))
        return cases + new_cases

    def close(self) -> None:
        self._database.close()
        self._lock.close()

    def _load(self, first: int, count: int) -> list[Case | None]:
        """Returns the stored cases from id `first` up to the first gap. None is a dropped case."""
        query = "SELECT id, content FROM cases WHERE id >= ? AND id < ? ORDER BY id"
        try:
            rows = self._database.execute(query, (first, first + count)).fetchall()
        except sqlite3.Error:
            return []
        return [
            pickle.loads(content)
            for wanted_id, (row_id, content) in enumerate(rows, first)
            if row_id == wanted_id
        ]

    def _store(self, first: int, cases: list[Case | None]) -> None:
        if self._path.stat().st_size > CACHE_LIMIT_BYTES:
            return
        rows = [(row_id, pickle.dumps(case)) for row_id, case in enumerate(cases, first)]
        try:
            # The file is deleted after the run, so no write needs to wait for the disk.
            self._database.execute("PRAGMA synchronous = OFF")
            with self._database:
                self._database.execute(
                    "CREATE TABLE IF NOT EXISTS cases (id INTEGER PRIMARY KEY, content)"
                )
                self._database.executemany("INSERT OR IGNORE INTO cases VALUES (?, ?)", rows)
        except sqlite3.Error:
            return
