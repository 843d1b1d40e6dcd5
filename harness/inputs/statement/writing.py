"""Writes a draft as the text of a spec, marking its guesses and its unread sentences."""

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
"""The `# guess` comments are aligned after rules of up to this many characters."""
_WIDEST_COMMENT = 400
"""A longer comment is wrapped or clipped."""


def write_draft(fit: Fit, rules: Sequence[Rule], unread: Sequence[str]) -> str:
    shared_names = _shared_names(fit.names, rules)
    layout = []
    for text, is_guess in layout_lines(fit.names):
        doubt = NOT_STATED if is_guess else ""
        layout.append(Rule(_renamed(text, shared_names), doubt=doubt))

    by_text: dict[str, Rule] = {}
    # Patterns and stated rules come first, so that a stated rule wins over an identical guess.
    for rule in sorted(rules, key=lambda rule: bool(rule.doubt) and " matches " not in rule.text):
        text = _renamed(rule.text, shared_names)
        by_text.setdefault(text, replace(rule, text=text))

    sample_note = "with no sample to check it"
    if fit.samples_read:
        sample_note = f"and held to {counted(fit.samples_read, 'sample')}"
    misfit = []
    if fit.misfit:
        misfit.append(f"# guess: {clipped(visible(fit.misfit), _WIDEST_COMMENT)}")
    sections = [
        [
            f"# Drafted from the statement, {sample_note}.",
            f"version {VERSION}",
            *misfit,
            *_marked(layout),
        ],
        _marked(list(by_text.values())),
        [line for sentence in unread for line in _not_read(sentence)],
    ]
    return "\n".join("".join(f"{line}\n" for line in lines) for lines in sections if lines)


def _marked(rules: Sequence[Rule]) -> list[str]:
    """Returns the rules' lines, with a `# guess` comment on each doubtful one."""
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
    """Returns a renaming that lets the kinds of query share a name, such as `l` for `l_2`.

    A name is shared only if the same rules hold for it in every kind.
    """
    query_variables = [
        variable for variable in names.variables if names.places[variable].is_query_kind
    ]
    first_names: dict[tuple[str, tuple[str, ...]], str] = {}
    renaming: dict[str, str] = {}
    for variable in query_variables:
        if variable.is_named:
            name = names[variable]
            renaming[name] = first_names.setdefault(
                (variable.base, variable.fixed_subscripts), name
            )

    def rules_on(name: str) -> set[str]:
        rule_texts = [rule.text for rule in rules if _renamed(rule.text, {name: ""}) != rule.text]
        return {_renamed(text, renaming) for text in rule_texts}

    unshareable_names = {
        first for name, first in renaming.items() if rules_on(name) != rules_on(first)
    }
    return {name: first for name, first in renaming.items() if first not in unshareable_names}


def _renamed(text: str, new_names: dict[str, str]) -> str:
    """Applies a renaming to one line of a spec, leaving patterns and quoted words alone."""
    head, matches, pattern = text.partition(" matches ")
    head = re.sub(r'"[^"]*"|\w+', lambda found: new_names.get(found[0], found[0]), head)
    return head + matches + pattern
