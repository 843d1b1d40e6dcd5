"""Reads a checker's or an interactor's ruling from its exit code, messages and feedback files."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

from harness.errors import ProblemFault
from harness.judging.parts.conventions import CONVENTIONS
from harness.problem.model import ProgramPart
from harness.results.verdict import Run
from harness.text import clipped, visible

_MESSAGE_BYTES = 2000
"""How much of a part's message or feedback file is read."""
_REASON_WIDTH = 300
_POINTS_EXIT = 7
"""testlib's exit code for a ruling with points."""
_MESSAGE_FILES = ("judgemessage.txt", "teammessage.txt", "judgeerror.txt")
"""ICPC's feedback files. The first that is not blank gives the reason."""
_TRACEBACK = re.compile(
    rb"^(Traceback \(most recent|Exception in thread|Node\.js v|goroutine \d+ \[)", re.MULTILINE
)
_OWN_BUG = re.compile(rb"^(Name|UnboundLocal|Import|ModuleNotFound)Error: ", re.MULTILINE)
_LIKELY_BUG = re.compile(
    rb"^(Attribute|FileNotFound|Type)Error: |argv\[.*\n(.*[~^].*\n)?IndexError: ", re.MULTILINE
)
"""Errors that a wrong output seldom causes in a checker. The last is a missing argument."""
_NUMBER = re.compile(rb"\d+(\.\d*)?(e[-+]?\d+)?")
_VERDICT_LINE = re.compile(rb"FAIL |wrong (answer|output format) |\d+:\d+ ")
"""The reason line of testlib or checktestdata, which may quote lines of a file after it."""


class Scored(str):
    """A checker's reason, with the points that it gave. It is empty if the output is accepted.

    As a `str`, it passes through all the code that handles plain reasons.
    """

    points: float
    """The share of full marks, from 0 to 1."""
    reported: float | None
    """The number in score.txt. Only the case's group can tell what that is worth."""

    def __new__(cls, reason: str, points: float = 0, reported: float | None = None) -> Self:
        scored = super().__new__(cls, reason)
        scored.points = points
        scored.reported = reported
        return scored


def share_of(reason: str | None) -> float | None:
    """Returns the share of full marks, if a checker gave points and they are not full."""
    if isinstance(reason, Scored) and reason.points < 1:
        return reason.points
    return None


def reported_points(reason: str | None) -> float | None:
    if not isinstance(reason, Scored):
        return None
    return reason.reported


class Ruling(NamedTuple):
    """What one run of a checker or an interactor says."""

    accepted: bool | None
    """None if the points must decide."""
    reason: str = ""
    points: float | None = None
    """On the part's own scale."""
    is_share: bool = False
    """Whether the scale of `points` is known to end at 1."""
    grade: bytes | None = None
    """What testlib's `quitpi` gave in place of points, if that is no number."""


def ruling_of(part: ProgramPart, role: str, run: Run, feedback: Path | None = None) -> Ruling:
    """Interprets a run, and deletes the files in `feedback`. Raises ProblemFault for no ruling."""
    convention = CONVENTIONS[part.convention]
    files = _take_files(feedback) if feedback else {}
    message = _feedback_message(files)
    who = f"the {role} {part.name}"

    points_line = convention.points and convention.points.search(run.stderr)
    # A line of debug output may start with "points" too, so the exit code must agree.
    if points_line and (run.status == _POINTS_EXIT or points_line[0].startswith(b"partially")):
        reason = _one_line(run.stderr[points_line.start() :])
        value = points_line[1] or points_line[2]
        if _NUMBER.fullmatch(value):
            return Ruling(None, reason, float(value))
        if role == "interactor":
            raise ProblemFault(f"{who} gave no number of points ({reason}); use quitp")
        return Ruling(None, reason, grade=value)

    if run.status == convention.accepted:
        for name, is_share in (("score_multiplier.txt", True), ("score.txt", False)):
            if name in files:
                return Ruling(True, "", _parse_score(files[name], f"{who} wrote {name}"), is_share)
        return Ruling(True)

    if message:
        reason = _one_line(message)
    else:
        reason = reason_line(run)
    if run.status == convention.gives_up:
        raise ProblemFault(f"{who} gave up, as it or the answer is at fault: {reason}")

    summary = convention.summary
    if role == "interactor" and convention.interactor_summary:
        summary = convention.interactor_summary
    is_a_bug = has_own_bug(run) or _LIKELY_BUG.search(run.stderr)
    may_be_refusal = convention.refuses_by_exception and run.status > 0 and not is_a_bug
    if has_crashed(run) and not may_be_refusal:
        raise ProblemFault(
            f"{who} crashed ({run.ending}): {reason}; a crash or a failed assert is no refusal: "
            f"{summary}"
        )

    prints_refusal = convention.refusal and convention.refusal.search(run.stderr)
    if not (run.status in convention.wrong or prints_refusal):
        quoted_reason = ""
        if message or run.stderr or run.stdout:
            quoted_reason = f" ({reason})"
        raise ProblemFault(f"{who} ended with {run.ending}{quoted_reason}, but {summary}")
    return Ruling(False, reason)


def has_crashed(run: Run) -> bool:
    """Whether it died of a signal or an uncaught exception, which exits with 1 like a refusal."""
    return run.status < 0 or bool(run.status and _TRACEBACK.search(run.stderr))


def has_own_bug(run: Run) -> bool:
    """Whether it died of an error that no input or output can cause."""
    return bool(_OWN_BUG.search(run.stderr))


def reason_line(run: Run) -> str:
    """Returns the line of a part's output that is likeliest to be its reason."""
    tail = (run.stderr.strip() or run.stdout.strip())[-_MESSAGE_BYTES:]
    # Lines of only ^ and ~ are a Python traceback's underlining.
    lines = [line.strip() for line in tail.splitlines() if line.strip(b" ^~")]
    if not lines:
        return f"refused with {run.ending}"
    if lines[-1] == b"AssertionError":
        # A bare `assert` has no message, so quote its source line from the traceback.
        source_line = lines[-2] if len(lines) > 1 else b""
        lines[-1] = source_line + b" failed"
    for line in lines:
        if _VERDICT_LINE.match(line):
            return _one_line(line)
    return _one_line(lines[-1])


def _feedback_message(files: Mapping[str, bytes]) -> bytes:
    for name in _MESSAGE_FILES:
        if message := files.get(name, b"").strip():
            return message
    return b""


def _one_line(text: bytes) -> str:
    """Returns a part's message as one short line that is safe to print."""
    return clipped(visible(b" ".join(text[:_MESSAGE_BYTES].split())), _REASON_WIDTH)


def _take_files(folder: Path) -> Mapping[str, bytes]:
    """Reads the start of each file in `folder`, and deletes the file."""
    files = {}
    for path in filter(Path.is_file, folder.iterdir()):
        with path.open("rb") as file:
            files[path.name] = file.read(_MESSAGE_BYTES)
        path.unlink()
    return files


def _parse_score(text: bytes, what: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ProblemFault(
            f"{what} with '{_one_line(text)}' in it; it must be one number, 0 or more"
        )
    return value
