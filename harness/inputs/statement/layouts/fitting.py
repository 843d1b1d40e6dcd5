"""Chooses, among the layouts that a statement could mean, one that reads every sample."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from harness.hooks import InvalidInput
from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.validating.reader import compile_reader
from harness.inputs.statement.layouts.model import Either, Layout, Part, Repeat, Skipped, Variable
from harness.inputs.statement.layouts.text import layout_lines
from harness.inputs.statement.names import Names, Unreadable

Samples = Mapping[str, str]
"""The text of each sample input, keyed by its name for messages."""

_MOST_TRIES = 150
"""The most layouts that `best_fit` tries after the first. Each is parsed and run on the samples."""


@dataclass(frozen=True)
class Fit:
    """A layout with every choice made, and how well it reads the samples."""

    names: Names
    values: Mapping[Variable, list[str]]
    """The words that each variable has in the samples that were read."""
    is_valid: bool
    """Whether the layout parses as a spec."""
    samples_read: int = 0
    lines_read: int = 0
    misfit: str = ""
    """A message on where a sample departs from the described layout, or ""."""

    def reads(self, samples: Samples) -> bool:
        return self.is_valid and self.samples_read == len(samples)


def best_fit(layout: Layout, samples: Samples) -> Fit:
    """Makes the layout's choices so that it reads the samples, or as much of them as it can.

    This is hill climbing. It starts from the likeliest option of every choice, and each round
    changes the one choice with which the samples are read furthest.
    """
    chosen: dict[Either, int] = {}
    best = likeliest_fit = fit(_chosen_layout(layout, chosen), samples)
    tries_left = _MOST_TRIES
    while not best.reads(samples):
        start = chosen
        for choice, option in _changes(layout, start)[:tries_left]:
            tries_left -= 1
            changed = {**start, choice: option}
            changed_fit = fit(_chosen_layout(layout, changed), samples)
            if changed_fit.reads(samples):
                return changed_fit
            if _score(changed_fit) > _score(best):
                best, chosen = changed_fit, changed
        if chosen is start:  # No change helped, or the tries are used up.
            return replace(best, misfit=likeliest_fit.misfit or best.misfit)
    return best


def _score(fit: Fit) -> tuple[bool, int, int]:
    return fit.is_valid, fit.samples_read, fit.lines_read


def _changes(layout: Layout, chosen: Mapping[Either, int]) -> list[tuple[Either, int]]:
    """Returns each single change to `chosen`, as (choice, option), in the order of trial.

    Leaving a line out is tried last, and a later line is left out before an earlier one.
    """
    others, skips = [], []
    for choice, option in _other_options(layout, chosen):
        if any(isinstance(part, Skipped) for part in choice.options[option]):
            skips.append((choice, option))
        else:
            others.append((choice, option))
    return [*others, *reversed(skips)]


def _other_options(layout: Layout, chosen: Mapping[Either, int]) -> Iterator[tuple[Either, int]]:
    for part in layout:
        if isinstance(part, Repeat):
            yield from _other_options(part.body, chosen)
        elif isinstance(part, Either):
            yield from _other_options(part.options[chosen.get(part, 0)], chosen)
            for option in range(len(part.options)):
                if option != chosen.get(part, 0):
                    yield part, option


def _chosen_layout(layout: Layout, chosen: Mapping[Either, int]) -> Layout:
    """Replaces each `Either` with its chosen option, which by default is the first."""
    parts: list[Part] = []
    for part in layout:
        if isinstance(part, Either):
            parts += _chosen_layout(part.options[chosen.get(part, 0)], chosen)
        elif isinstance(part, Repeat):
            parts.append(replace(part, body=_chosen_layout(part.body, chosen)))
        else:
            parts.append(part)
    return tuple(parts)


def fit(layout: Layout, samples: Samples) -> Fit:
    """Reads the samples with the spec's own reader, accepting any word as a value."""
    names = Names(layout)
    values: dict[Variable, list[str]] = {variable: [] for variable in names.variables}
    try:
        text = "\n".join(line for line, _ in layout_lines(names))
        model = parse(text, Parsing()).model
    except (BadSpec, Unreadable):
        return Fit(names, values, is_valid=False)

    read = compile_reader(model)
    fields = {field.name: field for field in model.fields}
    samples_read = lines_read = 0
    misfit = ""
    for label, sample in samples.items():
        try:
            words = read(sample, False).words
        except InvalidInput as error:
            lines_read += min(error.line or 0, sample.count("\n")) - 1
            misfit = misfit or f"{label} does not fit the described lines: {error.rule}"
            continue
        samples_read += 1
        lines_read += sample.count("\n")
        for variable in names.variables:
            values[variable] += map(str, words[fields[names[variable]]])
    return Fit(names, values, True, samples_read, lines_read, misfit)
