"""The use case `spec`: a draft of a spec, from sample inputs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import language_of
from harness.files import read_limited
from harness.inputs.draft.drafting import draft_spec
from harness.limits import INPUT_LIMIT_BYTES, MB
from harness.problem.cases import given_cases
from harness.problem.model import FixedCase, InlineText
from harness.text import counted

_MOST_BYTES = 4 * MB
_MOST_SAMPLES = 200


def run(paths: Sequence[Path], warn: Callable[[str], None]) -> str:
    """The draft's text. Of more samples than can be read quickly, the smallest are used."""
    for path in paths:
        if str(path) != "-" and not path.exists():
            raise UsageError(f"{path}: no such file or folder; name sample inputs, or their folder")
        if path.is_file() and language_of(path):
            raise UsageError(f"{path}: this is a program; name its sample inputs, or their folder")
    found = given_cases(paths)
    for warning in found.warnings:
        warn(warning)
    cases = sorted(found.cases, key=_size)
    samples: dict[str, bytes] = {}
    room = _MOST_BYTES
    for case in cases[:_MOST_SAMPLES]:
        if (room := room - _size(case)) < 0:
            break
        samples[str(case.source)] = _data(case)
    limit = f"a draft reads at most {_MOST_SAMPLES} samples and {_MOST_BYTES // MB} MB"
    if not samples:
        raise UsageError(f"{cases[0].source}: too large, as {limit}; name smaller ones")
    if left_out := cases[len(samples) :]:
        warn(f"left out {counted(len(left_out), 'input')}, from {left_out[0].source} up: {limit}")
    return draft_spec(samples)


def _size(case: FixedCase) -> int:
    source = case.source
    return (
        source.stat().st_size if isinstance(source, Path) and source.is_file() else len(_data(case))
    )


def _data(case: FixedCase) -> bytes:
    if isinstance(case.source, InlineText):
        return case.source.data
    assert isinstance(case.source, Path)
    return read_limited(case.source, INPUT_LIMIT_BYTES, "an input file")
