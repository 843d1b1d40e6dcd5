"""Writes the text of a spec for a layout, with the bounds and rules that its samples suggest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from harness.inputs.draft import rules
from harness.inputs.draft.bounds import guessed_bounds
from harness.inputs.draft.columns import Column, columns_of
from harness.inputs.draft.layout import Layout, Line, OneOf, Repeat, Row, Size
from harness.inputs.draft.names import name_fields
from harness.inputs.draft.rules import Graph, Names, Rule
from harness.inputs.spec import VERSION
from harness.inputs.spec.parsing.nodes import PLACES
from harness.text import counted

_RULE_CHANCE = 0.02
"""A rule that is at most this likely to be an accident goes into the spec."""
_HINT_CHANCE = 0.25
"""A weaker one, up to this chance, is written commented out. The rest are dropped."""
_WIDEST_ALIGNED = 40
"""The `# guess` comments are aligned after bounds of up to this many characters."""
_NO_COUNT = "# No count was found for some values. Is each sample a whole input of one problem?"


def write_spec(layout: Layout, samples: Sequence[Sequence[Row]]) -> str:
    columns = columns_of(layout, samples)
    graphs = list(rules.graphs_in(columns))
    names = name_fields(columns, graphs)
    graph_of = {column: graph for graph in graphs for column in (graph.tails, graph.heads)}
    bounds = [line for c in columns for line in guessed_bounds(c, names, graph_of.get(c))]
    width = min(max(map(len, bounds), default=0), _WIDEST_ALIGNED)
    true_rules = list(_rules(columns, graphs, names))

    warnings = []
    if any(map(_is_uncounted, columns)):
        warnings.append(_NO_COUNT)
    sections = {
        f"Drafted from {counted(len(samples), 'sample')}. Check each line against the statement.": [
            *warnings,
            f"version {VERSION}",
            *_layout_lines(layout, names),
        ],
        "The samples go no further than this. Put in the statement's bounds.": [
            f"{line:{width}}  # guess" for line in bounds
        ],
        "If the statement bounds a sum over the tests, say so like this.": [
            f"# sum({names[c.field]}) <= 2*10^5" for c in columns if c.is_count and c.repeat
        ],
        "True of every sample. Delete what the statement does not promise.": [
            rule.text for rule in true_rules if rule.chance <= _RULE_CHANCE
        ],
        "True too, but perhaps by chance. Remove the # from what the statement promises.": [
            f"# {rule.text}" for rule in true_rules if _RULE_CHANCE < rule.chance <= _HINT_CHANCE
        ],
    }
    return "\n".join(
        "".join(f"{line}\n" for line in (f"# {title}", *lines))
        for title, lines in sections.items()
        if lines
    )


def _is_uncounted(column: Column) -> bool:
    open_line = column.field.size is not None and not column.field.size.template
    return open_line or (column.repeat is not None and column.repeat.stop is None)


def _rules(columns: Sequence[Column], graphs: Sequence[Graph], names: Names) -> Iterator[Rule]:
    for graph in graphs:
        yield from rules.graph_rules(graph, names)
    # Edges are usually listed in order, though no statement says so.
    ends = {column for graph in graphs for column in (graph.tails, graph.heads)}
    for column in columns:
        if column not in ends:
            yield from rules.list_rules(column, names)
        yield from rules.letter_rules(column, names)
    for left, right in pairwise(columns):
        for rule in rules.order_rules(left, right, names):
            if left in ends:
                # At most a hint, for the same reason.
                yield replace(rule, chance=max(rule.chance, _HINT_CHANCE))
            else:
                yield rule


def _layout_lines(layout: Layout, names: Names, depth: int = 0) -> Iterator[str]:
    """Yields the spec's lines for a layout that lies inside `depth` repeats."""
    for item in layout:
        if isinstance(item, Line):
            yield _fields_text(item, names, depth)
        elif isinstance(item, OneOf):
            yield "one of:"
            for word, line in item.options.items():
                if word.isdigit():
                    keyword = word
                else:
                    keyword = f'"{word}"'
                yield f"  {keyword} {_fields_text(line, names, depth)}".rstrip()
        else:
            head = f"repeat {_stop_text(item, names)}:"
            body = list(_layout_lines(item.body, names, depth + 1))
            if len(body) == 1:
                yield f"{head} {body[0]}"
            else:
                yield from (head, *(f"  {line}" for line in body))


def _fields_text(line: Line, names: Names, depth: int) -> str:
    words = []
    for field in line.fields:
        if field.size:
            words.append(f"{names[field]}[{_size_text(field.size, names, depth)}]")
        else:
            words.append(names[field])
    return " ".join(words)


def _stop_text(repeat: Repeat, names: Names) -> str:
    if isinstance(repeat.stop, Size):
        return _size_text(repeat.stop, names)
    if not repeat.stop:
        return "until end"
    return "until " + " ".join(map(_sentinel_word, repeat.stop))


def _sentinel_word(word: str) -> str:
    if word[-1].isdigit():
        return word
    return f'"{word}"'


def _size_text(size: Size, names: Names, depth: int = 1) -> str:
    return size.template.format(*(names[field] for field in size.fields), row=PLACES[depth - 1])
