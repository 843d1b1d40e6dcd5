"""Markdown tables of figures."""

from collections.abc import Iterable, Sequence

ABSENT = "–"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rate(cases_per_second: float | None) -> str:
    if cases_per_second is None:
        return ABSENT
    return f"{cases_per_second:,.{0 if cases_per_second >= 100 else 1}f}"


def times(ours: float, theirs: float | None) -> str:
    return f"{ours / theirs:.1f}×" if theirs else ABSENT
