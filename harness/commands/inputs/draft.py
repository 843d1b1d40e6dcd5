"""The `spec` command: drafts a spec from a statement or from sample inputs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.commands.inputs.statement_argument import StatementText, sort_arguments
from harness.errors import UsageError
from harness.inputs.draft.drafting import draft_spec
from harness.problem.cases import given_cases
from harness.problem.draft_marks import MarkKind, marks_in, of_kind
from harness.problem.model import FixedCase, InlineText
from harness.results.stress import Draft
from harness.settings.budget import Warn
from harness.settings.limits import INPUT_LIMIT_BYTES, MB
from harness.system.files import read_limited
from harness.text import counted

# Limits on the samples that a draft reads, in all, so that drafting stays quick.
_MOST_BYTES = 4 * MB
_MOST_SAMPLES = 200


def run(words: Sequence[str], warn: Warn) -> Draft:
    """Drafts a spec. `words` name at most one statement, and any sample files or folders."""
    statement, paths, piped = sort_arguments(words)
    found = given_cases(paths)
    for warning in found.warnings:
        warn(warning)
    cases = [*found.cases, *(FixedCase(text.name, text) for text in piped)]
    samples = _smallest_samples(cases, warn)
    if statement:
        return _from_statement(statement, samples)
    text = draft_spec(samples)
    return Draft(text, guesses=_count_marks(MarkKind.GUESS, text))


def _from_statement(statement: StatementText, given: Mapping[str, bytes]) -> Draft:
    """Drafts a spec from a statement, and checks it against its samples and the `given` ones."""
    # Slow to import, and a draft from samples needs none of them.
    from harness.inputs.statement.drafting import draft_from_statement
    from harness.inputs.statement.notes import comments, notes_on
    from harness.inputs.statement.page.reading import read_page

    try:
        page = read_page(statement.text)
    except UsageError as error:
        raise UsageError(f"{statement.name}: {error}") from None

    # The statement's own samples are used too, unless the user gave one with the same tokens.
    seen = {tuple(data.split()) for data in given.values()}
    samples = {
        f"{statement.name}, sample {number}": sample.encode()
        for number, sample in enumerate(page.samples[:_MOST_SAMPLES], 1)
        if tuple(sample.encode().split()) not in seen
    }

    notes = notes_on(page)
    try:
        text = draft_from_statement(page, {**samples, **given}) + comments(page, notes)
    except UsageError as error:
        # An interactive problem often describes no input, and only its note tells why.
        lines = [f"{statement.name}: {error}", *(f"note: {note}" for note in notes)]
        raise UsageError("\n".join(lines)) from None
    return Draft(
        text,
        guesses=_count_marks(MarkKind.GUESS, text),
        unread=_count_marks(MarkKind.UNREAD, text),
        to_write=tuple(str(note) for note in notes if note.program),
        options=tuple(note.option for note in notes if not note.program),
    )


def _count_marks(kind: MarkKind, text: str) -> int:
    return len(of_kind(kind, marks_in(text, "the draft")))


def _smallest_samples(cases: Sequence[FixedCase], warn: Warn) -> dict[str, bytes]:
    """Returns the smallest inputs that fit within the limits, by name. Warns of the rest."""
    cases = sorted(cases, key=_size)
    samples: dict[str, bytes] = {}
    room_bytes = _MOST_BYTES
    for case in cases[:_MOST_SAMPLES]:
        room_bytes -= _size(case)
        if room_bytes < 0:
            break
        samples[str(case.source)] = _data(case)

    limit = f"a draft reads at most {_MOST_SAMPLES} samples and {_MOST_BYTES // MB} MB"
    if cases and not samples:
        raise UsageError(f"{cases[0].source}: too large, as {limit}; name smaller ones")
    if left_out := cases[len(samples) :]:
        warn(f"left out {counted(len(left_out), 'input')}, from {left_out[0].source} up: {limit}")
    return samples


def _size(case: FixedCase) -> int:
    source = case.source
    if isinstance(source, Path) and source.is_file():
        return source.stat().st_size
    return len(_data(case))


def _data(case: FixedCase) -> bytes:
    if isinstance(case.source, InlineText):
        return case.source.data
    assert isinstance(case.source, Path)
    return read_limited(case.source, INPUT_LIMIT_BYTES, "an input file")
