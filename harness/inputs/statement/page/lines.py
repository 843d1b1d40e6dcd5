"""Cuts Markdown or plain text into headings, verbatim blocks and stretches of prose."""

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
"""Matches a title with text after it on the same line, as in "Input: The first line..."."""
_SENTENCE = re.compile(r"[^\W\d]{2} [^\W\d]{2,}+ |[$<]")
_BUTTONS = ("Copy", "복사")
"""The labels of the buttons beside a sample, which are copied with the page."""


def cut_lines(text: str) -> list[Block]:
    """Returns the text's blocks. Those of prose keep their line breaks and markup."""
    return _Cutter(text).cut()


class _Cutter:
    def __init__(self, text: str) -> None:
        self.lines = deque(text.split("\n"))
        self.blocks: list[Block] = []
        self.prose: list[str] = []
        self.seen: set[Section] = set()
        """The sections whose headings have been read."""

    def cut(self) -> list[Block]:
        while self.lines:
            line = self.lines.popleft()
            if fence := _FENCE.match(line):
                self.read_fence(fence)
            elif line.rfind("<pre") > line.rfind("</pre"):
                # The line leaves a <pre> open. Nothing inside that is a heading.
                self.prose.append(line)
                while self.lines and "</pre" not in self.lines[0]:
                    self.prose.append(self.lines.popleft())
            elif self.lines and _is_property(line, self.lines[0]):
                self.prose += ["", f"{line} {self.lines.popleft()}", ""]
            elif _section_headed_by(line):
                self.read_heading(line)
            elif hashes := _HASHES.match(line):
                self.add(Kind.HEADING, line[hashes.end() :].strip("#* "))
            elif title := self.run_in_heading(line):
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

    def run_in_heading(self, line: str) -> re.Match[str] | None:
        """Matches a heading that starts the line, such as "Input:", but not "Note:"."""
        title = _RUN_IN_TITLE.match(line)
        if not title:
            return None
        sections = (Section.INPUT, Section.OUTPUT, Section.CONSTRAINTS)
        is_stream = names_stream(line[title.end() :])
        if section_named(title["title"]) in sections and not is_stream:
            return title
        return None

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
            line = "Sample Input"
            section = Section.SAMPLE_INPUT
        self.add(Kind.HEADING, line)
        if section is not None:
            self.seen.add(section)
        if section is Section.SAMPLE_INPUT:
            self.read_bare_sample()

    def sample_follows(self) -> bool:
        """Whether an "Input" heading here belongs to a sample, and not to the Input section."""
        if Section.INPUT in self.seen and self.seen & SAMPLES:
            return True
        has_specification = self.seen & {Section.INPUT, Section.INTERACTION, Section.EXAMPLES}
        return bool(has_specification and self.lines and not _SENTENCE.search(self.lines[0]))

    def read_bare_sample(self) -> None:
        """Reads a sample that has no fence or `<pre>` around it, up to the next heading."""
        if not self.lines or _FENCE.match(self.lines[0]) or self.lines[0].startswith("<pre"):
            return
        lines = []
        while self.lines and not _ends_sample(self.lines[0]):
            lines.append(self.lines.popleft())
        self.add(Kind.VERBATIM, textwrap.dedent("\n".join(lines)))


def _section_headed_by(line: str) -> Section | None:
    """Returns the section that this line is the heading of, or None."""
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
        return _section_headed_by(line) is not None
    if title := _RUN_IN_TITLE.match(line):
        line = title["title"]
    return _section_headed_by(line) in (Section.OUTPUT, Section.SAMPLE_OUTPUT, Section.SAMPLE_INPUT)


def _is_filler(line: str) -> bool:
    """Whether a line under a heading is blank, its underline, or a button's label."""
    return line.strip() in ("", *_BUTTONS) or re.fullmatch(r"-{5,}|={5,}", line) is not None


def _is_property(name: str, value: str) -> bool:
    """Whether two lines are a label and its value, which Firefox copies onto separate lines."""
    if name in ("input", "output"):
        return names_stream(value)
    return names_limit(name) and value[:1].isdigit()
