"""The programs in a problem's `solutions` folder, which need no registration."""

import re
from collections.abc import Collection
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import language_of
from harness.files import decode
from harness.problem.case_names import natural_order
from harness.problem.model import KnownWrong, ProgramPart
from harness.text import suggestion
from harness.verdict import Verdict

ANY_FAILURE = frozenset(Verdict) - {Verdict.AC, Verdict.CE}

_HEADER_LINES = 20
_HEADER_BYTES = 1 << 14
_HEADER_FIELD = re.compile(r"\s*(?:#|//|/?\*+)\s*(expect|sanitize):(.*)")


def contenders_in(folder: Path, parts: Collection[Path]) -> tuple[Path, ...]:
    return tuple(path for path in _programs_in(folder) if path not in parts)


def known_wrong_in(folder: Path) -> tuple[KnownWrong, ...]:
    return tuple(map(_known_wrong, _programs_in(folder)))


def _programs_in(folder: Path) -> list[Path]:
    files = (path for path in folder.glob("[!.]*") if path.is_file() and path.stem != "__init__")
    return sorted(filter(language_of, files), key=natural_order)


def _known_wrong(path: Path) -> KnownWrong:
    with path.open("rb") as file:
        lines = decode(file.read(_HEADER_BYTES))[0].splitlines()[:_HEADER_LINES]
    verdicts, sanitize = ANY_FAILURE, False
    for number, line in enumerate(lines, 1):
        if not (field := _HEADER_FIELD.match(line)):
            continue
        words = [word for word in re.findall(r"\w+", field[2].upper()) if word != "OR"]
        if field[1] == "sanitize":
            sanitize = words[:1] in (["YES"], ["TRUE"])
            continue
        for word in words or [""]:
            if word not in set(Verdict) - {Verdict.AC}:
                fix = suggestion("", sorted(ANY_FAILURE))
                raise UsageError(f"{path}:{number}: {word!r} is not a failing verdict; {fix}")
        verdicts = frozenset(map(Verdict, words))
    return KnownWrong(ProgramPart(path), verdicts, sanitize)
