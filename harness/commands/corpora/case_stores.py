"""The places to which `corpus harden` and `corpus fill` add cases. None changes a case there."""

import re
from itertools import count
from pathlib import Path
from typing import NamedTuple, Protocol

import yaml

from harness.commands.corpora import corpus
from harness.errors import UsageError
from harness.problem.model import Problem
from harness.problem.packages import POLYGON_FILE, is_polygon
from harness.problem.packages.icpc_settings import Settings
from harness.system.folder_writes import write_all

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

    def add(self, case: NewCase, name: str | None = None) -> str:
        """Keep `case`, whole or not at all. The caller has locked `place`.

        Returns its name, which is the one given unless the format numbers its tests.
        """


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

    def add(self, case: NewCase, name: str | None = None) -> str:
        name = name or corpus.free_name(self.place, "hardened")
        corpus.keep(self.place, *case, name)
        return name


class _Folder(NamedTuple):
    place: Path
    has_yaml: bool
    """Since 2025-09, a case's description is a key in its YAML file."""

    def add(self, case: NewCase, name: str | None = None) -> str:
        taken = {path.name.partition(".")[0].casefold() for path in self.place.iterdir()}
        name = name or next(free for n in count(1) if (free := f"hardened-{n}") not in taken)
        description = {f"{name}.desc": f"{case.why}\n"}
        if self.has_yaml:
            description = {f"{name}.yaml": yaml.safe_dump({"description": case.why})}
        files = {name: text.encode() for name, text in description.items()}
        write_all(self.place, {**files, f"{name}.ans": case.answer, f"{name}.in": case.input})
        return name


class _Polygon(NamedTuple):
    place: Path

    def add(self, case: NewCase, name: str | None = None) -> str:
        """problem.xml is edited as text, so that all else in it stays as Polygon wrote it."""
        from xml.sax.saxutils import quoteattr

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
        write_all(self.place, {answer: case.answer, input: case.input, POLYGON_FILE: edited})
        return input

    def _path(self, testset: bytes, kind: bytes, usual: str, number: int) -> str:
        found = re.search(rb"<%s-path-pattern>\s*([\w./-]*%%\d*d[\w.]*)\s*<" % kind, testset)
        name = (found[1].decode() if found else usual) % number
        path = self.place / name
        if path.exists() or not path.resolve().is_relative_to(self.place.resolve()):
            raise UsageError(f"{path} is in the way of a new test; move it, or use --out DIR")
        return name
