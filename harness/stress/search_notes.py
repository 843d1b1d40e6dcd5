"""The notes in a result on how its search went: what was skipped, set aside or forgiven."""

from collections.abc import Iterator

from harness.problem.comparison import FIRST_LINE
from harness.stress.search import Search
from harness.text import counted


def notes_on(search: Search, passed: bool) -> Iterator[str]:
    problem = search.problem
    has_plain_comparison = not (problem.checker or problem.interactor)
    if passed and has_plain_comparison and problem.comparison.rule == FIRST_LINE:
        yield (
            "only the first line was compared, and later verdicts where they could be told from "
            "witnesses. The rest was not checked; that takes a checker"
        )
    if note := search.trust.note:
        yield note
    yield from search.notes
    if flaw := search.stats.reference_flaw:
        yield (
            "some outputs differ from the reference's, and are not counted, as the reference "
            f"has undefined behaviour on those cases: {flaw}"
        )
    if search.set_aside:
        origin, fault = search.set_aside
        reason = str(fault).partition("\n")[0]
        yield f"a case was set aside ({origin}), as {reason}"
    if alarms := search.false_alarms:
        cases = f"case {alarms[0].number:,} ({alarms[0].origin})"
        if len(alarms) > 1:
            cases += f" and {counted(len(alarms) - 1, 'other')}"
        yield f"{cases} hit a limit once, but not when run again"

    place = search.stats.forgiven_layout
    if passed and place:
        advice = ""
        if not search.problem.comparison.is_tolerant:
            advice = "; --compare lines refuses it too"
        yield (
            f"the output's spaces or line breaks differ from the answer's ({place}), "
            f"and some judges refuse that{advice}"
        )
    if passed and search.problem.time_limit_rule:
        yield (
            f"the package states no time limit. It is at least {search.limits.cpu_seconds:g} s, "
            "and no run came near that"
        )
    if passed and search.clock.leads:
        yield f"the search went on past its usual time, as {' and '.join(search.clock.leads)}"
