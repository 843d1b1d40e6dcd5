"""A draft as the text of a spec."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from harness.inputs.spec import VERSION
from harness.inputs.statement.layouts.fitting import Fit
from harness.inputs.statement.layouts.text import layout_lines
from harness.inputs.statement.names import Names
from harness.inputs.statement.rules.model import NOT_STATED, Rule
from harness.text import clipped, counted, visible

_WIDEST_ALIGNED = 40
_WIDEST_COMMENT = 400


def write_draft(fit: Fit, rules: Sequence[Rule], unread: Sequence[str]) -> str:
    shared = _shared_names(fit.names, rules)
    layout = [
        Rule(_renamed(text, shared), doubt=NOT_STATED if is_guess else "")
        for text, is_guess in layout_lines(fit.names)
    ]
    by_text: dict[str, Rule] = {}
    # Patterns and what the statement says come first, also before a guess of the same.
    for rule in sorted(rules, key=lambda rule: bool(rule.doubt) and " matches " not in rule.text):
        text = _renamed(rule.text, shared)
        by_text.setdefault(text, replace(rule, text=text))
    held = "with no sample to check it"
    if fit.samples_read:
        held = f"and held to {counted(fit.samples_read, 'sample')}"
    misfit = [f"# guess: {clipped(visible(fit.misfit), _WIDEST_COMMENT)}"] if fit.misfit else []
    sections = [
        [f"# Drafted from the statement, {held}.", f"version {VERSION}", *misfit, *_marked(layout)],
        _marked(list(by_text.values())),
        [line for sentence in unread for line in _not_read(sentence)],
    ]
    return "\n".join("".join(f"{line}\n" for line in lines) for lines in sections if lines)


def _marked(rules: Sequence[Rule]) -> list[str]:
    width = min(max((len(rule.text) for rule in rules if rule.doubt), default=0), _WIDEST_ALIGNED)
    lines = []
    for rule in rules:
        if not rule.doubt:
            lines.append(rule.text)
        elif rule.doubt == NOT_STATED:
            lines.append(f"{rule.text:{width}}  # guess")
        else:
            lines.append(f"{rule.text:{width}}  # guess: {rule.doubt}")
    return lines


def _not_read(sentence: str) -> list[str]:
    first, *rest = textwrap.wrap(visible(" ".join(sentence.split())), _WIDEST_COMMENT) or [""]
    return [f"# not read: {first}", *(f"#   {line}" for line in rest)]


def _shared_names(names: Names, rules: Sequence[Rule]) -> dict[str, str]:
    """Kinds of query keep one name for a value, where the same rules hold of it in each."""
    in_kinds = [variable for variable in names.variables if names.places[variable].is_kind]
    firsts: dict[tuple[str, tuple[str, ...]], str] = {}
    wished = {
        names[v]: firsts.setdefault((v.base, v.fixed), names[v]) for v in in_kinds if v.is_named
    }

    def rules_on(name: str) -> set[str]:
        texts = [rule.text for rule in rules if _renamed(rule.text, {name: ""}) != rule.text]
        return {_renamed(text, wished) for text in texts}

    differing = {first for name, first in wished.items() if rules_on(name) != rules_on(first)}
    return {name: first for name, first in wished.items() if first not in differing}


def _renamed(text: str, new_names: dict[str, str]) -> str:
    """A pattern, or a word in quotes, has no names."""
    head, matches, pattern = text.partition(" matches ")
    head = re.sub(r'"[^"]*"|\w+', lambda found: new_names.get(found[0], found[0]), head)
    return head + matches + pattern
