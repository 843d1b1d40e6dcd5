"""A statement that lies beside a solution, from which a spec could be drafted."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness.errors import UsageError
from harness.problem.discovery.folder import Folder
from harness.problem.discovery.names import Claim, is_case_word, words_of
from harness.settings.limits import STATEMENT_LIMIT_BYTES
from harness.system.files import STDIN, decode, read_limited

STATEMENT_SUFFIXES = (".md", ".markdown", ".html", ".htm", ".tex")
"""No sample input has one of these. A statement may also be a `.txt`."""
_STATEMENT_WORDS = ("statement", "problem", "task", "readme", "문제")
_MOST_FILES_READ = 10


def statement_beside(solution: Path) -> Path | None:
    for path in list(_candidates(solution))[:_MOST_FILES_READ]:
        from harness.inputs.statement.page.cues import is_statement  # Slow to import.

        with suppress(UsageError):
            if is_statement(decode(read_limited(path, STATEMENT_LIMIT_BYTES, "a statement"))[0]):
                return path
    return None


def spec_to_draft(solution: Path) -> Path:
    """The name under which `test` would find the solution's spec."""
    shares_folder = Folder(solution.parent).owners(solution).rivals
    return solution.with_name(f"{solution.stem if shares_folder else 'input'}.spec")


def draft_command(statement: Path, spec: Path) -> str:
    return shlex.join(["ojstress", "spec", _word(statement), "--out", _word(spec)])


def offer_for(solution: Path) -> str | None:
    """The end of a message: the command that drafts a spec, if a statement lies beside it."""
    if statement := statement_beside(solution):
        command = draft_command(statement, spec_to_draft(solution))
        return f"to draft a spec from the statement beside it, run:\n{command}"
    return None


def _word(path: Path) -> str:
    is_like_a_flag = path != STDIN and str(path).startswith("-")
    if is_like_a_flag:
        return f"./{path}"
    return str(path)


def _candidates(solution: Path) -> Iterator[Path]:
    """Those named for the solution come first, and then those named like a statement."""
    folder = Folder(solution.parent)
    owners = folder.owners(solution)
    unnamed = []
    for path in folder.files:
        words = words_of(path.stem)
        is_named_so = not set(words).isdisjoint(_STATEMENT_WORDS)
        if not _may_be_a_statement(path, is_named_so):
            continue
        claim = owners.claim(tuple(w for w in words if w not in _STATEMENT_WORDS), described=True)
        if claim is Claim.OWN:
            yield path
        elif claim is Claim.UNNAMED and not owners.rivals:
            unnamed.append((not is_named_so, path))
    yield from (path for _, path in sorted(unnamed))


def _may_be_a_statement(path: Path, is_named_so: bool) -> bool:
    if path.suffix.lower() == ".txt":
        return is_named_so or not any(map(is_case_word, words_of(path.stem)))
    return path.suffix.lower() in STATEMENT_SUFFIXES
