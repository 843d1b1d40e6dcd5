"""Finds a statement beside a solution, and words the offer to draft a spec from it."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness.errors import UsageError
from harness.problem.discovery.folder import Folder
from harness.problem.discovery.names import Claim, is_case_word, words_of
from harness.settings.limits import STATEMENT_LIMIT_BYTES
from harness.system.encoding import decode
from harness.system.files import STDIN, read_limited

STATEMENT_SUFFIXES = (".md", ".markdown", ".html", ".htm", ".tex")
"""The suffixes that a statement may have and no sample input has. It may also be a `.txt`."""
_STATEMENT_WORDS = ("statement", "problem", "task", "readme", "문제")
_MOST_FILES_READ = 10
"""How many candidates are opened, to see whether they read like a statement."""


def statement_beside(solution: Path) -> Path | None:
    for path in list(_candidates(solution))[:_MOST_FILES_READ]:
        from harness.inputs.statement.page.cues import is_statement  # Slow to import.

        with suppress(UsageError):
            if is_statement(decode(read_limited(path, STATEMENT_LIMIT_BYTES, "a statement")).text):
                return path
    return None


def spec_to_draft(solution: Path) -> Path:
    """Returns the path at which `ojstress test` would find the solution's spec."""
    if Folder(solution.parent).owners(solution).rivals:
        return solution.with_name(f"{solution.stem}.spec")
    return solution.with_name("input.spec")


def draft_command(statement: Path, spec: Path) -> str:
    return shlex.join(["ojstress", "spec", _as_argument(statement), "--out", _as_argument(spec)])


def offer_for(solution: Path) -> str | None:
    """Returns the end of a message, on how to draft a spec, if a statement lies beside it."""
    if statement := statement_beside(solution):
        command = draft_command(statement, spec_to_draft(solution))
        return f"to draft a spec from the statement beside it, run:\n{command}"
    return None


def _as_argument(path: Path) -> str:
    is_like_a_flag = path != STDIN and str(path).startswith("-")
    if is_like_a_flag:
        return f"./{path}"
    return str(path)


def _candidates(solution: Path) -> Iterator[Path]:
    """Yields possible statements: those named for the solution, then those named like one."""
    folder = Folder(solution.parent)
    owners = folder.owners(solution)
    unnamed = []
    for path in folder.files:
        words = words_of(path.stem)
        has_statement_word = not set(words).isdisjoint(_STATEMENT_WORDS)
        if not _may_be_a_statement(path, has_statement_word):
            continue
        claim = owners.claim(tuple(w for w in words if w not in _STATEMENT_WORDS), described=True)
        if claim is Claim.OWN:
            yield path
        elif claim is Claim.UNNAMED and not owners.rivals:
            unnamed.append((not has_statement_word, path))
    yield from (path for _, path in sorted(unnamed))


def _may_be_a_statement(path: Path, has_statement_word: bool) -> bool:
    if path.suffix.lower() == ".txt":
        return has_statement_word or not any(map(is_case_word, words_of(path.stem)))
    return path.suffix.lower() in STATEMENT_SUFFIXES
