"""The report of `corpus harden`."""

from harness.hardening import Hardening
from harness.reports.layout import Style, paragraphs
from harness.text import counted, visible


def render(hardening: Hardening, style: Style) -> str:
    added = [
        line
        for case in hardening.added
        for line in style.wrapped(
            visible(f"+ {case.name} ({counted(case.size_bytes, 'byte')}): {case.why}")
        )
    ]
    survivors = [
        style.mark(False if each.is_wrong else None) + visible(f" {each.program}: {each.remark}")
        for each in hardening.survivors
    ]
    caught = hardening.caught_before + hardening.caught_now
    total = counted(caught + len(survivors), "program")
    cases = f"added {counted(len(hardening.added), 'case')} to {visible(hardening.place)}"
    ending = [
        cases if added else "added nothing",
        f"the tests catch {caught} of {total}; they caught {hardening.caught_before} before",
    ]
    title = style.paint(f"{visible(hardening.problem)}, seed {hardening.seed}", "dim")
    if hardening.interrupted:
        del ending[1:]
    notes = [line for note in hardening.notes for line in style.wrapped(visible(f"note: {note}"))]
    return paragraphs([[title], added, survivors, ending, notes])
