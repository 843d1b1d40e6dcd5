"""A draft as the text of a spec."""

import re
import textwrap
from collections.abc import Sequence

from harness.inputs.spec import VERSION
from harness.inputs.statement.layouts.text import layout_lines
from harness.inputs.statement.names import Names
from harness.inputs.statement.rules.model import Rule
from harness.text import counted, visible

_WIDEST_ALIGNED = 40
_WIDEST_COMMENT = 400


def write_draft(names: Names, rules: Sequence[Rule], unread: Sequence[str], samples: int) -> str:
    layout = [Rule(text, guess="" if is_guess else None) for text, is_guess in layout_lines(names)]
    shared = _shared_names(names, rules)
    layout = [Rule(_renamed(line.text, shared), guess=line.guess) for line in layout]
    renamed: dict[str, Rule] = {}
    # What the statement says comes before a guess of the same.
    for rule in sorted(
        rules, key=lambda rule: rule.guess is not None and " matches " not in rule.text
    ):
        text = _renamed(rule.text, shared)
        renamed.setdefault(text, Rule(text, guess=rule.guess))
    held = f"and held to {counted(samples, 'sample')}" if samples else "with no sample to check it"
    sections = [
        [f"# Drafted from the statement, {held}.", f"version {VERSION}", *_marked(layout)],
        _marked(list(renamed.values())),
        [line for sentence in unread for line in _not_read(sentence)],
    ]
    return "\n".join("".join(f"{line}\n" for line in lines) for lines in sections if lines)


def _marked(rules: Sequence[Rule]) -> list[str]:
    width = max((len(rule.text) for rule in rules if rule.guess is not None), default=0)
    lines = []
    for rule in rules:
        if rule.guess is None:
            lines.append(rule.text)
        else:
            reason = f": {rule.guess}" if rule.guess else ""
            lines.append(f"{rule.text:{min(width, _WIDEST_ALIGNED)}}  # guess{reason}")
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
