"""Sorts a package's solutions into references, other accepted ones and known-wrong ones."""

import re
import shutil
from collections.abc import Collection, Sequence
from dataclasses import replace

from harness.execution.languages import Language, language_named, language_of
from harness.problem.model import Expectation, KnownWrong, Problem, ProgramPart
from harness.results.verdict import Verdict

# Judges with only these four verdicts differ on what a flood of output is.
AC = frozenset({Verdict.AC})
WA = frozenset({Verdict.WA, Verdict.OLE})
TLE = frozenset({Verdict.TLE, Verdict.OLE})
RTE = frozenset({Verdict.RE, Verdict.MLE, Verdict.OLE})
FAILED = WA | TLE | RTE
ANY = AC | FAILED

Solution = tuple[ProgramPart, Sequence[Expectation]]

_FASTEST_FIRST = ("cpp", "c", "rust", "go", "java", "pypy", "python", "javascript", "kotlin")
_SLOW_NAME = re.compile(r"slow|brute|naive|bf\b", re.IGNORECASE)
_REFERENCES = 2
"""How many accepted solutions become references: one to answer, and one to confirm."""


def with_solutions(
    problem: Problem, solutions: Sequence[Solution], preferred: Collection[ProgramPart] = ()
) -> Problem:
    """Returns `problem` with its references, accepted solutions and known-wrong ones.

    The `preferred` solution, or else the likeliest to be fast, answers new cases. One more confirms
    each failure on them.
    """
    accepted = [part for part, rules in solutions if _first_verdicts(rules) == AC]
    usable = sorted(
        filter(is_installed, accepted),
        key=lambda part: (part not in preferred, *_guessed_slowness(part)),
    )

    if not problem.interactor:
        count = _REFERENCES
    elif problem.checker:
        count = 1  # An interactor needs no answer, but the checker that follows it may.
    else:
        count = 0
    references = tuple(usable[:count])
    return replace(
        problem,
        references=references,
        oracle=references[0] if len(references) > 1 else None,
        accepted=tuple(part for part in accepted if part not in references),
        known_wrong=tuple(
            KnownWrong(part, _first_verdicts(rules), expectations=tuple(rules))
            for part, rules in solutions
            if part not in accepted
        ),
    )


def is_installed(part: ProgramPart) -> bool:
    """Whether there is a compiler or an interpreter for it."""
    language = _language(part)
    return language is not None and all(
        any(name.startswith("{") or shutil.which(name) for name in names)
        for names in language.tools.values()
    )


def _language(part: ProgramPart) -> Language | None:
    if part.language:
        return language_named(part.language)
    if part.path.is_dir():
        files = sorted(part.path.rglob("*"))
    else:
        files = [part.path]
    return next(filter(None, map(language_of, files)), None)


def _first_verdicts(rules: Sequence[Expectation]) -> frozenset[Verdict]:
    """Returns the verdicts that a run may end with, if it stops at the first failure."""
    allowed = ANY.intersection(*(rule.permitted for rule in rules if rule.cases is None))
    must_fail = any(Verdict.AC not in rule.required for rule in rules)
    if must_fail:
        return allowed - AC
    return allowed


def _guessed_slowness(part: ProgramPart) -> tuple[bool, int]:
    """A sort key: a name such as `brute` goes last, and otherwise the faster language first."""
    language = _language(part)
    if language and language.name in _FASTEST_FIRST:
        rank = _FASTEST_FIRST.index(language.name)
    else:
        rank = len(_FASTEST_FIRST)
    return bool(_SLOW_NAME.search(part.path.stem)), rank
