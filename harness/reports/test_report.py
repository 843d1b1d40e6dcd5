"""What `test` says around the usual report: what it took, and what to add next."""

import os
from pathlib import Path

from harness.reports import phrases
from harness.reports.command_lines import path_word
from harness.reports.layout import Style, paragraphs
from harness.reports.terminal import case_table
from harness.results.stress import Report, Taken
from harness.text import counted, visible

_NAMED_SAMPLES = 8


def opening(taken: Taken, style: Style) -> str:
    things = [f"the problem in {taken.folder}/"] if taken.folder else []
    things += [counted(len(taken.samples), "sample")] if taken.samples else []
    things += taken.parts
    limits = f"{taken.limits.cpu_seconds:g} s, {phrases.memory(taken.limits.memory_bytes)}"
    rules = ", ".join(filter(None, [taken.judge, limits]))
    solution = style.paint(visible(str(taken.solution)), "bold")
    return f"{solution} with {visible(', '.join(things))} {style.paint(f'({rules})', 'dim')}\n"


def sample_verdicts(report: Report, style: Style) -> str:
    """It ends with a blank line."""
    return paragraphs(case_table(result, style) for result in report.results) + "\n"


def next_step(taken: Taken, report: Report, style: Style) -> str:
    """For a solution that has passed, but that could be tested harder."""
    solution = taken.solution
    if taken.folder:
        return ""
    is_shared = taken.spec_to_draft.stem == solution.stem
    brute = visible(f"{solution.stem}_brute.py" if is_shared else "brute.py")
    lines = ["to test it harder:"]
    if taken.lacks_generator or taken.statement:
        sources = " ".join(map(path_word, filter(None, [taken.statement, *_sample_places(taken)])))
        lines.append("  describe the input, starting from the draft that this writes:")
        lines.append(f"    ojstress spec {sources} --out {path_word(taken.spec_to_draft)}")
    if taken.lacks_reference:
        step = f"add {brute}, a right solution however slow"
        if not taken.lacks_generator and report.seed is None:
            step += ", or give --no-ref to look only for crashes and slowness"
        lines += style.wrapped(step, "  ")
    if not lines[1:]:
        return ""
    return "\n" + paragraphs([lines])


def _sample_places(taken: Taken) -> list[Path]:
    """Their folder, if they have one to themselves."""
    files = list(dict.fromkeys(taken.samples))
    folders = {file.parent for file in files}
    if len(folders) == 1 and files[1:] and taken.spec_to_draft.stem == "input":
        (folder,) = folders
        if os.path.abspath(folder) != os.path.abspath(taken.solution.parent):
            return [folder]
    return files[:_NAMED_SAMPLES]
