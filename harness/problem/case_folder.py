"""Pairs the files of a folder into cases, and gives a reason for each file that is left over."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UsageError
from harness.problem.case_names import CaseName, Side, folder_side, natural_order, parse_name
from harness.settings.limits import MB
from harness.system.encoding import decode
from harness.system.files import read_limited
from harness.text import counted, visible

_IGNORED_NAMES = frozenset(
    {".git", ".gitkeep", ".gitignore", ".gitattributes", ".DS_Store", "Thumbs.db"}
)
"""Files of version control and of file managers, which are skipped without a warning."""
_BINARY_MAGIC = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"!<arch>\n")
"""The first bytes of an ELF file, a Mach-O file and a static library."""
_MOST_NAMES = 20
"""The most files that one warning names."""
_COMPARED_BYTES = 256 * MB
"""The largest file that is read to see whether it duplicates another."""

NOT_A_CASE = "not named as a case is, such as NAME.in with NAME.out"


@dataclass(frozen=True)
class Pair:
    """The files that are named as one case.

    A side has several only by mishap, as 1.out and 1.ans.
    """

    name: CaseName
    inputs: tuple[Path, ...]
    answers: tuple[Path, ...]

    def files(self) -> tuple[Path, Path | None]:
        """Returns (input, answer). Raises UsageError if a side has several files that differ."""
        if not self.answers:
            return self.inputs[0], None
        input = _single_file(self.inputs, f"input of {self.answers[0].name}")
        answer = _single_file(self.answers, f"answer to {self.inputs[0].name}")
        return input, answer


class CaseFolder:
    """The cases under a folder, and the reason why each other file is not part of one."""

    def __init__(
        self,
        root: Path,
        enters: Callable[[Path], bool] = lambda folder: True,
        unhidden: Collection[Path] = (),
    ) -> None:
        """Scans `root`. It descends into a folder only if `enters` accepts it.

        A hidden folder must also be listed in `unhidden`.
        """
        self.root = root
        self._unhidden = unhidden
        self.skipped: dict[Path, str] = {}
        files = [path.relative_to(root) for path in self._walk(root, enters, ())]
        self.pairs = sorted(self._pair_up(files), key=lambda pair: natural_order(str(pair.name)))

    def _walk(
        self, folder: Path, enters: Callable[[Path], bool], above: tuple[Path, ...]
    ) -> Iterator[Path]:
        """Yields the regular files below `folder`. `above` holds its ancestors, to stop loops."""
        real = folder.resolve()
        if real in above:
            self.skipped[folder] = "a link to a folder above it"
            return
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            self.skipped[folder] = f"cannot be read: {error.strerror}"
            return

        for entry in entries:
            path = folder / entry.name
            if entry.name in _IGNORED_NAMES or entry.name.startswith(("._", ".ojstress-")):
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

    def _pair_up(self, files: list[Path]) -> Iterator[Pair]:
        """Matches inputs with answers by name, trying the most literal match first."""
        # A split folder has a subfolder for each side, such as in/ and out/.
        folders = {folder for file in files for folder in file.parents}
        sides = {(folder.parent, folder_side(folder.name)) for folder in folders}
        split = {parent for parent, _ in sides if all((parent, side) in sides for side in Side)}

        names: dict[Path, CaseName] = {}
        for file in files:
            name = parse_name(file, split)
            path = self.root / file
            if name and (name.side is Side.INPUT or not _is_binary(path)):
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
            elif name.side is Side.ANSWER:
                self.skipped[path] = "an answer without an input"
            else:
                self.skipped[path] = NOT_A_CASE


def _take_pairs(names: dict[Path, CaseName], side: Side | None, level: int) -> Iterator[Pair]:
    """Yields the pairs that share `CaseName.keys[level]`, and removes their files from `names`.

    Only the files whose side is `side` count as inputs.
    """
    found: dict[object, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
    for path, name in names.items():
        if name.side is side or name.side is Side.ANSWER:
            inputs, answers = found[name.keys[level]]
            if name.side is Side.ANSWER:
                answers.append(path)
            else:
                inputs.append(path)
    for inputs, answers in found.values():
        if inputs and answers:
            yield Pair(names[inputs[0]], tuple(inputs), tuple(answers))
            for path in (*inputs, *answers):
                del names[path]


def skip_warnings(skipped: dict[Path, str]) -> tuple[str, ...]:
    """Returns one warning for each reason, naming the files that were skipped for it."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for path, reason in skipped.items():
        by_reason[reason].append(visible(str(path)))
    warnings = []
    for reason, paths in by_reason.items():
        listed = ", ".join(paths[:_MOST_NAMES])
        if len(paths) > _MOST_NAMES:
            listed += f" and {counted(len(paths) - _MOST_NAMES, 'other file')}"
        warnings.append(f"skipped {listed}: {reason}")
    return tuple(warnings)


def _is_binary(path: Path) -> bool:
    """Whether the file is compiled code: a compiler's `a.out` is not the answer to `a.in`."""
    try:
        with path.open("rb") as file:
            return file.read(8).startswith(_BINARY_MAGIC)
    except OSError:
        return False  # It is reported when the case is run.


def _single_file(paths: tuple[Path, ...], role: str) -> Path:
    """Returns the first of `paths`. Raises UsageError unless all hold the same tokens."""

    def tokens(path: Path) -> list[str]:
        return decode(read_limited(path, _COMPARED_BYTES, "a case file")).text.split()

    for other in paths[1:]:
        if tokens(other) != tokens(paths[0]):
            raise UsageError(
                f"{paths[0]} and {other} differ, and either could be the {role}; "
                "remove or rename one"
            )
    return paths[0]
