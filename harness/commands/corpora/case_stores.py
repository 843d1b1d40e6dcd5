"""Adds the cases of `corpus harden` and `corpus fill` to a recipe, a folder or a package.

There is one `CaseStore` for each format. None of them changes an existing case.
"""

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
        """Stores `case`, whole or not at all. The caller must have locked `place`.

        Returns the case's name, which is `name` unless the format numbers its tests.
        """


def store_for(problem: Problem, out: Path | None) -> CaseStore:
    """Returns the store for the folder `out` if given, or else for the problem's own tests."""
    root = problem.root
    if out:
        return _FolderStore(out, has_yaml=False)
    if not (problem.is_package and root):
        if problem.corpus_folder is None:
            raise UsageError(f"{problem.name} has no place for new cases; name one with --out DIR")
        return _RecipeStore(corpus.writable(problem.corpus_folder))
    if problem.groups:
        raise UsageError(
            f"{problem.name} gives points by group, and a new case must be put into the right one; "
            "write them elsewhere with --out DIR"
        )
    if is_polygon(root):
        return _PolygonStore(root)
    return _FolderStore(root / "data" / "secret", has_yaml=not Settings(root).is_legacy)


class _RecipeStore(NamedTuple):
    """Adds cases to the corpus of a problem.yaml folder, and to its recipe."""

    place: Path

    def add(self, case: NewCase, name: str | None = None) -> str:
        name = name or corpus.free_name(self.place, "hardened")
        corpus.keep(self.place, *case, name)
        return name


class _FolderStore(NamedTuple):
    """Writes NAME.in, NAME.ans and a description, as in an ICPC package."""

    place: Path
    has_yaml: bool
    """Whether the description goes in NAME.yaml (format 2025-09) rather than NAME.desc."""

    def add(self, case: NewCase, name: str | None = None) -> str:
        taken = {path.name.partition(".")[0].casefold() for path in self.place.iterdir()}
        if not name:
            candidates = (f"hardened-{number}" for number in count(1))
            name = next(candidate for candidate in candidates if candidate not in taken)

        if self.has_yaml:
            files = {f"{name}.yaml": yaml.safe_dump({"description": case.why}).encode()}
        else:
            files = {f"{name}.desc": f"{case.why}\n".encode()}
        write_all(self.place, {**files, f"{name}.ans": case.answer, f"{name}.in": case.input})
        return name


class _PolygonStore(NamedTuple):
    """Appends numbered tests to a Polygon package."""

    place: Path

    def add(self, case: NewCase, name: str | None = None) -> str:
        """Adds the next test. Edits problem.xml as text, so that the rest of it stays unchanged."""
        from xml.sax.saxutils import quoteattr

        xml = (self.place / POLYGON_FILE).read_bytes()
        testset = _TESTSET.search(xml)
        if not (testset and b"</tests>" in testset[0]):
            raise UsageError(f"{self.place / POLYGON_FILE}: lists no tests; use --out DIR")

        number = len(re.findall(rb"<test[\s/>]", testset[0])) + 1
        input = self._test_file(testset[0], b"input", "tests/%02d", number)
        answer = self._test_file(testset[0], b"answer", "tests/%02d.a", number)

        why = quoteattr(case.why).encode("ascii", "xmlcharrefreplace")
        test = b'    <test description=%s method="manual"/>\n            </tests>' % why
        new_testset = testset[0].replace(b"</tests>", test, 1)
        new_testset = re.sub(rb"(?<=<test-count>)\s*\d+", b"%d" % number, new_testset)
        edited = xml[: testset.start()] + new_testset + xml[testset.end() :]
        write_all(self.place, {answer: case.answer, input: case.input, POLYGON_FILE: edited})
        return input

    def _test_file(self, testset: bytes, kind: bytes, default_pattern: str, number: int) -> str:
        """Returns the file name for a test's input or answer, from the testset's path pattern."""
        found = re.search(rb"<%s-path-pattern>\s*([\w./-]*%%\d*d[\w.]*)\s*<" % kind, testset)
        pattern = found[1].decode() if found else default_pattern
        name = pattern % number
        path = self.place / name
        if path.exists() or not path.resolve().is_relative_to(self.place.resolve()):
            raise UsageError(f"{path} is in the way of a new test; move it, or use --out DIR")
        return name
