"""Reads and extends recipe.yaml, from which a corpus is made. docs/formats.md is its reference."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from harness.errors import UsageError
from harness.problem.yaml_file import (
    YAML_LIMIT_BYTES,
    Field,
    check_format,
    parse_yaml,
    read_yaml_text,
)

RECIPE = "recipe.yaml"
FORMAT = 1
EMPTY_RECIPE = f"format: {FORMAT}\ncases:\n"

_KEYS = ("name", "why", "input", "file", "family", "seed", "answer")
NAME = re.compile(r"\w[\w-]{0,59}")
NAME_RULE = "use up to 60 letters, digits, - and _"


@dataclass(frozen=True)
class Entry:
    """One case: its `input` as written or in a `file`, or what `family` makes of `seed`."""

    name: str
    why: str
    place: str
    input: str | None = None
    file: Path | None = None
    family: str = ""
    seed: int = 0
    answer: str | None = None
    """If given, the references must agree with it."""


def read_recipe(path: Path) -> list[Entry]:
    return parse_recipe(read_yaml_text(path), path)


def parse_recipe(text: str, path: Path) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for item in _items(parse_yaml(text, path)):
        entry = _entry(item)
        # Some file systems ignore case.
        if entries.setdefault(entry.name.casefold(), entry) is not entry:
            raise item.error(f"two cases are called {entry.name!r}; rename one")
    return list(entries.values())


def with_entry(text: str, path: Path, name: str, why: str, input: str | None) -> str:
    """Returns the recipe's text with one more case. With no `input`, that is in NAME.in.

    The text is edited in place, rather than dumped anew, so that its comments and layout stay.
    """
    items = _items(parse_yaml(text, path))
    lines = text.removesuffix("\n").split("\n")

    # Find the indent of the list, and the line before which the new item goes.
    if items:
        first = lines[items[0].line - 1]
        indent = first[: len(first) - len(first.lstrip())]
        mark = items[-1].node.end_mark
        end = mark.line
        if end < len(lines) and lines[end][: mark.column].strip():
            end += 1  # The last item ends within that line, and not before it.
    else:
        lines = [re.sub(r"^cases: *\[ *\]", "cases:", line) for line in lines]
        indent = "  "
        end = len(lines)
        for number, line in enumerate(lines, 1):
            if line.startswith("cases:"):
                end = number
                break

    if input is None:
        source = {"file": f"{name}.in"}
    else:
        source = {"input": input}
    fields = [{"name": name, "why": why, **source}]
    added = yaml.dump(fields, Dumper=_BlockDumper, sort_keys=False, allow_unicode=True, width=1000)
    lines[end:end] = [indent + line if line else "" for line in added.split("\n")[:-1]]
    result = "\n".join(lines) + "\n"

    if len(result.encode()) > YAML_LIMIT_BYTES:
        raise UsageError(f"{path}: has no room for another case; save it there as {name}.in")
    if not _has_one_new_entry(result, path, len(items), input):
        raise UsageError(
            f"{path}: cannot add to a list in this style; write `cases:` with one `- name:` a line"
        )
    return result


def _has_one_new_entry(text: str, path: Path, count: int, input: str | None) -> bool:
    """Whether `text` parses to the `count` old entries, and one more with `input`."""
    try:
        return [entry.input for entry in parse_recipe(text, path)[count:]] == [input]
    except UsageError:
        return False


def _items(top: Field) -> list[Field]:
    check_format(top, FORMAT)
    fields = top.mapping(("format", "cases"), required=("format",))
    if "cases" not in fields:
        return []
    return fields["cases"].items()


def _entry(item: Field) -> Entry:
    fields = item.mapping(_KEYS, required=("name",))
    name = fields["name"].text().strip()
    if not NAME.fullmatch(name):
        raise fields["name"].error(f"{name[:80]!r} cannot name a case; {NAME_RULE}")
    if fields.keys() - {"name", "why", "answer"} not in ({"input"}, {"file"}, {"family", "seed"}):
        raise item.error(f"case {name!r} needs either `input`, `file`, or both `family` and `seed`")
    texts = {key: field.text() for key, field in fields.items()}

    file = None
    if "file" in texts:
        file = item.path.parent / texts["file"].strip()
    seed = 0
    if "seed" in fields:
        seed = fields["seed"].integer()
    return Entry(
        name,
        why=" ".join(texts.get("why", "").split()),
        place=f"{item.path}:{item.line}",
        input=texts.get("input"),
        file=file,
        family=texts.get("family", "").strip(),
        seed=seed,
        answer=texts.get("answer"),
    )


class _BlockDumper(yaml.SafeDumper):
    """Writes a text of several lines as a `|` block, so that an input reads as it is."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None
        if "\n" in text and not text.endswith("\n\n"):
            style = "|"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_BlockDumper.add_representer(str, _BlockDumper.represent_text)
