"""What a reader of the result should know about the search behind it."""

from collections.abc import Iterator

from harness.budget import DEFAULT_CAP_SECONDS
from harness.stress.search import Search
from harness.text import counted


def notes_on(search: Search, passed: bool) -> Iterator[str]:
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
        first = f"case {alarms[0].number:,} ({alarms[0].origin})"
        others = f" and {counted(len(alarms) - 1, 'other')}" if alarms[1:] else ""
        yield f"{first}{others} hit a limit once, but not when run again"
    usual = search.budget.is_default and not search.stream.large
    if passed and usual and search.stats.cases < search.planned:
        yield (
            f"it saw fewer cases than the usual {search.planned:,}: the "
            f"{DEFAULT_CAP_SECONDS} s time cap cut in; --cases N or --time S lifts it"
        )
