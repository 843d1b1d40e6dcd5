"""Gives a problem a spec of its input, and the families of cases that follow from it."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import UsageError
from harness.problem.discovery.statement_files import draft_command
from harness.problem.draft_marks import marks_in
from harness.problem.model import Generator, HookPart, Problem
from harness.settings.limits import MB
from harness.system.encoding import decode
from harness.system.files import STDIN, read_limited

if TYPE_CHECKING:
    from harness.inputs.spec import Spec

_FILE_NAME = re.compile(r"[^\n;<>=≤≥]*(\.(spec|txt)|/[^\s/]*)|-")
"""Matches a `--spec` value that is meant as a path, even if there is no such file."""


def with_spec(problem: Problem, spec: str, base: Path = Path(), label: str = "--spec") -> Problem:
    """Returns `problem` with this spec, in place of any earlier one.

    `spec` is a file's path from `base`, or else the text itself, which messages then call `label`.
    """
    text, name = spec_text(spec, base, label)
    parsed = open_spec(text, name)
    kept = list(problem.warnings)
    if problem.spec:
        kept = [warning for warning in kept if warning not in problem.spec.warnings]
    warnings = (*kept, *parsed.warnings)
    problem = replace(problem, draft_marks=marks_in(text, name), warnings=warnings)
    return with_families_of(problem, parsed)


def with_families_of(problem: Problem, spec: "Spec") -> Problem:
    """Returns `problem` with `spec` and its families, in place of any earlier spec's."""
    from harness.execution.counting.buckets import bucket_counts
    from harness.inputs.spec import Tier  # Slow to import.

    own = [generator for generator in problem.generators if not generator.from_spec]
    taken = {generator.name for generator in own}
    families = []
    for family in spec.families(bucket_counts):
        name = family.name
        if name in taken:
            name = f"spec_{name}"
        is_large = family.tier is Tier.LARGE
        families.append(
            Generator(
                name,
                family.description,
                HookPart(name, family.generate),
                family.weight,
                count=family.count,
                large=is_large,
                sized=family.generate if is_large else None,
                measured=family.measured,
                mutate=family.mutate,
                from_spec=True,
                is_offered=family.is_offered,
            )
        )

    # The user's own generators know the problem, so together they get half of the cases.
    usual = sum(family.weight for family in families if not family.large)
    if own:
        factor = max(1, usual // sum(each.weight for each in own))
    else:
        factor = 1
    own = [replace(each, weight=each.weight * factor) for each in own]
    return replace(problem, spec=spec, generators=(*own, *families))


def open_spec(text: str, name: str) -> "Spec":
    """Parses a spec, which messages call `name`.

    If the text is a problem's statement, the error says so in place of a syntax error.
    """
    from harness.inputs.spec import parse_spec  # Slow to import.

    try:
        return parse_spec(text, name)
    except UsageError:
        from harness.inputs.statement.page.cues import is_statement

        if is_statement(text):
            raise UsageError(
                f"{name}: this is a statement, not a spec; {_how_to_draft(name)}"
            ) from None
        raise


def _how_to_draft(name: str) -> str:
    path = Path(name)
    if path == STDIN or not os.path.isfile(path):
        command = draft_command(STDIN, Path("input.spec"))
        return f"to draft one, paste the whole statement, with its samples, into:\n{command}"
    if path.suffix.lower() == ".spec":
        renamed = path.with_suffix(".txt")
        return f"to draft one, rename it to {renamed.name} and run:\n{draft_command(renamed, path)}"
    return f"draft one with:\n{draft_command(path, path.with_name('input.spec'))}"


def spec_text(spec: str, base: Path = Path(), label: str = "--spec") -> tuple[str, str]:
    """Returns (the text that `spec` stands for, its name in messages)."""
    if spec == "-":
        path = STDIN
    else:
        path = base / spec
    if spec.strip() and (os.path.exists(path) or _FILE_NAME.fullmatch(spec)):
        return decode(read_limited(path, MB, "a spec")).text, str(path)
    if not spec.strip():
        raise UsageError("the spec is empty; give a file, or text such as 'n; 1 <= n <= 100'")
    return spec, label
