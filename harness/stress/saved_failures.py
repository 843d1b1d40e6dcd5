"""Keeps failing inputs in the user's cache, so that the next run tries them first.

Each is a plain input file, named by its hash. The folder's name carries the format's version.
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
"""How many of the latest saved failures are tried."""


class SavedFailures:
    """The inputs on which one submission has failed one problem."""

    def __init__(self, problem: Problem, submission: Path) -> None:
        # With no validator, a case is known to be legal only as long as its generator is unchanged.
        maker_sources = []
        if not problem.is_validated:
            maker_sources = [_code_of(generator.part) for generator in problem.generators]
        if problem.completer:
            # It may keep a promise of the statement that no validator checks.
            maker_sources.append(_code_of(problem.completer))
        key = key_of(problem.identity, os.path.realpath(submission), *maker_sources)
        self._folder = cache_folder() / "failures-v1" / key[:12]

    def recall(self, jury: Jury) -> tuple[FixedCase, ...]:
        """Returns the latest failures that are undamaged, and still valid for the problem."""
        try:
            paths = sorted(self._folder.glob("*.in"), key=lambda path: -path.stat().st_mtime_ns)
        except OSError:
            return ()
        cases = []
        for path in paths[:MOST_TRIED]:
            with suppress(OjstressError):
                is_undamaged = path.name == _name(read_input(path))
                if is_undamaged:
                    case = FixedCase("remembered", path)
                    load_input(jury, case)  # Raises if it is no longer valid.
                    cases.append(case)
        return tuple(cases)

    def save(self, input: bytes, instead_of: Path | None = None) -> Path:
        """Saves `input`, and deletes its earlier form `instead_of`. Raises OSError on failure."""
        make_private(self._folder)
        path = self._folder / _name(input)
        write_whole(path, input)
        if instead_of and instead_of != path:
            instead_of.unlink(missing_ok=True)
        return path


def _name(input: bytes) -> str:
    return f"{key_of(input)[:8]}.in"


def _code_of(part: Part) -> bytes:
    """Returns the content of the part's source file, or its name if that cannot be read."""
    with suppress(OSError, TypeError):
        if isinstance(part, ProgramPart):
            return Path(part.path).read_bytes()
        return Path(inspect.getfile(part.function)).read_bytes()
    return part.name.encode()
