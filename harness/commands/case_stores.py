"""The places to which `corpus harden` can add a case. None ever changes one that is there."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple, Protocol

import yaml

from harness.commands import corpus, corpus_store
from harness.errors import UsageError
from harness.files import write_whole
from harness.problem.model import Problem
from harness.problem.packages import POLYGON_FILE, is_polygon
from harness.problem.packages.icpc_settings import Settings

_TESTSET = re.compile(rb'<testset name="tests".*?</testset>', re.DOTALL)


class NewCase(NamedTuple):
    """A case to keep, and the reason for it."""

    input: bytes
    answer: bytes
    why: str


class CaseStore(Protocol):
    """Where a problem keeps its tests."""

    @property
    def place(self) -> Path: ...

    def add(self, case: NewCase) -> str:
        """Keep `case`, whole or not at all. Returns its name."""


def store_for(problem: Problem, out: Path | None) -> CaseStore:
    root = problem.root
    if out:
        return _Folder(out, has_yaml=False)
    if not (problem.is_package and root):
        if problem.corpus_folder is None:
            raise UsageError(f"{problem.name} has no place for new cases; name one with --out DIR")
        return _Recipe(corpus.writable(problem.corpus_folder))
    if problem.groups:
        raise UsageError(
            f"{problem.name} gives points by group, and a new case must be put into the right one; "
            "write them elsewhere with --out DIR"
        )
    if is_polygon(root):
        return _Polygon(root)
    return _Folder(root / "data" / "secret", has_yaml=not Settings(root).is_legacy)


class _Recipe(NamedTuple):
    place: Path

    def add(self, case: NewCase) -> str:
        return corpus.keep(self.place, *case, stem="hardened")


class _Folder(NamedTuple):
    place: Path
    has_yaml: bool
    """Since 2025-09, a case's description is a key in its YAML file."""

    def add(self, case: NewCase) -> str:
        with corpus_store.locked(self.place, writing=True):
            taken = {path.name.partition(".")[0].casefold() for path in self.place.iterdir()}
            name = next(free for n in count(1) if (free := f"hardened-{n}") not in taken)
            description = {f"{name}.desc": f"{case.why}\n"}
            if self.has_yaml:
                description = {f"{name}.yaml": yaml.safe_dump({"description": case.why})}
            files = {name: text.encode() for name, text in description.items()}
            _write(self.place, {**files, f"{name}.ans": case.answer, f"{name}.in": case.input})
        return name


class _Polygon(NamedTuple):
    place: Path

    def add(self, case: NewCase) -> str:
        """problem.xml is edited as text, so that all else in it stays as Polygon wrote it."""
        from xml.sax.saxutils import quoteattr

        with corpus_store.locked(self.place, writing=True):
            xml = (self.place / POLYGON_FILE).read_bytes()
            testset = _TESTSET.search(xml)
            if not (testset and b"</tests>" in testset[0]):
                raise UsageError(f"{self.place / POLYGON_FILE}: lists no tests; use --out DIR")
            number = len(re.findall(rb"<test[\s/>]", testset[0])) + 1
            input = self._path(testset[0], b"input", "tests/%02d", number)
            answer = self._path(testset[0], b"answer", "tests/%02d.a", number)
            why = quoteattr(case.why).encode("ascii", "xmlcharrefreplace")
            test = b'    <test description=%s method="manual"/>\n            </tests>' % why
            longer = testset[0].replace(b"</tests>", test, 1)
            longer = re.sub(rb"(?<=<test-count>)\s*\d+", b"%d" % number, longer)
            edited = xml[: testset.start()] + longer + xml[testset.end() :]
            _write(self.place, {answer: case.answer, input: case.input, POLYGON_FILE: edited})
        return input

    def _path(self, testset: bytes, kind: bytes, usual: str, number: int) -> str:
        found = re.search(rb"<%s-path-pattern>\s*([\w./-]*%%\d*d[\w.]*)\s*<" % kind, testset)
        name = (found[1].decode() if found else usual) % number
        path = self.place / name
        if path.exists() or not path.resolve().is_relative_to(self.place.resolve()):
            raise UsageError(f"{path} is in the way of a new test; move it, or use --out DIR")
        return name


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    """The last file is the one that makes the case count. If it fails, the others are removed."""
    written: list[Path] = []
    with corpus_store.uninterrupted():
        try:
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                write_whole(folder / name, data)
                written.append(folder / name)
        except OSError as error:
            for path in written:
                path.unlink()
            raise UsageError(f"{folder}: cannot be written: {error.strerror}") from None
