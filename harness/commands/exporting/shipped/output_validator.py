"""An ICPC output validator: `run INPUT ANSWER FEEDBACK_DIR [POINTS] < OUTPUT`.

It asks the interactor, the checker or the comparison that settings.json describes, and exits with
42 to accept and 43 to refuse. Any other code is their fault. A partial score is a refusal, unless
POINTS is `share`, for score_multiplier.txt, or the case's points, for score.txt.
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
_NEARLY_ONE = 1 - 1e-9
_TRACEBACK = re.compile(rb"^Traceback \(most recent", re.MULTILINE)
_NUMBER = re.compile(rb"\d+(\.\d*)?(e[-+]?\d+)?")
_TESTLIB = CONVENTIONS["testlib"]


class Fault(Exception):
    """The checker or the interactor gave no ruling."""


class Said(NamedTuple):
    """How a program of testlib's convention ended."""

    accepted: bool
    message: str
    points: bytes | None = None
    """What it gave in place of a yes or a no."""


class Mark(NamedTuple):
    """An output's share of full marks, and why."""

    share: float
    message: str = ""


def main() -> int:
    settings = parts.read_settings()
    input, answer, feedback = (Path(name).resolve() for name in sys.argv[1:4])
    arguments = sys.argv[4:]
    if "as_it_is" in settings:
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
        comparison, checker = Comparison(**settings["comparison"]), settings.get("checker")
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
    if reason is None:
        return Mark(1)
    return Mark(0, reason)


def _interact(interactor: parts.Entry, input: Path, output: Path, answer: Path) -> Mark:
    try:
        said = _run(interactor, [input, output, answer], talks=True)
    except Fault:
        if not _has_solution_ended():
            raise
        # Few interactors expect their input to end. The judge knows if the solution has crashed.
        return Mark(0, "the solution ended too soon")
    if said.points is None:
        return Mark(said.accepted, said.message)
    if not _NUMBER.fullmatch(said.points):
        raise Fault(f"the interactor gave no number of points: {said.message}")
    points = float(said.points)
    full = 1 if points <= 1 else 100
    return Mark(points / full, said.message)


def _has_solution_ended() -> bool:
    poll = select.poll()
    poll.register(sys.stdin, select.POLLHUP)
    return bool(poll.poll(0))


def _check(checker: parts.Entry, input: Path, output: Path, answer: Path) -> Mark:
    """Full marks are what the answer itself gets. Failing that, the scale ends at 1 or at 100."""
    said = _run(checker, [input, output, answer])
    if said.points is None:
        return Mark(said.accepted, said.message)
    try:
        own = _run(checker, [input, answer, answer])
    except Fault:  # An answer need not have the form of an output.
        own = Said(False, "")
    if not _NUMBER.fullmatch(said.points):
        if not (own.accepted or own.points):
            raise Fault(f"the checker gave no number of points: {said.message}")
        return Mark(said.points == own.points, said.message)
    points = float(said.points)
    if own.points and _NUMBER.fullmatch(own.points) and float(own.points):
        return Mark(points / float(own.points), said.message)
    is_fraction = points < 1 or (points == 1 and not own.accepted)
    return Mark(points if is_fraction else points / 100, said.message)


def _run(entry: parts.Entry, files: list[Path], talks: bool = False) -> Said:
    """One that `talks` takes over our standard streams, which lead to the solution."""
    run = subprocess.run(
        [*parts.command_of(entry), *map(str, files), *entry["arguments"]],
        stdin=None if talks else subprocess.DEVNULL,
        stdout=None if talks else subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=parts.folder_of(entry),
        restore_signals=False,  # SIGPIPE stays ignored, as testlib does not expect it.
    )
    code, message = run.returncode, (run.stderr or run.stdout or b"").decode(errors="replace")
    assert _TESTLIB.points and _TESTLIB.refusal
    found = _TESTLIB.points.search(run.stderr)
    if found and (code == _POINTS_EXIT or found[0].startswith(b"partially")):
        return Said(False, message, found[1] or found[2])
    if code == _TESTLIB.accepted:
        return Said(True, message)
    has_failed = code < 0 or code == _TESTLIB.gives_up or _TRACEBACK.search(run.stderr)
    if has_failed or not (code in _TESTLIB.wrong or _TESTLIB.refusal.search(run.stderr)):
        raise Fault(f"{entry['program']} gave no ruling, and ended with {code}: {message}")
    return Said(False, message)


if __name__ == "__main__":
    sys.exit(main())
