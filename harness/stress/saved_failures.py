"""Failures that were found before, kept in the user's cache so that they are tried first.

Each is a plain input file. The folder's name carries the format's version.
"""

import inspect
import os
from contextlib import suppress
from pathlib import Path

from harness.errors import OjstressError
from harness.judging.cases.files import load_input, read_input
from harness.judging.jury.jury import Jury
from harness.problem.model import FixedCase, Part, Problem, ProgramPart
from harness.system.files import write_whole
from harness.system.folders import cache_folder, make_private
from harness.system.hashing import key_of

MOST_TRIED = 10


class SavedFailures:
    """The inputs on which one submission has failed one problem."""

    def __init__(self, problem: Problem, submission: Path) -> None:
        # With no validator, a case is known to be legal only as long as its generator is unchanged.
        makers = [] if problem.is_validated else [_code_of(g.part) for g in problem.generators]
        if problem.completer:
            makers.append(_code_of(problem.completer))  # It alone may know of a promise.
        key = key_of(problem.identity, os.path.realpath(submission), *makers)
        self._folder = cache_folder() / "failures-v1" / key[:12]

    def recall(self, jury: Jury) -> tuple[FixedCase, ...]:
        """The latest failures that are undamaged, and still valid for the problem as it is now."""
        try:
            paths = sorted(self._folder.glob("*.in"), key=lambda path: -path.stat().st_mtime_ns)
        except OSError:
            return ()
        cases = []
        for path in paths[:MOST_TRIED]:
            with suppress(OjstressError):
                if path.name == _name(read_input(path)):
                    load_input(jury, case := FixedCase("remembered", path))
                    cases.append(case)
        return tuple(cases)

    def save(self, input: bytes, instead_of: Path | None = None) -> Path:
        """Keep `input`, in place of a larger form of it. Raises OSError if that cannot be done."""
        make_private(self._folder)
        write_whole(path := self._folder / _name(input), input)
        if instead_of and instead_of != path:
            instead_of.unlink(missing_ok=True)
        return path


def _name(input: bytes) -> str:
    return f"{key_of(input)[:8]}.in"


def _code_of(part: Part) -> bytes:
    with suppress(OSError, TypeError):
        file = part.path if isinstance(part, ProgramPart) else inspect.getfile(part.function)
        return Path(file).read_bytes()
    return part.name.encode()
