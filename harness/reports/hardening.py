"""Renders the report of `corpus harden`. The report of `corpus fill` reuses its parts."""

from collections.abc import Sequence

from harness.reports.layout import Style, paragraphs
from harness.results.harden import AddedCase, Hardening, Survivor
from harness.text import counted, visible


def render(hardening: Hardening, style: Style) -> str:
    caught = hardening.caught_before + hardening.caught_now
    total = counted(caught + len(hardening.survivors), "program")
    ending = ["added nothing"]
    if hardening.added:
        ending = [f"added {counted(len(hardening.added), 'case')} to {visible(hardening.place)}"]
    if not hardening.interrupted:
        before = hardening.caught_before
        ending.append(f"the tests catch {caught} of {total}; they caught {before} before")
    return paragraphs(
        [
            [title_line(hardening.problem, hardening.seed, style)],
            added_lines(hardening.added, style),
            survivor_lines(hardening.survivors, style),
            ending,
            note_lines(hardening.notes, style),
        ]
    )


def title_line(problem: str, seed: int, style: Style) -> str:
    return style.paint(f"{visible(problem)}, seed {seed}", "dim")


def added_lines(cases: Sequence[AddedCase], style: Style) -> list[str]:
    texts = [f"+ {case.name} ({counted(case.size_bytes, 'byte')}): {case.why}" for case in cases]
    return [line for text in texts for line in style.wrapped(visible(text))]


def survivor_lines(survivors: Sequence[Survivor], style: Style) -> list[str]:
    lines = []
    for survivor in survivors:
        if survivor.is_wrong:
            mark = style.mark(False)
        else:
            mark = style.mark(None)  # A submission that survives may simply be right.
        lines.append(mark + visible(f" {survivor.program}: {survivor.remark}"))
    return lines


def note_lines(notes: Sequence[str], style: Style) -> list[str]:
    return [line for note in notes for line in style.wrapped(visible(f"note: {note}"))]
