"""Collects fixed cases: from a problem's corpus, or from the paths that the user names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import UsageError
from harness.problem.case_folder import CaseFolder, Pair, skip_warnings
from harness.problem.case_names import folder_side, words_in
from harness.problem.case_names import natural_order as natural_order
from harness.problem.model import FixedCase, InlineText
from harness.problem.tools import read_tool_file
from harness.settings.limits import INPUT_LIMIT_BYTES
from harness.system.files import STDIN, read_limited

_RECIPE_FILES = ("recipe.yaml", "corpus.json")
"""Our own files in a corpus folder, which get no warning for not being cases."""
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".xz", ".7z", ".rar")
_SAMPLE_WORDS = frozenset({"sample", "samples", "example", "examples", "예제"})


@dataclass(frozen=True)
class CaseSet:
    """Fixed cases, with a warning about each file beside them that is not part of one."""

    cases: tuple[FixedCase, ...] = ()
    warnings: tuple[str, ...] = ()


def corpus_cases(folder: Path) -> CaseSet:
    """Returns the folder's cases: samples, and then the rest by size, as small ones read best."""
    if not folder.is_dir():
        return CaseSet()

    def order(pair: Pair) -> int:
        if _is_sample(pair):
            return -1
        return pair.inputs[0].stat().st_size

    found = CaseFolder(folder)
    pairs = sorted(found.pairs, key=order)
    return CaseSet(tuple(case_of(pair, users=False) for pair in pairs), _warnings(found))


def given_cases(paths: Sequence[Path]) -> CaseSet:
    """Returns the cases at the paths given with `--case`, in that order and without repeats."""
    given = _GivenPaths(paths)
    cases = [case for path in paths for case in given.cases_at(path)]
    return CaseSet(tuple(dict.fromkeys(cases)), tuple(given.warnings))


def case_of(pair: Pair, users: bool) -> FixedCase:
    return FixedCase(str(pair.name), *pair.files(), users=users, sample=_is_sample(pair))


class _GivenPaths:
    """Reads the paths of `--case`. Each folder is scanned once, as a `*` may name thousands."""

    def __init__(self, paths: Collection[Path]) -> None:
        self.warnings: list[str] = []
        self._named = set(paths)
        self._pairs: dict[Path, dict[Path, Pair]] = {}

    def cases_at(self, path: Path) -> Sequence[FixedCase]:
        if path == STDIN:
            read_limited(path, INPUT_LIMIT_BYTES, "an input file")  # Before workers race for it.
            return [FixedCase(path.name, path, users=True)]
        if not path.exists():
            raise UsageError(f"{path}: no such file or folder; check the path after --case")
        if path.is_dir():
            cases = self._in_folder(path)
        else:
            cases = self._in_file(path)
        if not cases:
            why = "".join(f"\n{warning}" for warning in self.warnings)
            raise UsageError(f"{path}: holds no cases; name them NAME.in and NAME.out{why}")
        return cases

    def _in_folder(self, folder: Path) -> Sequence[FixedCase]:
        found = CaseFolder(folder)
        if folder_side(folder.name) and not any(pair.answers for pair in found.pairs):
            found = _with_other_side(folder)
        self.warnings += _warnings(found)
        return [case_of(pair, users=True) for pair in found.pairs]

    def _in_file(self, path: Path) -> Sequence[FixedCase]:
        """Returns a tool file's cases, or the one case that `path` is the input or answer of."""
        if path.suffix.lower() in _ARCHIVES:
            raise UsageError(f"{path}: this is an archive; unpack it, and name the folder")
        if file := read_tool_file(path):
            self.warnings += file.warnings
            return file.cases
        if not path.is_file():  # A pipe can be read only once.
            data = read_limited(path, INPUT_LIMIT_BYTES, "an input file")
            return [FixedCase(path.name, InlineText(str(path), data), users=True)]

        pair = self._pairs_in(path.parent).get(path)
        if pair is None:
            return [FixedCase(path.name, path, users=True)]
        if path in pair.inputs:
            return [
                case_of(
                    replace(pair, inputs=(path,), answers=self._chosen_answers(pair)), users=True
                )
            ]
        if self._named.isdisjoint(pair.inputs):
            raise UsageError(f"{path}: this is the answer to {pair.inputs[0]}; name that input")
        # Its input was named too, as by a `*`, so this gives the same case again.
        return self._in_file(next(input for input in pair.inputs if input in self._named))

    def _chosen_answers(self, pair: Pair) -> tuple[Path, ...]:
        """Returns those of the pair's answers that the user named, or else all of them."""
        return tuple(path for path in pair.answers if path in self._named) or pair.answers

    def _pairs_in(self, folder: Path) -> dict[Path, Pair]:
        """Returns the pair that each file of `folder` belongs to."""
        if folder not in self._pairs:
            if folder_side(folder.name):
                found = _with_other_side(folder)
            else:
                found = CaseFolder(folder, lambda _: False)
            self._pairs[folder] = {
                file: pair for pair in found.pairs for file in (*pair.inputs, *pair.answers)
            }
        return self._pairs[folder]


def _with_other_side(folder: Path) -> CaseFolder:
    """Scans a folder such as `in` together with the `out` beside it."""
    parent = folder.parent

    def enters(sub: Path) -> bool:
        return sub.parent != parent or bool(folder_side(sub.name))

    def has_file_in_folder(pair: Pair) -> bool:
        return any(folder in file.parents for file in pair.inputs + pair.answers)

    found = CaseFolder(parent, enters)
    found.pairs = [pair for pair in found.pairs if has_file_in_folder(pair)]
    found.skipped = {path: why for path, why in found.skipped.items() if path.parent != parent}
    return found


def _warnings(found: CaseFolder) -> tuple[str, ...]:
    own = {found.root / name for name in _RECIPE_FILES}
    return skip_warnings({path: why for path, why in found.skipped.items() if path not in own})


def is_sample_name(name: str) -> bool:
    return not _SAMPLE_WORDS.isdisjoint(words_in(name))


def _is_sample(pair: Pair) -> bool:
    return is_sample_name(str(pair.name))
