"""The use case `spec --check`: a spec as it is understood."""

from harness.problem.with_spec import open_spec, spec_text
from harness.settings.budget import Warn
from harness.text import clipped, number, visible

_MOST_LINES, _WIDEST = 30, 96


def check_spec(spec: str, warn: Warn) -> str:
    """Its plain form. The ranges of its names and one small case follow, as comments."""
    parsed = open_spec(*spec_text(spec))
    for warning in parsed.warnings:
        warn(warning)
    ranges = [
        f"{name} from {number(least)} to {number(most)}"
        for name, (least, most) in parsed.bounds.items()
    ]
    case = parsed.small_case().decode().splitlines()
    if len(case) > _MOST_LINES:
        case[_MOST_LINES:] = [f"({len(case) - _MOST_LINES:,} more lines)"]
    lines = [
        *parsed.plain_form().splitlines(),
        "",
        "# Cases have:",
        *(f"#   {line}" for line in ranges),
        "# A small one:",
        *(f"#   {clipped(line, _WIDEST)}" for line in case),
    ]
    return "".join(f"{visible(line)}\n" for line in lines)
