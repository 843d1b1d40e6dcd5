"""Giving a problem a spec of its input, and the families that follow from it."""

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
from harness.system.files import STDIN, decode, read_limited

if TYPE_CHECKING:
    from harness.inputs.spec import Spec

_FILE_NAME = re.compile(r"[^\n;<>=≤≥]*(\.(spec|txt)|/[^\s/]*)|-")


def with_spec(problem: Problem, spec: str, base: Path = Path(), label: str = "--spec") -> Problem:
    """`spec` is a file's path from `base`, or else the text. It replaces an earlier spec.

    `label` is what messages call the text.
    """
    text, name = spec_text(spec, base, label)
    parsed = open_spec(text, name)
    replaced = problem.spec.warnings if problem.spec else []
    warnings = (*(each for each in problem.warnings if each not in replaced), *parsed.warnings)
    problem = replace(problem, draft_marks=marks_in(text, name), warnings=warnings)
    return with_families_of(problem, parsed)


def with_families_of(problem: Problem, spec: "Spec") -> Problem:
    """With `spec` and its families, in place of an earlier spec and its."""
    from harness.execution.counting.buckets import bucket_counts
    from harness.inputs.spec import Tier  # Slow to import.

    own = [generator for generator in problem.generators if not generator.from_spec]
    taken = {generator.name for generator in own}
    families = [
        Generator(
            name := f"spec_{family.name}" if family.name in taken else family.name,
            family.description,
            HookPart(name, family.generate),
            family.weight,
            count=family.count,
            large=family.tier is Tier.LARGE,
            sized=family.generate if family.tier is Tier.LARGE else None,
            measured=family.measured,
            mutate=family.mutate,
            from_spec=True,
            is_offered=family.is_offered,
        )
        for family in spec.families(bucket_counts)
    ]
    # The user's own generators know the problem, so together they get half of the cases.
    usual = sum(family.weight for family in families if not family.large)
    if own:
        factor = max(1, usual // sum(each.weight for each in own))
    else:
        factor = 1
    own = [replace(each, weight=each.weight * factor) for each in own]
    return replace(problem, spec=spec, generators=(*own, *families))


def open_spec(text: str, name: str) -> "Spec":
    """`name` is its file, or what messages call the text. A statement gets no syntax error."""
    from harness.inputs.spec import parse_spec  # Slow to import.

    try:
        return parse_spec(text, name)
    except UsageError:
        from harness.inputs.statement.page.cues import is_statement

        if is_statement(text):
            raise UsageError(f"{name}: this is a statement, not a spec; {_offer(name)}") from None
        raise


def _offer(name: str) -> str:
    path = Path(name)
    if path == STDIN or not os.path.isfile(path):
        command = draft_command(STDIN, Path("input.spec"))
        return f"to draft one, paste the whole statement, with its samples, into:\n{command}"
    if path.suffix.lower() == ".spec":
        renamed = path.with_suffix(".txt")
        return f"to draft one, rename it to {renamed.name} and run:\n{draft_command(renamed, path)}"
    return f"draft one with:\n{draft_command(path, path.with_name('input.spec'))}"


def spec_text(spec: str, base: Path = Path(), label: str = "--spec") -> tuple[str, str]:
    """The text that `spec` stands for, and what to call it in a message."""
    if spec == "-":
        path = STDIN
    else:
        path = base / spec
    if spec.strip() and (os.path.exists(path) or _FILE_NAME.fullmatch(spec)):
        return decode(read_limited(path, MB, "a spec"))[0], str(path)
    if not spec.strip():
        raise UsageError("the spec is empty; give a file, or text such as 'n; 1 <= n <= 100'")
    return spec, label
