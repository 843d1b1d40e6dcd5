"""Giving a problem a spec of its input, and the families that follow from it."""

import os
import re
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.files import STDIN, decode, read_limited
from harness.limits import MB
from harness.problem.model import Generator, HookPart, Problem

_FILE_NAME = re.compile(r"[^\n;<>=≤≥]*(\.(spec|txt)|/[^\s/]*)|-")


def with_spec(problem: Problem, spec: str, base: Path = Path(), label: str = "--spec") -> Problem:
    """`spec` is a file's path from `base`, or else the text. It replaces an earlier spec.

    `label` is what messages call the text.
    """
    from harness.execution.counting.buckets import bucket_counts
    from harness.inputs.spec import Tier, parse_spec  # Slow to import.

    parsed = parse_spec(*spec_text(spec, base, label))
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
        for family in parsed.families(bucket_counts)
    ]
    # The user's own generators know the problem, so together they get half of the cases.
    usual = sum(family.weight for family in families if not family.large)
    factor = max(1, usual // sum(each.weight for each in own)) if own else 1
    own = [replace(each, weight=each.weight * factor) for each in own]
    replaced = problem.spec.warnings if problem.spec else []
    warnings = (*(each for each in problem.warnings if each not in replaced), *parsed.warnings)
    return replace(problem, spec=parsed, generators=(*own, *families), warnings=warnings)


def spec_text(spec: str, base: Path = Path(), label: str = "--spec") -> tuple[str, str]:
    """The text that `spec` stands for, and what to call it in a message."""
    path = STDIN if spec == "-" else base / spec
    if spec.strip() and (os.path.exists(path) or _FILE_NAME.fullmatch(spec)):
        return decode(read_limited(path, MB, "a spec"))[0], str(path)
    if not spec.strip():
        raise UsageError("the spec is empty; give a file, or text such as 'n; 1 <= n <= 100'")
    return spec, label
