"""An ICPC output validator: `run INPUT ANSWER FEEDBACK_DIR [POINTS] < OUTPUT`.

It runs the interactor, the checker or the comparison that settings.json describes, and exits with
42 to accept and 43 to refuse. Any other exit code means that the judging itself failed.

Without POINTS, a partial score is a refusal. If POINTS is `share`, the score is written to
score_multiplier.txt. If it is the case's points, the points earned are written to score.txt.
"""

import os
import re
import select
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from harness.commands.exporting.shipped import parts
from harness.judging.parts.conventions import CONVENTIONS
from harness.problem.comparison import Comparison

_POINTS_EXIT = 7
"""The exit code of testlib's `quitp`."""
_NEARLY_ONE = 1 - 1e-9
"""A share this high is full marks, which allows for rounding errors."""
_TRACEBACK = re.compile(rb"^Traceback \(most recent", re.MULTILINE)
_NUMBER = re.compile(rb"\d+(\.\d*)?(e[-+]?\d+)?")
_TESTLIB = CONVENTIONS["testlib"]


class Fault(Exception):
    """The checker or the interactor gave no ruling."""


class Ruling(NamedTuple):
    """The result of a checker or an interactor that follows testlib's convention."""

    accepted: bool
    message: str
    points: bytes | None = None
    """The score as it was printed, if it gave one instead of accepting or refusing."""


class Mark(NamedTuple):
    """An output's share of full marks, and why."""

    share: float
    message: str = ""


def main() -> int:
    settings = parts.read_settings()
    input, answer, feedback = (Path(name).resolve() for name in sys.argv[1:4])
    arguments = sys.argv[4:]
    if "as_it_is" in settings:  # The problem's own program follows ICPC's convention already.
        command = parts.command_of(settings["as_it_is"])
        os.chdir(parts.folder_of(settings["as_it_is"]))
        os.execv(command[0], [*command, str(input), str(answer), f"{feedback}/", *arguments])

    try:
        mark = _judge(settings, input, answer, feedback)
    except Fault as fault:
        (feedback / "judgemessage.txt").write_bytes(str(fault).encode())
        sys.stderr.write(f"{fault}\n")
        return 1

    if mark.message:
        (feedback / "judgemessage.txt").write_bytes(mark.message.encode(errors="replace"))
    if mark.share >= _NEARLY_ONE:
        return parts.ACCEPTED
    if not (arguments and mark.share):
        return parts.REFUSED
    if arguments == ["share"]:
        (feedback / "score_multiplier.txt").write_text(f"{mark.share!r}\n")
    else:
        (feedback / "score.txt").write_text(f"{mark.share * float(arguments[0])!r}\n")
    return parts.ACCEPTED


def _judge(settings: parts.Entry, input: Path, answer: Path, feedback: Path) -> Mark:
    # The feedback folder is the only one in which a judge must let us write.
    output, expected = feedback / "ojstress-output", feedback / "ojstress-answer"
    try:
        if "interactor" in settings:
            output.touch()
            mark = _interact(settings["interactor"], input, output, answer)
            if mark.share < 1 or "checker" not in settings:
                return mark
            given = output.read_bytes()
        else:
            given = sys.stdin.buffer.read()

        comparison = Comparison(**settings["comparison"])
        checker = settings.get("checker")
        if checker is None:
            return _mark_of(comparison.difference(given, answer.read_bytes(), input.read_bytes()))
        if "hook" in checker:
            reason = parts.call_hook(checker, input.read_bytes(), given, answer.read_bytes())
            if not (reason is None or isinstance(reason, str)):
                raise Fault(f"the checker {checker['hook']} returned {reason!r}, which is no text")
            return _mark_of(reason)
        output.write_bytes(comparison.for_checker(given))
        expected.write_bytes(comparison.for_checker(answer.read_bytes()))
        return _check(checker, input, output, expected)
    finally:
        output.unlink(missing_ok=True)
        expected.unlink(missing_ok=True)


def _mark_of(reason: str | None) -> Mark:
    """Returns full marks if there is no reason to refuse the output, or else none."""
    if reason is None:
        return Mark(1)
    return Mark(0, reason)


def _interact(interactor: parts.Entry, input: Path, output: Path, answer: Path) -> Mark:
    try:
        ruling = _run(interactor, [input, output, answer], interactive=True)
    except Fault:
        if not _has_solution_ended():
            raise
        # Few interactors expect their input to end. The judge knows if the solution has crashed.
        return Mark(0, "the solution ended too soon")
    if ruling.points is None:
        return Mark(ruling.accepted, ruling.message)
    if not _NUMBER.fullmatch(ruling.points):
        raise Fault(f"the interactor gave no number of points: {ruling.message}")
    points = float(ruling.points)
    full = 1 if points <= 1 else 100
    return Mark(points / full, ruling.message)


def _has_solution_ended() -> bool:
    """Returns whether the solution has closed its end of our standard input."""
    poll = select.poll()
    poll.register(sys.stdin, select.POLLHUP)
    return bool(poll.poll(0))


def _check(checker: parts.Entry, input: Path, output: Path, answer: Path) -> Mark:
    """Runs a checker, and converts any points that it gives to a share of full marks.

    Full marks are the points that the checker gives to the answer itself. If it gives none, the
    scale is taken to end at 1 or at 100.
    """
    ruling = _run(checker, [input, output, answer])
    if ruling.points is None:
        return Mark(ruling.accepted, ruling.message)

    try:
        answer_ruling = _run(checker, [input, answer, answer])
    except Fault:  # An answer need not have the form of an output.
        answer_ruling = Ruling(False, "")
    if not _NUMBER.fullmatch(ruling.points):
        if not (answer_ruling.accepted or answer_ruling.points):
            raise Fault(f"the checker gave no number of points: {ruling.message}")
        return Mark(ruling.points == answer_ruling.points, ruling.message)

    points = float(ruling.points)
    full_points = answer_ruling.points
    if full_points and _NUMBER.fullmatch(full_points) and float(full_points):
        return Mark(points / float(full_points), ruling.message)
    is_fraction = points < 1 or (points == 1 and not answer_ruling.accepted)
    if is_fraction:
        return Mark(points, ruling.message)
    return Mark(points / 100, ruling.message)


def _run(entry: parts.Entry, files: list[Path], interactive: bool = False) -> Ruling:
    """Runs a testlib program and reads its ruling. Raises Fault if it gives none.

    An interactive one inherits our standard input and output, which lead to the solution.
    """
    run = subprocess.run(
        [*parts.command_of(entry), *map(str, files), *entry["arguments"]],
        stdin=None if interactive else subprocess.DEVNULL,
        stdout=None if interactive else subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=parts.folder_of(entry),
        restore_signals=False,  # SIGPIPE stays ignored, as testlib does not expect it.
    )
    code = run.returncode
    message = (run.stderr or run.stdout or b"").decode(errors="replace")

    assert _TESTLIB.points and _TESTLIB.refusal
    found = _TESTLIB.points.search(run.stderr)
    if found and (code == _POINTS_EXIT or found[0].startswith(b"partially")):
        return Ruling(False, message, found[1] or found[2])
    if code == _TESTLIB.accepted:
        return Ruling(True, message)
    has_failed = code < 0 or code == _TESTLIB.gives_up or _TRACEBACK.search(run.stderr)
    if has_failed or not (code in _TESTLIB.wrong or _TESTLIB.refusal.search(run.stderr)):
        raise Fault(f"{entry['program']} gave no ruling, and ended with {code}: {message}")
    return Ruling(False, message)


if __name__ == "__main__":
    sys.exit(main())
