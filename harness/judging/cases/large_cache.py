"""A disk cache of large cases and their answers, which stay valid when a solution is edited.

The cache only saves time, so any trouble with it is a miss.
"""

import json
import zipfile
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

from harness import inputs
from harness.execution.languages import EXECUTABLE, SCRIPTS
from harness.judging.cases.case import Case, Recipe
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.references import bulk_solvers
from harness.problem.model import Generator, Part, ProgramPart
from harness.settings.limits import MB
from harness.system.files import write_whole
from harness.system.folders import cache_folder, drop_least_recent, make_private
from harness.system.hashing import key_of

CACHE_LIMIT_BYTES = 512 * MB
"""Beyond this total, the least recently used entries are deleted."""
_LEAST_BYTES = 20_000
"""A shorter case is made about as quickly as it is read."""


class LargeCaseCache:
    """The cache entry for one family and seed, keyed also by the spec and the problem's parts."""

    def __init__(self, built: BuiltProblem, family: Generator, seed: int) -> None:
        problem = built.problem
        assert problem.spec is not None
        input_parts = filter(None, (*problem.validators, problem.completer))
        input_hashes = [_fingerprint(built, part) for part in input_parts]
        solver_hashes = [_fingerprint(built, part) for part in bulk_solvers(problem)]
        self._path: Path | None = None
        if None not in (*input_hashes, *solver_hashes):
            recipe_key = (
                _generator_version(),
                problem.spec.text,
                family.name,
                family.changes,
                seed,
            )
            key = key_of(repr((recipe_key, input_hashes, solver_hashes)))
            self._path = cache_folder() / "large-cases-v1" / f"{key}.zip"

    def load(self) -> Case | None:
        if self._path is None:
            return None
        try:
            with zipfile.ZipFile(self._path) as archive:
                origin, ranges, recipe, is_answered = json.loads(archive.read("case.json"))
                input, answer = archive.read("input"), archive.read("answer")
        except Exception:  # A damaged archive raises many unrelated types of error.
            return None
        with suppress(OSError):
            self._path.touch()  # Marks the entry as recently used.
        extent = {name: (low, high) for name, (low, high) in ranges.items()}
        if not is_answered:
            return Case(input, None, origin, None, extent, Recipe(*recipe))
        return Case(input, answer, origin, None, extent, Recipe(*recipe))

    def store(self, case: Case) -> None:
        if self._path is None or len(case.input) < _LEAST_BYTES:
            return
        buffer = BytesIO()
        with suppress(OSError, ValueError):  # JSON refuses an integer of thousands of digits.
            metadata = (case.origin, case.extent, case.recipe, case.answer is not None)
            with zipfile.ZipFile(buffer, "w") as archive:
                archive.writestr("case.json", json.dumps(metadata))
                archive.writestr("input", case.input)
                archive.writestr("answer", case.answer or b"")
            make_private(self._path.parent)
            write_whole(self._path, buffer.getvalue())
            drop_least_recent(self._path.parent, CACHE_LIMIT_BYTES)


def _fingerprint(built: BuiltProblem, part: Part) -> str | None:
    """Returns a hash of a part's files and settings, or None if the part cannot be cached.

    There is no telling what a hook, a script or a ready-made executable reads.
    """
    if not isinstance(part, ProgramPart):
        return None
    program = built.runnables[part].program
    if program.language.name in (EXECUTABLE, SCRIPTS):
        return None
    names_and_contents = (piece for item in sorted(program.files.items()) for piece in item)
    settings = repr((part.arguments, part.convention, program.options))
    return key_of(program.toolchain.identity, settings, *names_and_contents)


@cache
def _generator_version() -> str:
    """Returns a hash of `harness.inputs`: another release may make another case from a seed."""
    sources = sorted(Path(inputs.__file__).parent.glob("**/*.py"))
    return key_of(*(source.read_bytes() for source in sources))
