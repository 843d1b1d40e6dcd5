"""Renders the report of `corpus fill`."""

from harness.reports.hardening import added_lines, note_lines, survivor_lines, title_line
from harness.reports.layout import Style, paragraphs
from harness.results.fill import Filling, MutationScore
from harness.text import counted, visible

_TAB_WIDTH = 4


def render(filling: Filling, style: Style) -> str:
    blocks = [[title_line(filling.problem, filling.seed, style)], added_lines(filling.added, style)]
    ending = [_cases_summary(filling)]
    if filling.wrong_programs:
        caught = filling.wrong_programs - len(filling.uncaught)
        ending.append(f"they catch {caught} of {counted(filling.wrong_programs, 'wrong program')}")
    if score := filling.mutation:
        blocks.append(_surviving_mutant_lines(score, style))
        ending += _mutants_summary(score)
    blocks.append(survivor_lines(filling.uncaught, style))
    blocks.append([line for text in ending for line in style.wrapped(visible(text))])
    return paragraphs([*blocks, note_lines(filling.notes, style)])


def _cases_summary(filling: Filling) -> str:
    total = counted(filling.cases_before + len(filling.added), "case")
    if filling.added:
        added = counted(len(filling.added), "case")
        return f"added {added} to {filling.place}; the tests now have {total}"
    if filling.has_room:
        return f"added nothing; the tests have {total}"
    return f"added nothing, as the tests have {total} already; --cases allows more"


def _surviving_mutant_lines(score: MutationScore, style: Style) -> list[str]:
    if not score.survivors:
        return []
    lines = style.wrapped("these mutants pass the tests. Many may be right, but look for a gap:")
    for survivor in score.survivors:
        heading = f"{survivor.program}:{survivor.line}"
        if survivor.can_be_killed:
            heading += " (a further case would kill it)"
        lines.append(style.paint(visible(heading), "dim"))
        for line in survivor.diff:
            shown = visible(line, keep="\t").expandtabs(_TAB_WIDTH)
            lines.append(style.paint_change(shown))
    return lines


def _mutants_summary(score: MutationScore) -> list[str]:
    total = score.killed + len(score.survivors)
    percent = 100 * score.killed // total
    lines = [
        f"they kill {score.killed} of {counted(total, 'mutant')} ({percent}%) "
        f"of {', '.join(score.programs)}"
    ]
    if killable := sum(survivor.can_be_killed for survivor in score.survivors):
        lines.append(f"with a higher --cases, they would kill {killable} more")
    if score.survivors and score.skipped_tests:
        skipped = counted(score.skipped_tests, "case")
        lines.append(f"to save time, the survivors were spared up to {skipped} of the heaviest")
    return lines
