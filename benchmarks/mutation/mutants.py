"""Mechanical mutants of a Python program, made by Cosmic Ray's operators."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from cosmic_ray import plugins  # type: ignore[import-not-found,import-untyped,unused-ignore]
from cosmic_ray.mutating import (  # type: ignore[import-not-found,import-untyped,unused-ignore]
    mutate_code,
)


def mutants_of(path: Path) -> Iterator[tuple[str, str]]:
    """Each distinct mutant: the line that differs, and the whole source."""
    original = path.read_text()
    lines, seen = set(original.splitlines()), {original}
    for operator in map(plugins.get_operator, plugins.operator_names()):
        if operator.arguments():  # Those must be told which variables to swap.
            continue
        for occurrence in count():
            source = mutate_code(original, operator(), occurrence)
            if source is None:
                break
            if source not in seen:
                seen.add(source)
                changed = [line.strip() for line in source.splitlines() if line not in lines]
                yield " ".join(changed), source
