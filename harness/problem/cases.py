"""The fixed cases in a problem's corpus, or in the files and folders that the user names."""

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
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".xz", ".7z", ".rar")
_SAMPLE_WORDS = frozenset({"sample", "samples", "example", "examples", "예제"})


@dataclass(frozen=True)
class CaseSet:
    """Fixed cases, with a warning about each file beside them that is not part of one."""

    cases: tuple[FixedCase, ...] = ()
    warnings: tuple[str, ...] = ()


def corpus_cases(folder: Path) -> CaseSet:
    """The samples first, and then the smallest: they are the quickest to understand."""
    if not folder.is_dir():
        return CaseSet()
    found = CaseFolder(folder)
    pairs = sorted(found.pairs, key=lambda p: -1 if _is_sample(p) else p.inputs[0].stat().st_size)
    return CaseSet(tuple(case_of(pair, users=False) for pair in pairs), _warnings(found))


def given_cases(paths: Sequence[Path]) -> CaseSet:
    """The cases at the paths after `--case`, in that order."""
    given = _Given(paths)
    cases = [case for path in paths for case in given.cases_at(path)]
    return CaseSet(tuple(dict.fromkeys(cases)), tuple(given.warnings))


def case_of(pair: Pair, users: bool) -> FixedCase:
    return FixedCase(str(pair.name), *pair.files(), users=users, sample=_is_sample(pair))


class _Given:
    """Reads named paths. A shell's `*` may name thousands in one folder, which is read once."""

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
            return [case_of(replace(pair, inputs=(path,), answers=self._chosen(pair)), users=True)]
        if self._named.isdisjoint(pair.inputs):
            raise UsageError(f"{path}: this is the answer to {pair.inputs[0]}; name that input")
        return self._in_file(next(input for input in pair.inputs if input in self._named))

    def _chosen(self, pair: Pair) -> tuple[Path, ...]:
        return tuple(path for path in pair.answers if path in self._named) or pair.answers

    def _pairs_in(self, folder: Path) -> dict[Path, Pair]:
        if folder not in self._pairs:
            split = folder_side(folder.name)
            if split:
                found = _with_other_side(folder)
            else:
                found = CaseFolder(folder, lambda _: False)
            self._pairs[folder] = {f: p for p in found.pairs for f in (*p.inputs, *p.answers)}
        return self._pairs[folder]


def _with_other_side(folder: Path) -> CaseFolder:
    """A folder such as `in`, together with the `out` beside it."""
    parent = folder.parent
    found = CaseFolder(parent, lambda sub: sub.parent != parent or bool(folder_side(sub.name)))
    found.pairs = [p for p in found.pairs if any(folder in f.parents for f in p.inputs + p.answers)]
    found.skipped = {path: why for path, why in found.skipped.items() if path.parent != parent}
    return found


def _warnings(found: CaseFolder) -> tuple[str, ...]:
    own = {found.root / name for name in _RECIPE_FILES}
    return skip_warnings({path: why for path, why in found.skipped.items() if path not in own})


def is_sample_name(name: str) -> bool:
    return not _SAMPLE_WORDS.isdisjoint(words_in(name))


def _is_sample(pair: Pair) -> bool:
    return is_sample_name(str(pair.name))
