"""`spec --check`: shows how a spec was understood."""

from harness.problem.with_spec import open_spec, spec_text
from harness.settings.budget import Warn
from harness.text import clipped, number, visible

# The example case is cut to this size. With the "#   " before it, a line takes 100 columns.
_MAX_CASE_LINES = 30
_MAX_CASE_COLUMNS = 96


def check_spec(spec: str, warn: Warn) -> str:
    """Returns the spec in plain form, then its fields' ranges and one small case as comments."""
    parsed = open_spec(*spec_text(spec))
    for warning in parsed.warnings:
        warn(warning)
    ranges = [
        f"{name} from {number(least)} to {number(most)}"
        for name, (least, most) in parsed.bounds.items()
    ]
    case = parsed.small_case().decode().splitlines()
    if len(case) > _MAX_CASE_LINES:
        case[_MAX_CASE_LINES:] = [f"({len(case) - _MAX_CASE_LINES:,} more lines)"]
    lines = [
        *parsed.plain_form().splitlines(),
        "",
        "# Cases have:",
        *(f"#   {line}" for line in ranges),
        "# A small one:",
        *(f"#   {clipped(line, _MAX_CASE_COLUMNS)}" for line in case),
    ]
    return "".join(f"{visible(line)}\n" for line in lines)
