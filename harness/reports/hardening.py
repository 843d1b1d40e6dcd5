"""The report of `corpus harden`, whose parts serve `corpus fill` too."""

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
    return [
        style.mark(False if each.is_wrong else None) + visible(f" {each.program}: {each.remark}")
        for each in survivors
    ]


def note_lines(notes: Sequence[str], style: Style) -> list[str]:
    return [line for note in notes for line in style.wrapped(visible(f"note: {note}"))]
