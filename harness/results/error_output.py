"""The useful part of what a compiler or a crashing program says."""

import re

from harness.text import clipped, visible

_MOST_LINES = 8
_WIDTH = 160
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
    """From the first error on: later ones often just follow from it."""
    lines = [line for line in message.splitlines() if not _NOISE.match(line)]
    hints = [lines.pop()] if lines and lines[-1].startswith(_HINT) else []
    first = next((n for n, line in enumerate(lines) if _COMPILER_ERROR.match(line)), 0)
    return _shown(lines[first : first + _MOST_LINES - len(hints)] + hints)


def error_excerpt(stderr: str) -> list[str]:
    """The end, with few enough stack frames that the exception above them stays in sight."""
    lines = [line for line in stderr.splitlines() if not _NOISE.match(line)]
    for number, line in enumerate(lines):
        if _SANITIZER.search(line):
            frames = [frame for frame in lines[number:] if re.match(r"\s+#\d+ .*:\d+", frame)]
            return _shown([re.sub(r"^==\d+==|( on address| at pc) .*", "", line), *frames[:3]])
    kept: list[str] = []
    frames_in_a_row = 0
    for line in lines:
        if line == _CUT:
            continue
        frames_in_a_row = frames_in_a_row + 1 if _FRAME.match(line) else 0
        if frames_in_a_row <= 4:
            kept.append(line)
    return _shown(kept[-_MOST_LINES:])


def sanitizer_line(stderr: str, file: str, source: str) -> str | None:
    """The line of the user's own file at which a sanitizer stopped the program."""
    found = _SANITIZER.search(stderr)
    report = stderr[stderr.rfind("\n", 0, found.start()) + 1 :] if found else ""
    if not (place := re.search(rf"{re.escape(file)}:(\d{{1,7}})", report)):
        return None
    code = source.split("\n")[int(place[1]) - 1 : int(place[1])]
    return f"the sanitizer stopped it at {file}:{place[1]}: {clipped(''.join(code).strip(), 100)}"


def missing_file(stderr: str) -> str | None:
    """The file that Python, Java or Node says it could not find."""
    found = _MISSING_NAME.search(stderr)
    return found and (found[1] or found[2])


def _shown(lines: list[str]) -> list[str]:
    return [clipped(visible(line[: _WIDTH + 1].expandtabs(4)), _WIDTH) for line in lines]
