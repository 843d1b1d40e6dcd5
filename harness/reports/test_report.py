"""Renders what `test` prints around the usual report: the files it found, and what to add next."""

import os
from pathlib import Path

from harness.reports import phrases
from harness.reports.command_lines import path_word
from harness.reports.layout import Style, paragraphs
from harness.reports.terminal import case_table
from harness.results.stress import Report, Taken
from harness.text import counted, visible

_NAMED_SAMPLES = 8
"""How many sample files the suggested `ojstress spec` command lists."""


def opening(taken: Taken, style: Style) -> str:
    """Returns the first line: the solution, what it is tested with, and the limits."""
    tested_with = []
    if taken.folder:
        tested_with.append(f"the problem in {taken.folder}/")
    if taken.samples:
        tested_with.append(counted(len(taken.samples), "sample"))
    tested_with += taken.parts

    limits = f"{taken.limits.cpu_seconds:g} s, {phrases.memory(taken.limits.memory_bytes)}"
    rules = ", ".join(filter(None, [taken.judge, limits]))
    solution = style.paint(visible(str(taken.solution)), "bold")
    return f"{solution} with {visible(', '.join(tested_with))} {style.paint(f'({rules})', 'dim')}\n"


def sample_verdicts(report: Report, style: Style) -> str:
    """Returns the table of the samples' verdicts, followed by a blank line."""
    return paragraphs(case_table(result, style) for result in report.results) + "\n"


def next_step(taken: Taken, report: Report, style: Style) -> str:
    """Returns advice on testing a passing solution harder, or "" if there is none."""
    solution = taken.solution
    if taken.folder:
        return ""
    # In a folder of several problems, each file's name starts with that of its solution.
    if taken.spec_to_draft.stem == solution.stem:
        brute = visible(f"{solution.stem}_brute.py")
    else:
        brute = "brute.py"

    lines = ["to test it harder:"]
    if taken.lacks_generator or taken.statement:
        sources = " ".join(map(path_word, filter(None, [taken.statement, *_sample_paths(taken)])))
        lines.append("  describe the input, starting from the draft that this writes:")
        lines.append(f"    ojstress spec {sources} --out {path_word(taken.spec_to_draft)}")
    if taken.lacks_reference:
        step = f"add {brute}, a right solution however slow"
        if not taken.lacks_generator and report.seed is None:
            step += ", or give --no-ref to look only for crashes and slowness"
        lines += style.wrapped(step, "  ")
    if len(lines) == 1:
        return ""
    return "\n" + paragraphs([lines])


def _sample_paths(taken: Taken) -> list[Path]:
    """Returns the samples' folder if they have one to themselves, or else their first few files."""
    files = list(dict.fromkeys(taken.samples))
    folders = {file.parent for file in files}
    if len(folders) == 1 and len(files) > 1 and taken.spec_to_draft.stem == "input":
        (folder,) = folders
        if os.path.abspath(folder) != os.path.abspath(taken.solution.parent):
            return [folder]
    return files[:_NAMED_SAMPLES]
