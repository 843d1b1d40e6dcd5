"""The statements in drafts/, each with its samples and the draft that it must give.

An example is a line `=== what it shows`, a statement in Markdown, a `--- sample` for each sample
input, and a `--- draft`. The draft is given without its first comment, its version and its blank
lines, and with two spaces before each `# guess`.
"""

import re
from pathlib import Path
from typing import NamedTuple

from harness.inputs.statement.drafting import draft_from_statement
from harness.inputs.statement.page.reading import read_page


class Example(NamedTuple):
    name: str
    statement: str
    samples: tuple[str, ...]
    draft: str


def draft(statement, *samples):
    named = {f"{number}.in": sample.encode() for number, sample in enumerate(samples, 1)}
    return draft_from_statement(read_page(statement), named)


def body(spec):
    """A draft as an example gives it."""
    lines = [line for line in spec.splitlines()[2:] if line]
    return "\n".join(re.sub(" +# guess", "  # guess", line) for line in lines)


def _examples_in(path):
    for text in re.split("^=== ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        name, _, text = text.partition("\n")
        text, _, expected = text.partition("--- draft\n")
        statement, *samples = text.split("--- sample\n")
        yield Example(f"{path.stem}: {name}", statement, tuple(samples), expected.strip())


EXAMPLES = [
    example
    for path in sorted(Path(__file__).with_name("drafts").glob("*.txt"))
    for example in _examples_in(path)
]
