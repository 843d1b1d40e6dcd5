"""Lists what a problem.xml says that ojstress does not act on."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from harness.problem.packages import POLYGON_FILE

_TOP_ELEMENTS = (
    *("names", "statements", "tutorials", "judging", "files", "assets"),
    *("properties", "stresses", "tags", "documents"),
)
_ASSETS = ("checker", "interactor", "validator", "validators", "solutions")
_TESTSET_ELEMENTS = (
    *("time-limit", "memory-limit", "test-count", "tests", "groups"),
    *("input-path-pattern", "answer-path-pattern"),
)
_JUDGING_ATTRIBUTES = ("cpu-name", "cpu-speed", "input-file", "output-file", "run-count")
_TEST_ATTRIBUTES = ("method", "cmd", "from-file", "sample", "group", "points", "description")
_GROUP_ATTRIBUTES = ("name", "points", "points-policy", "feedback-policy")
_GIVES_POINTS = re.compile(rb"\b(quitpi?|_pc)\s*\(")
_ASKS_FOR_GROUP = re.compile(rb"\bchecker\.(group|testset)\s*\(")


def not_honoured(top: Element, testset: Element, root: Path) -> Iterator[str]:
    """Yields a warning for each thing that is ignored, and could change a verdict or a score."""
    yield from _unknown_elements(top, _TOP_ELEMENTS)
    yield from _unknown_elements(top.iterfind("assets/*"), _ASSETS)
    yield from _unknown_elements(testset, _TESTSET_ELEMENTS)
    yield from _unknown_attributes(top.iterfind("judging"), _JUDGING_ATTRIBUTES)
    yield from _unknown_attributes(testset.iterfind("tests/test"), _TEST_ATTRIBUTES)
    yield from _unknown_attributes(testset.iterfind("groups/group"), _GROUP_ATTRIBUTES)
    for resource in top.iterfind("files/resources/file[@for-types]"):
        yield f"{resource.get('path')} is not built into solutions"
    for checker in top.iterfind("assets/checker[@type]"):
        if checker.get("type") != "testlib":
            yield f"the checker is run as testlib's are, though its type is {checker.get('type')}"

    has_points = testset.find(".//*[@points]") is not None
    for source in top.findall("assets/checker/source") + top.findall("assets/interactor/source"):
        path = root / source.get("path", "")
        if not path.is_file():
            continue
        code = path.read_bytes()
        if has_points and _GIVES_POINTS.search(code):
            yield (
                f"the points of {path.name} count as a share of a test's own: of what the answer "
                "earns, or else of 1 or of 100"
            )
        if _ASKS_FOR_GROUP.search(code):
            yield f"{path.name} is not told a test's group or testset"


def not_checked(top: Element) -> Iterator[str]:
    """Yields the package's promises that `verify` does not check."""
    for asset in ("checker", "validator"):
        if top.find(f"assets//{asset}/testset/tests/test") is not None:
            yield f"the {asset}'s own tests"
    if top.find("stresses/list/*") is not None:
        yield "the stresses"
    for solution in top.iterfind("assets/solutions/solution[source]"):
        path = next(solution.iterfind("source")).get("path")
        for child in solution:
            if child.tag not in ("source", "binary", "copy"):
                yield f"{path}: its <{child.tag}>"


def _unknown_elements(elements: Iterable[Element], known: Collection[str]) -> Iterator[str]:
    for element in elements:
        if element.tag not in known:
            yield f"{POLYGON_FILE}: <{element.tag}> is not honoured"


def _unknown_attributes(elements: Iterable[Element], known: Collection[str]) -> Iterator[str]:
    for element in elements:
        for name in element.attrib:
            if name not in known:
                yield f"{POLYGON_FILE}: {name} in <{element.tag}> is not honoured"
