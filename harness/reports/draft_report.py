"""Renders the report of `spec --out`: what to check in the draft, and what to run next."""

from pathlib import Path

from harness.reports.command_lines import path_word
from harness.reports.layout import Style
from harness.results.stress import Draft
from harness.text import counted, visible


def render(draft: Draft, out: Path, style: Style) -> str:
    steps = []
    if draft.guesses:
        steps.append(
            f"{counted(draft.guesses, 'line')} marked `guess`: put in what the statement says, "
            "and delete the mark"
        )
    if draft.unread:
        steps.append(
            f"{counted(draft.unread, 'sentence')} marked `not read`: add any rule that is "
            "missing, and delete the comment"
        )
    if not steps:
        steps.append("it has no guesses and no unread sentences; compare it with the statement")

    lines = [f"wrote {visible(str(out))}"]
    for step in (*steps, *draft.to_write):
        lines += style.wrapped(step, "  ")

    command = ["ojstress test"]
    if out.parent != Path():
        command.append(path_word(out.parent))
    command += ["--spec", path_word(out), *draft.options]
    lines.append(f"{style.paint('then run:', 'dim')} {' '.join(command)}")
    return "".join(f"{line}\n" for line in lines)
