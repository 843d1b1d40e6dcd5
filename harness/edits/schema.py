"""One program that holds many edits, each behind a switch: a mutant schema.

A build takes a second, and a warm run a fraction of a millisecond. So at each site the schema has
the original text and all the edited ones, and its arguments say which is to run.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from harness.edits.code import Code
from harness.edits.dialects import CPP, JAVA, PYTHON
from harness.edits.sites import Form, Site, Sites
from harness.edits.switch import PREFIXES, switch_code
from harness.edits.syntax import Kind, Node

_ALL_HEADERS = "#include <bits/stdc++.h>\n"
_OPTIMIZING_PRAGMA = re.compile(r"^[ \t]*#[ \t]*pragma[ \t]+G(?:CC|\+\+)[ \t]+optimize.*", re.M)
_SHARING = ("global_statement", "nonlocal_statement")
_ARGUMENT_COUNT = re.compile(r"\bmain\s*\(\s*(?:int|signed)\s+(\w+)")
_SEMICOLON = re.compile(r"[ \t]*;")

Choices = Sequence[tuple[int, str]]
"""For one site: the number of each edit that changes it, and its text there."""


class Schema:
    """The source of a schema, and what each of its lines stands for."""

    def __init__(
        self, sites: Sites, edits: Mapping[int, Mapping[int, str]], main_class: str = ""
    ) -> None:
        """`edits` has, by each edit's number, the new text of each site that it changes."""
        self.edit_at_line: dict[int, int] = {}
        self.site_at_line: dict[int, int] = {}
        """For the lines that hold a site's original text."""
        self._code = code = sites.code
        self._prefix = PREFIXES[code.dialect]
        self._pieces: list[str] = []
        self._line = 1
        self._openings = deque(sorted(_openings(code)))

        choices = defaultdict(list)
        for edit, texts in edits.items():
            for number, text in texts.items():
                choices[number].append((edit, text))
        switch = switch_code(code.dialect, len(sites.all), main_class)
        done = 0 if code.dialect is JAVA else self._write_start(switch)
        for number, site in enumerate(sites.all):
            if site.node.start >= done:
                self._write_source(done, site.node.start)
                done = self._write_site(number, site, choices[number])
        self._write(code.text[done:] + (switch if code.dialect is JAVA else ""))
        self.text = "".join(self._pieces)
        if code.dialect is not PYTHON:
            self.text = _OPTIMIZING_PRAGMA.sub("", self.text)  # They make a build far slower.

    def _write_start(self, switch: str) -> int:
        """Returns how much of the source had to go before the switch."""
        code = self._code
        if code.dialect is CPP and "bits/stdc++.h" in code.text:
            self._write(_ALL_HEADERS)  # Only as the first line is it precompiled.
        futures = [n.end for n in code.root.children if n.type == "future_import_statement"]
        if futures:
            self._write("".join(f"{n.text}\n" for n in code.root.children if n.end in futures))
        self._write(switch)
        return max(futures, default=0)

    def _write_source(self, start: int, end: int) -> None:
        while self._openings and self._openings[0][0] <= end:
            offset, opening = self._openings.popleft()
            self._write(self._code.text[start:offset] + opening)
            start = offset
        self._write(self._code.text[start:end])

    def _write_site(self, number: int, site: Site, choices: Choices) -> int:
        """Returns where the source goes on."""
        node = site.node
        if self._code.dialect is not PYTHON:
            self._write_compiled(number, site, choices)
        elif site.form is Form.VALUE:
            self._write_python_value(number, site, choices)
        else:
            self._write_python_statement(number, site, choices)
            if semicolon := _SEMICOLON.match(self._code.text, node.end):
                return semicolon.end()
        return node.end

    def _write_compiled(self, number: int, site: Site, choices: Choices) -> None:
        is_unchanged, edit_is = f"!{self._prefix}at({number})", f"{self._prefix}edit =="
        original = site.node.text
        if site.form is Form.STATEMENT:
            self._write_original(number, f"\n{{ if ({is_unchanged}) {{ {original} }}")
            for edit, text in choices:
                self._write_choice(edit, f"\nelse if ({edit_is} {edit}) {{ {text} }}")
            self._write_original(number, f"\nelse {{ {original} }} }}")
        else:
            cast = f"({site.type})" if site.type else ""
            if site.form is Form.CONDITION:
                if self._code.dialect is JAVA:
                    cast = "(boolean)"
                else:
                    cast = "!!"
            self._write_original(number, f"\n({is_unchanged} ? {cast}({original})")
            for edit, text in choices:
                self._write_choice(edit, f"\n: {edit_is} {edit} ? {cast}({text})")
            self._write_original(number, f"\n: {cast}({original}))")
        self._write("\n")

    def _write_python_value(self, number: int, site: Site, choices: Choices) -> None:
        original = site.node.text
        self._write_original(number, f" (\n({original}) if not _ojs_at({number})")
        for edit, text in choices:
            self._write_choice(edit, f"\nelse ({text}) if _ojs_edit == {edit}")
        self._write_original(number, f"\nelse ({original}))")

    def _write_python_statement(self, number: int, site: Site, choices: Choices) -> None:
        node = site.node
        indent = _indent_of(node.parent, self._code)
        if node.type in _SHARING:
            self._write(f"\n{indent}pass")
            return
        self._write_original(number, f"\n{indent}if not _ojs_at({number}): {node.text}")
        for edit, text in choices:
            body = (text or "pass").replace("\n", "\n ")
            self._write_choice(edit, f"\n{indent}elif _ojs_edit == {edit}:\n{indent} {body}")
        self._write_original(number, f"\n{indent}else: {node.text}")

    def _write_original(self, site: int, text: str) -> None:
        self.site_at_line |= dict.fromkeys(self._write(text), site)

    def _write_choice(self, edit: int, text: str) -> None:
        self.edit_at_line |= dict.fromkeys(self._write(text), edit)

    def _write(self, text: str) -> range:
        """Returns the numbers of the lines that it has begun."""
        self._pieces.append(text)
        first = self._line + 1
        self._line += text.count("\n")
        return range(first, self._line + 1)


def _openings(code: Code) -> Iterator[tuple[int, str]]:
    """What the schema adds at the start of a function's body, and where that is."""
    for function in code.nodes:
        body = function.child("body") if function.type == "function_definition" else None
        if body is None or not body.children:
            continue
        if code.dialect is PYTHON:
            # Where it stands, a `global` would forbid each edit above it to use its names.
            own = (n for n in body.walk() if n.enclosing(Kind.FUNCTION) is function)
            if lines := [node.text for node in own if node.type in _SHARING]:
                break_line = f"\n{_indent_of(body, code)}"
                yield body.children[0].start, break_line.join(["", *lines, ""])
        elif count := _ARGUMENT_COUNT.search(code.text, function.start, body.start):
            yield body.children[0].start, f"{count[1]} = 1; "  # The arguments are the switch's.


def _indent_of(block: Node, code: Code) -> str:
    first = block.children[0]
    if code.starts_line(first):
        return code.indent_at(first.start)
    return code.indent_at(block.parent.start) + " "  # As in `if x: y = 1`.
