"""Extracts the useful lines from a compiler's messages or a crashing program's error output."""

import re

from harness.text import clipped, visible

_MOST_LINES = 8
_WIDTH = 160
_MOST_SANITIZER_FRAMES = 3
_MOST_FRAMES_IN_A_ROW = 4
# Each of these begins as the tool's own line does. The lines that it quotes hold the same words.
_COMPILER_ERROR = re.compile(
    r"\S[^:]*:(?:\d+:){0,2} (?:fatal |internal compiler )?error\b(?!: (?:ld returned|linker comm))"
    r"|error(?:\[E\d+\])?: |\S+\.go:\d+|  File \"(?!<string>)"
    r"|\S.*: (?:undefined reference|multiple definition|relocation truncated|cannot find -l)"
)
_HINT = "hint: "
_CUT = "..."
"""The line that stands for the middle of a long error output."""
_SANITIZER = re.compile(
    r"^\S[^:\n]*:\d+:\d+: runtime error: |^==\d+==ERROR: AddressSanitizer", re.MULTILINE
)
_FRAME = re.compile(r"\s+at \S|\s+\.\.\. \d+ more")
_NOISE = re.compile(r"\s+at .*\(?node:internal|Node\.js v\d|note: run with `RUST_BACKTRACE|\s*$")
_MISSING_NAME = re.compile(
    r"^(?:FileNotFoundError: \[Errno 2\] .*: |Error: ENOENT: .*, open )'(.+)'$"
    r"|^(?:Exception in thread .* |Caused by: )?java\.[\w.]+(?:FileNotFound|NoSuchFile)Exception: "
    r"(.+?)(?: \(No such|$)",
    re.MULTILINE,
)


def compiler_excerpt(message: str) -> list[str]:
    """Returns a few lines from the first error on, as later errors often follow from it."""
    lines = [line for line in message.splitlines() if not _NOISE.match(line)]
    hints = []
    if lines and lines[-1].startswith(_HINT):
        hints.append(lines.pop())

    first = 0
    for number, line in enumerate(lines):
        if _COMPILER_ERROR.match(line):
            first = number
            break
    return _shown(lines[first : first + _MOST_LINES - len(hints)] + hints)


def error_excerpt(stderr: str) -> list[str]:
    """Returns a sanitizer's report, or else the last lines with long stack traces cut short."""
    lines = [line for line in stderr.splitlines() if not _NOISE.match(line)]
    for number, line in enumerate(lines):
        if _SANITIZER.search(line):
            frames = [frame for frame in lines[number:] if re.match(r"\s+#\d+ .*:\d+", frame)]
            return _shown(
                [
                    re.sub(r"^==\d+==|( on address| at pc) .*", "", line),
                    *frames[:_MOST_SANITIZER_FRAMES],
                ]
            )

    kept: list[str] = []
    frames_in_a_row = 0
    for line in lines:
        if line == _CUT:
            continue
        if _FRAME.match(line):
            frames_in_a_row += 1
        else:
            frames_in_a_row = 0
        if frames_in_a_row <= _MOST_FRAMES_IN_A_ROW:
            kept.append(line)
    return _shown(kept[-_MOST_LINES:])


def sanitizer_line(stderr: str, file: str, source: str) -> str | None:
    """Returns a hint quoting the line of the user's file at which a sanitizer stopped it."""
    found = _SANITIZER.search(stderr)
    if not found:
        return None
    line_start = stderr.rfind("\n", 0, found.start()) + 1
    place = re.search(rf"{re.escape(file)}:(\d{{1,7}})", stderr[line_start:])
    if not place:
        return None
    code = source.split("\n")[int(place[1]) - 1 : int(place[1])]
    return f"the sanitizer stopped it at {file}:{place[1]}: {clipped(''.join(code).strip(), 100)}"


def missing_file(stderr: str) -> str | None:
    """The file that Python, Java or Node says it could not find."""
    found = _MISSING_NAME.search(stderr)
    if not found:
        return None
    return found[1] or found[2]


def _shown(lines: list[str]) -> list[str]:
    return [clipped(visible(line[: _WIDTH + 1].expandtabs(4)), _WIDTH) for line in lines]
