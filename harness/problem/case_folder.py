"""Pairing the files of a folder into cases, and accounting for every file that is left over."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UsageError
from harness.problem.case_names import CaseName, Side, folder_side, natural_order, parse_name
from harness.settings.limits import MB
from harness.system.files import decode, read_limited
from harness.text import counted, visible

_CLUTTER = frozenset({".git", ".gitkeep", ".gitignore", ".gitattributes", ".DS_Store", "Thumbs.db"})
_BINARY_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"!<arch>\n")
_MOST_NAMES = 20
_COMPARED_BYTES = 256 * MB

NOT_A_CASE = "not named as a case is, such as NAME.in with NAME.out"


@dataclass(frozen=True)
class Pair:
    """The files that are named as one case. There is more than one of a side only by mishap."""

    name: CaseName
    inputs: tuple[Path, ...]
    answers: tuple[Path, ...]

    def files(self) -> tuple[Path, Path | None]:
        """The input and the answer. Raises UsageError if that would take a guess."""
        if not self.answers:
            return self.inputs[0], None
        return _only(self.inputs, f"input of {self.answers[0].name}"), _only(
            self.answers, f"answer to {self.inputs[0].name}"
        )


class CaseFolder:
    """The cases under a folder, and the reason why each other file is not part of one."""

    def __init__(
        self,
        root: Path,
        enters: Callable[[Path], bool] = lambda folder: True,
        unhidden: Collection[Path] = (),
    ) -> None:
        """`enters` is asked about each folder below `root`. A hidden one must be `unhidden` too."""
        self.root = root
        self._unhidden = unhidden
        self.skipped: dict[Path, str] = {}
        files = [path.relative_to(root) for path in self._walk(root, enters, ())]
        self.pairs = sorted(self._paired(files), key=lambda pair: natural_order(str(pair.name)))

    def _walk(
        self, folder: Path, enters: Callable[[Path], bool], above: tuple[Path, ...]
    ) -> Iterator[Path]:
        if (real := folder.resolve()) in above:
            self.skipped[folder] = "a link to a folder above it"
            return
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            self.skipped[folder] = f"cannot be read: {error.strerror}"
            return
        for entry in entries:
            path = folder / entry.name
            if entry.name in _CLUTTER or entry.name.startswith(("._", ".ojstress-")):
                continue
            if entry.is_symlink() and not os.path.exists(path):
                self.skipped[path] = "a link to nothing"
            elif entry.is_dir() and not enters(path):
                continue
            elif entry.name.startswith(".") and path not in self._unhidden:
                self.skipped[path] = "hidden, as the name starts with a dot"
            elif entry.is_dir():
                yield from self._walk(path, enters, (*above, real))
            elif entry.is_file():
                yield path
            else:
                self.skipped[path] = "not a regular file"

    def _paired(self, files: list[Path]) -> Iterator[Pair]:
        folders = {folder for file in files for folder in file.parents}
        sides = {(folder.parent, folder_side(folder.name)) for folder in folders}
        split = {parent for parent, _ in sides if all((parent, side) in sides for side in Side)}
        names: dict[Path, CaseName] = {}
        for file in files:
            name, path = parse_name(file, split), self.root / file
            if name and not (name.side is not Side.INPUT and _is_binary(path)):
                names[path] = name
            else:
                self.skipped[path] = NOT_A_CASE
        # A file that calls itself an input gets the answer before one whose name says nothing.
        for side in (Side.INPUT, None):
            for level in range(3):
                yield from _take_pairs(names, side, level)
        for path, name in names.items():
            if name.side is Side.INPUT:
                yield Pair(name, (path,), ())
            else:
                if name.side:
                    self.skipped[path] = "an answer without an input"
                else:
                    self.skipped[path] = NOT_A_CASE


def _take_pairs(names: dict[Path, CaseName], side: Side | None, level: int) -> Iterator[Pair]:
    """Remove from `names` the files that have the same key at this level."""
    found: dict[object, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
    for path, name in names.items():
        if name.side is side or name.side is Side.ANSWER:
            found[name.keys[level]][name.side is Side.ANSWER].append(path)
    for inputs, answers in found.values():
        if inputs and answers:
            yield Pair(names[inputs[0]], tuple(inputs), tuple(answers))
            for path in (*inputs, *answers):
                del names[path]


def skip_warnings(skipped: dict[Path, str]) -> tuple[str, ...]:
    """One line for each reason."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for path, reason in skipped.items():
        by_reason[reason].append(visible(str(path)))
    warnings = []
    for reason, paths in by_reason.items():
        rest = len(paths) - _MOST_NAMES
        more = f" and {counted(rest, 'other file')}" if rest > 0 else ""
        warnings.append(f"skipped {', '.join(paths[:_MOST_NAMES])}{more}: {reason}")
    return tuple(warnings)


def _is_binary(path: Path) -> bool:
    """A compiler's `a.out` is not the answer to `a.in`."""
    try:
        with path.open("rb") as file:
            return file.read(8).startswith(_BINARY_MARKS)
    except OSError:
        return False  # It is reported when the case is run.


def _only(paths: tuple[Path, ...], role: str) -> Path:
    def tokens(path: Path) -> list[str]:
        return decode(read_limited(path, _COMPARED_BYTES, "a case file"))[0].split()

    for other in paths[1:]:
        if tokens(other) != tokens(paths[0]):
            raise UsageError(
                f"{paths[0]} and {other} differ, and either could be the {role}; "
                "remove or rename one"
            )
    return paths[0]
