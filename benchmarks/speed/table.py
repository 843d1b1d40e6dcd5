"""Markdown tables of figures beside their targets."""

from collections.abc import Iterable, Sequence

ABSENT = "–"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rate(cases_per_second: float | None) -> str:
    if cases_per_second is None:
        return ABSENT
    return f"{cases_per_second:,.{0 if cases_per_second >= 100 else 1}f}"


def at_least(value: float | None, target: float, form: str) -> str:
    return ABSENT if value is None else _beside(value, "≥", target, form, value >= target)


def at_most(value: float, target: float, form: str) -> str:
    return _beside(value, "≤", target, form, value <= target)


def _beside(value: float, sign: str, target: float, form: str, met: bool) -> str:
    return (
        f"{form.format(value)} ({'target' if met else '**missed:**'} {sign} {form.format(target)})"
    )
