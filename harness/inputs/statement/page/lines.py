"""Cuts Markdown or plain text at its headings, and takes out what must stay as it is typed."""

import re
import textwrap
from collections import deque

from harness.inputs.statement.page.blocks import Block, Kind
from harness.inputs.statement.page.headings import (
    SAMPLES,
    Section,
    names_limit,
    names_stream,
    section_named,
)

_FENCE = re.compile(r"\s*+(?P<fence>`{3,}+|~{3,}+) *+(?P<label>(?:in|out)put)?[^`]*+$")
_HASHES = re.compile(r" {0,3}#{1,6} +(?=\S)")
_RULE = re.compile(r" {0,3}(?:-{3,}|={3,}|\*{3,})\s*$")
# A title alone on its line. "input." and "(input)" are the end of a wrapped sentence.
_TITLE = re.compile(r"[-=*_\[【\s]*+(?:\d\. )?[^\W\d].*(?<![.,;])")
_RUN_IN_TITLE = re.compile(
    r"(?P<bold>\*\*|)(?P<title>\w[\w ]{1,24})(?:[:.](?P=bold)|\*\*:) +(?=\S)"
)
_SENTENCE = re.compile(r"[^\W\d]{2} [^\W\d]{2,}+ |[$<]")
_BUTTONS = ("Copy", "복사")


def cut_lines(text: str) -> list[Block]:
    """Headings, verbatim blocks, and between them prose that still has its lines and markup."""
    return _Cutter(text).cut()


class _Cutter:
    def __init__(self, text: str) -> None:
        self.lines = deque(text.split("\n"))
        self.blocks: list[Block] = []
        self.prose: list[str] = []
        self.seen: set[Section] = set()

    def cut(self) -> list[Block]:
        while self.lines:
            line = self.lines.popleft()
            if fence := _FENCE.match(line):
                self.read_fence(fence)
            elif line.rfind("<pre") > line.rfind("</pre"):
                self.prose.append(line)
                while self.lines and "</pre" not in self.lines[0]:
                    self.prose.append(self.lines.popleft())
            elif self.lines and _is_property(line, self.lines[0]):
                self.prose += ["", f"{line} {self.lines.popleft()}", ""]
            elif _heads(line):
                self.read_heading(line)
            elif hashes := _HASHES.match(line):
                self.add(Kind.HEADING, line[hashes.end() :].strip("#* "))
            elif (title := _RUN_IN_TITLE.match(line)) and self.opens_section(title):
                self.lines.appendleft(line[title.end() :])
                self.read_heading(title["title"])
            elif not _RULE.match(line):
                self.prose.append(line)
        self.end_prose()
        return self.blocks

    def end_prose(self) -> None:
        if any(line.strip() for line in self.prose):
            self.blocks.append(Block(Kind.PROSE, "\n".join(self.prose)))
        self.prose.clear()

    def add(self, kind: Kind, text: str) -> None:
        self.end_prose()
        self.blocks.append(Block(kind, text))

    def opens_section(self, title: re.Match[str]) -> bool:
        """Whether the words before a colon are a heading. "Note:" and "Example:" are not."""
        sections = (Section.INPUT, Section.OUTPUT, Section.CONSTRAINTS)
        is_stream = names_stream(title.string[title.end() :])
        return section_named(title["title"]) in sections and not is_stream

    def read_fence(self, fence: re.Match[str]) -> None:
        lines = []
        while self.lines and not self.lines[0].strip().startswith(fence["fence"]):
            lines.append(self.lines.popleft())
        if self.lines:
            self.lines.popleft()
        if fence["label"]:
            self.add(Kind.HEADING, "Sample " + fence["label"])
        text = "\n".join(lines)
        if fence.string.startswith(" "):
            text = textwrap.dedent(text)
        self.add(Kind.VERBATIM, text)

    def read_heading(self, line: str) -> None:
        while self.lines and _is_filler(self.lines[0]):
            self.lines.popleft()
        section = section_named(line)
        if section is Section.INPUT and self.sample_follows():
            line, section = "Sample Input", Section.SAMPLE_INPUT
        self.add(Kind.HEADING, line)
        if section is not None:
            self.seen.add(section)
        if section is Section.SAMPLE_INPUT:
            self.read_bare_sample()

    def sample_follows(self) -> bool:
        """Whether an "Input" heading is a sample's, rather than that of the section."""
        if Section.INPUT in self.seen and self.seen & SAMPLES:
            return True
        has_specification = self.seen & {Section.INPUT, Section.INTERACTION, Section.EXAMPLES}
        return bool(has_specification and self.lines and not _SENTENCE.search(self.lines[0]))

    def read_bare_sample(self) -> None:
        if not self.lines or _FENCE.match(self.lines[0]) or self.lines[0].startswith("<pre"):
            return
        lines = []
        while self.lines and not _ends_sample(self.lines[0]):
            lines.append(self.lines.popleft())
        self.add(Kind.VERBATIM, textwrap.dedent("\n".join(lines)))


def _heads(line: str) -> Section | None:
    """The section that this line is the heading of."""
    section = section_named(line)
    if section is None or _HASHES.match(line):
        return section
    if not _TITLE.fullmatch(line.strip()) or line.startswith(("- ", "* ")):
        return None
    # Only the halves of a sample are headed in lower case, by Codeforces's style sheet.
    if line.islower() and section not in (Section.INPUT, Section.OUTPUT):
        return None
    return section


def _ends_sample(line: str) -> bool:
    # A sample may well have a line such as "Problem" or "Note".
    if _HASHES.match(line) or line.startswith("**"):
        return _heads(line) is not None
    if title := _RUN_IN_TITLE.match(line):
        line = title["title"]
    return _heads(line) in (Section.OUTPUT, Section.SAMPLE_OUTPUT, Section.SAMPLE_INPUT)


def _is_filler(line: str) -> bool:
    """Whether a line under a heading is blank, its underline, or a button's label."""
    return line.strip() in ("", *_BUTTONS) or re.fullmatch(r"-{5,}|={5,}", line) is not None


def _is_property(name: str, value: str) -> bool:
    """Whether two lines are one line of the statement's head, which Firefox copies so."""
    if name in ("input", "output"):
        return names_stream(value)
    return names_limit(name) and value[:1].isdigit()
