"""Writes a mutant schema: one program that holds many edits, each behind a run-time switch.

A build takes a second, and a warm run a fraction of a millisecond. So at each site (sites.py) the
schema has the original text and all the edited ones, and its arguments say which is to run
(switch.py). In C, `x++;` at site 3, with an edit numbered 7, becomes:

    { if (!ojs_at(3)) { x++; }
    else if (ojs_edit == 7) { x--; }
    else { x++; } }

Each edit has lines of its own, so the line of a compiler error says which edit to drop.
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
_SCOPE_DECLARATIONS = ("global_statement", "nonlocal_statement")
_ARGC_PARAMETER = re.compile(r"\bmain\s*\(\s*(?:int|signed)\s+(\w+)")
_SEMICOLON = re.compile(r"[ \t]*;")

Choices = Sequence[tuple[int, str]]
"""The alternatives at one site, as (edit number, edited text) pairs."""


class Schema:
    """A schema's source (`text`), with the edit or site that each generated line belongs to."""

    def __init__(
        self, sites: Sites, edits: Mapping[int, Mapping[int, str]], main_class: str = ""
    ) -> None:
        """`edits[edit_number][site_number]` is the text that the edit gives that site."""
        self.edit_at_line: dict[int, int] = {}
        self.site_at_line: dict[int, int] = {}
        """The site number of each line that holds a site's original text."""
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
        # Java's switch is a class of its own, which goes after the program.
        if code.dialect is JAVA:
            written_to = 0
            trailer = switch
        else:
            written_to = self._write_start(switch)
            trailer = ""
        for number, site in enumerate(sites.all):
            if site.node.start >= written_to:
                self._write_source(written_to, site.node.start)
                written_to = self._write_site(number, site, choices[number])
        self._write(code.text[written_to:] + trailer)

        self.text = "".join(self._pieces)
        if code.dialect is not PYTHON:
            self.text = _OPTIMIZING_PRAGMA.sub("", self.text)  # They make a build far slower.

    def _write_start(self, switch: str) -> int:
        """Writes the switch, after whatever must come first.

        Returns the source offset to resume at.
        """
        code = self._code
        if code.dialect is CPP and "bits/stdc++.h" in code.text:
            self._write(_ALL_HEADERS)  # Only as the first line is it precompiled.
        futures = [n.end for n in code.root.children if n.type == "future_import_statement"]
        if futures:
            self._write("".join(f"{n.text}\n" for n in code.root.children if n.end in futures))
        self._write(switch)
        return max(futures, default=0)

    def _write_source(self, start: int, end: int) -> None:
        """Copies a span of the source, inserting any function openings that fall within it."""
        while self._openings and self._openings[0][0] <= end:
            offset, opening = self._openings.popleft()
            self._write(self._code.text[start:offset] + opening)
            start = offset
        self._write(self._code.text[start:end])

    def _write_site(self, number: int, site: Site, choices: Choices) -> int:
        """Writes a site with its alternatives. Returns the source offset to resume at."""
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
        """Writes a site in C, C++ or Java, as a chain of `else if` or of `?:`."""
        is_unchanged = f"!{self._prefix}at({number})"
        edit_is = f"{self._prefix}edit =="
        original = site.node.text
        if site.form is Form.STATEMENT:
            self._write_original(number, f"\n{{ if ({is_unchanged}) {{ {original} }}")
            for edit, text in choices:
                self._write_choice(edit, f"\nelse if ({edit_is} {edit}) {{ {text} }}")
            self._write_original(number, f"\nelse {{ {original} }} }}")
        else:
            cast = self._cast_for(site)
            self._write_original(number, f"\n({is_unchanged} ? {cast}({original})")
            for edit, text in choices:
                self._write_choice(edit, f"\n: {edit_is} {edit} ? {cast}({text})")
            self._write_original(number, f"\n: {cast}({original}))")
        self._write("\n")

    def _cast_for(self, site: Site) -> str:
        """Returns the prefix that gives all alternatives of an expression the same type."""
        if site.form is Form.CONDITION:
            return "(boolean)" if self._code.dialect is JAVA else "!!"
        if site.type:
            return f"({site.type})"
        return ""

    def _write_python_value(self, number: int, site: Site, choices: Choices) -> None:
        original = site.node.text
        self._write_original(number, f" (\n({original}) if not _ojs_at({number})")
        for edit, text in choices:
            self._write_choice(edit, f"\nelse ({text}) if _ojs_edit == {edit}")
        self._write_original(number, f"\nelse ({original}))")

    def _write_python_statement(self, number: int, site: Site, choices: Choices) -> None:
        node = site.node
        indent = _indent_of(node.parent, self._code)
        if node.type in _SCOPE_DECLARATIONS:
            self._write(f"\n{indent}pass")  # `_openings` has moved it to the top of its function.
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
        """Appends `text`, and returns the numbers of the lines that start within it."""
        self._pieces.append(text)
        first = self._line + 1
        self._line += text.count("\n")
        return range(first, self._line + 1)


def _openings(code: Code) -> Iterator[tuple[int, str]]:
    """Yields (offset, text) for the code that the schema inserts at the start of a function."""
    for function in code.nodes:
        if function.type != "function_definition":
            continue
        body = function.child("body")
        if body is None or not body.children:
            continue

        if code.dialect is PYTHON:
            # `global` and `nonlocal` move to the top, since it is a syntax error for an edit to use
            # a name above its declaration.
            own = (n for n in body.walk() if n.enclosing(Kind.FUNCTION) is function)
            lines = [node.text for node in own if node.type in _SCOPE_DECLARATIONS]
            if lines:
                line_break = f"\n{_indent_of(body, code)}"
                yield body.children[0].start, line_break.join(["", *lines, ""])
        elif argc := _ARGC_PARAMETER.search(code.text, function.start, body.start):
            # The command-line arguments are meant for the switch, so hide them from `main`.
            yield body.children[0].start, f"{argc[1]} = 1; "


def _indent_of(block: Node, code: Code) -> str:
    first = block.children[0]
    if code.starts_line(first):
        return code.indent_at(first.start)
    return code.indent_at(block.parent.start) + " "  # As in `if x: y = 1`.
