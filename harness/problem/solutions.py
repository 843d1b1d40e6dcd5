"""Finds the programs in a problem's `solutions` folder, and reads their header comments.

They need no entry in problem.yaml. A comment such as `# expect: TLE` or `# score: 40` near the top
says what is expected of one.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from harness.errors import UsageError
from harness.execution.languages import language_of
from harness.problem.case_names import natural_order
from harness.problem.model import FULL_SCORE, KnownWrong, Problem, ProgramPart
from harness.results.verdict import Verdict
from harness.system.encoding import decode
from harness.text import clipped, suggestion

ANY_FAILURE = frozenset(Verdict) - {Verdict.AC, Verdict.CE}

_HEADER_LINES = 20
"""How many lines at the top of a source are searched for such comments."""
_HEADER_BYTES = 1 << 14
_HEADER_FIELD = re.compile(r"\s*(?:#|//|/?\*+)\s*(expect|sanitize|score):(.*)")
_SCORE = re.compile(r"([0-9]+(?:\.[0-9]+)?)\s*(?:%|points|/\s*100)?")
_LOOKS_NUMERIC = re.compile(r"[-+.]?\d")
"""A `score:` comment that does not start like this is taken for prose, and ignored."""


class _HeaderField(NamedTuple):
    """A comment such as `# expect: TLE`."""

    place: str
    key: str
    value: str


def contenders_in(folder: Path, parts: Collection[Path]) -> tuple[Path, ...]:
    """Returns the programs in `folder` that are not among the problem's own `parts`."""
    return tuple(path for path in _programs_in(folder) if path not in parts)


def known_wrong_in(folder: Path) -> tuple[KnownWrong, ...]:
    return tuple(map(_known_wrong, _programs_in(folder)))


def with_stated_scores(problem: Problem) -> Problem:
    """Reads each `# score: 40`. A contender that states less than 100 becomes known-wrong.

    A score that cannot be used is only a warning, as the comment may have been meant for people.
    """
    references = [part for part in problem.references if isinstance(part, ProgramPart)]
    wrong = [each.part for each in problem.known_wrong]
    scores: dict[Path, float] = {}
    warnings = []
    for part in (*references, *problem.accepted, *wrong):
        for field in _header(part.path):
            if field.key != "score" or not _LOOKS_NUMERIC.match(field.value):
                continue
            score = _score_in(field.value)
            if objection := _objection(problem, part, score, scores.get(part.path)):
                comment = f"score: {clipped(field.value, 40)}"
                warnings.append(f"{field.place}: `{comment}` is ignored, as {objection}")
            elif score is not None:
                scores[part.path] = score

    partial = [part for part in problem.accepted if scores.get(part.path, FULL_SCORE) < FULL_SCORE]
    return replace(
        problem,
        accepted=tuple(part for part in problem.accepted if part not in partial),
        known_wrong=(*(_known_wrong(part.path) for part in partial), *problem.known_wrong),
        expected_scores=scores,
        warnings=(*problem.warnings, *warnings),
    )


def _score_in(text: str) -> float | None:
    found = _SCORE.fullmatch(text)
    if found and float(found[1]) <= FULL_SCORE:
        return float(found[1])
    return None


def _objection(
    problem: Problem, part: ProgramPart, score: float | None, earlier: float | None
) -> str | None:
    """Returns why a stated score cannot be used, with the fix. None if it can."""
    if score is None:
        return "a score is a percentage of all points; write one number from 0 to 100, and no more"
    if earlier not in (None, score):
        return f"the score {earlier:g} is stated above it; keep one"
    if score == FULL_SCORE:
        return None
    if part in problem.references:
        return "a reference must be right on every case; remove the comment, or the reference"
    if not any(group.points for group in problem.groups):
        return "no group of cases carries points; add `groups` to problem.yaml"
    return None


def _programs_in(folder: Path) -> list[Path]:
    files = (path for path in folder.glob("[!.]*") if path.is_file() and path.stem != "__init__")
    return sorted(filter(language_of, files), key=natural_order)


def _header(path: Path) -> Iterator[_HeaderField]:
    try:
        with path.open("rb") as file:
            start = file.read(_HEADER_BYTES)
    except OSError:
        return  # Building it will say that it cannot be read.
    for number, line in enumerate(decode(start).text.splitlines()[:_HEADER_LINES], 1):
        if found := _HEADER_FIELD.match(line):
            value = found[2].strip().removesuffix("*/").strip()
            yield _HeaderField(f"{path}:{number}", found[1], value)


def _known_wrong(path: Path) -> KnownWrong:
    verdicts = ANY_FAILURE
    sanitize = False
    for field in _header(path):
        words = [word for word in re.findall(r"\w+", field.value.upper()) if word != "OR"]
        if field.key == "sanitize":
            sanitize = words[:1] in (["YES"], ["TRUE"])
        elif field.key == "expect":
            verdicts = _verdicts(words, field.place)
    return KnownWrong(ProgramPart(path), verdicts, sanitize)


def _verdicts(words: list[str], place: str) -> frozenset[Verdict]:
    for word in words or [""]:
        if word not in set(Verdict) - {Verdict.AC}:
            fix = suggestion("", sorted(ANY_FAILURE))
            raise UsageError(f"{place}: {word!r} is not a failing verdict; {fix}")
    return frozenset(map(Verdict, words))
