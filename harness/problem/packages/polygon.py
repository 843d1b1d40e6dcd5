"""Reads a Polygon package, as its problem.xml describes it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from harness.errors import UsageError
from harness.execution.languages import language_of
from harness.problem.case_folder import skip_warnings
from harness.problem.model import (
    Aggregation,
    Expectation,
    FixedCase,
    Generator,
    Group,
    Problem,
    ProgramPart,
)
from harness.problem.packages import POLYGON_FILE
from harness.problem.packages.polygon_notes import not_checked, not_honoured
from harness.problem.packages.solutions import AC, ANY, FAILED, TLE, WA, Solution, with_solutions
from harness.results.verdict import Verdict
from harness.settings.limits import MB, MOST_MEMORY_MB, MOST_SECONDS, Limits
from harness.settings.named_files import NamedFiles
from harness.system.encoding import decode
from harness.system.files import read_limited

_MLE = frozenset({Verdict.MLE})
_TAGS = {
    "main": Expectation(ANY, AC),
    "accepted": Expectation(ANY, AC),
    "wrong-answer": Expectation(WA, AC | WA, until_met=True),
    "presentation-error": Expectation(WA, AC | WA, until_met=True),
    "time-limit-exceeded": Expectation(TLE, AC | TLE, until_met=True),
    "memory-limit-exceeded": Expectation(_MLE, AC | _MLE, until_met=True),
    "time-limit-exceeded-or-accepted": Expectation(ANY, AC | TLE),
    "time-limit-exceeded-or-memory-limit-exceeded": Expectation(
        TLE | _MLE, AC | TLE | _MLE, until_met=True
    ),
    "rejected": Expectation(FAILED, ANY, until_met=True),
}
"""The expectation for each of Polygon's tags of a solution, as (required, permitted) verdicts."""
_PYTHONS = {"python.2": "python2", "python.pypy2": "python2", "python.pypy3": "pypy"}
_OLD_STANDARD = re.compile(r"cpp\..*?(?:g\+\+|ms20)(11|14|17)")
"""Matches a source type that asks for C++11, 14 or 17."""
_READS_LAST_ARGUMENT = re.compile(rb"\barg[sv]\[\s*(?:argc|args\.length)?\s*-\s*1\s*\]")
_UNUSABLE = "missing, or in no language that ojstress runs"
_MOST_TESTS = 100_000
"""The greatest `test-count` that is accepted."""
_LARGE_BYTES = 50_000
"""A generator line whose stored test is longer than this is a large family."""
_XML_LIMIT_BYTES = 16 * MB


def load_polygon(root: Path) -> Problem:
    return _Package(root).problem()


class _Package:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._file = root / POLYGON_FILE
        text = decode(read_limited(self._file, _XML_LIMIT_BYTES, "a problem.xml")).text
        try:
            self._top = ElementTree.fromstring(text.strip())
        except ElementTree.ParseError as error:
            raise self._error(f"not XML ({error}); download the package again") from None

        testsets = {each.get("name"): each for each in self._top.iterfind("judging/testset")}
        if not testsets:
            raise self._error("has no judging/testset, so it is not a Polygon package")
        if "tests" in testsets:
            self._testset = testsets.pop("tests")
        else:
            self._testset = testsets.pop(next(iter(testsets)))
        self._tests = self._testset.findall("tests/test")
        if self._testset.findtext("test-count", "0").strip() != "0":
            unlisted = self._number("test-count", _MOST_TESTS) - len(self._tests)
            self._tests += [Element("test")] * unlisted

        self._warnings = [f"the testset {name} is not run" for name in testsets]
        self._warnings += not_honoured(self._top, self._testset, root)
        self._unchecked = list(not_checked(self._top))
        self._generator_parts: dict[str, ProgramPart | None] = {}
        self._skipped: dict[Path, str] = {}
        self._executables = {
            Path(source.get("path", "")).stem: source
            for source in self._top.iterfind("files/executables/executable/source")
        }

    def problem(self) -> Problem:
        files = self._named_files()
        validators = tuple(self._validators())
        cases: dict[int, FixedCase] = {}
        for number, test in enumerate(self._tests, 1):
            if case := self._case(number, test):
                cases[number] = case
        groups = dict(self._groups(list(cases)))
        group_of = {number: group.name for group, numbers in groups.items() for number in numbers}
        corpus = tuple(
            replace(
                case, group=group_of.get(n), validators=self._validators_for_test(n, validators)
            )
            for n, case in cases.items()
        )
        solutions = list(self._solutions())
        main = self._top.find("assets/solutions/solution[@tag='main']/source")
        names = {name.get("language"): name.get("value") for name in self._top.iter("name")}
        include = []
        if (self._root / "files").is_dir():
            include.append(self._root / "files")

        problem = Problem(
            name=names.get("english") or next(iter(names.values()), None) or self._root.name,
            identity=f"folder:{self._root}",
            root=self._root,
            is_package=True,
            judge="codeforces",
            files=files,
            limits=Limits(
                self._number("time-limit", MOST_SECONDS * 1000) / 1000,
                self._number("memory-limit", MOST_MEMORY_MB * MB),
            ),
            generators=tuple(self._generators(cases)),
            validators=validators,
            checker=self._essential_asset("checker"),
            interactor=self._essential_asset("interactor"),
            include=tuple(include),
            corpus=corpus,
            groups=tuple(groups),
            warnings=(*dict.fromkeys(self._warnings), *skip_warnings(self._skipped)),
            unchecked=tuple(self._unchecked),
        )

        preferred = []
        if main is not None and (part := self._program(main)):
            preferred.append(part)
        return with_solutions(problem, solutions, preferred)

    def _error(self, complaint: str) -> UsageError:
        return UsageError(f"{self._file}: {complaint}")

    def _named_files(self) -> NamedFiles:
        judging = next(self._top.iterfind("judging"))
        if judging.get("run-count", "1") != "1":
            raise self._error("ojstress cannot run a problem that starts a solution twice")

        def file_name(attribute: str) -> str | None:
            name = judging.get(attribute)
            if name in ("", "stdin", "stdout"):
                return None
            return name

        try:
            return NamedFiles(file_name("input-file"), file_name("output-file"))
        except UsageError as error:
            raise self._error(str(error)) from None

    def _number(self, tag: str, most: int) -> int:
        text = self._testset.findtext(tag, "").strip()
        if not (re.fullmatch(r"[0-9]{1,18}", text) and 0 < int(text) <= most):
            raise self._error(f"{tag} is {text!r}; write a whole number from 1 to {most}")
        return int(text)

    def _points(self, element: Element) -> float:
        text = element.get("points", "0")
        if not re.fullmatch(r"[0-9]*\.?[0-9]+", text):
            raise self._error(f"points is {text!r}; write a plain number")
        return float(text)

    def _program(self, source: Element) -> ProgramPart | None:
        """Returns a <source>'s program. None if it is missing, or in no language that we run."""
        path = self._root / source.get("path", "")
        source_type = source.get("type", "")
        if not (path.is_file() and language_of(path)):
            return None
        flags: tuple[str, ...] = ()
        if old := _OLD_STANDARD.match(source_type):
            flags = (f"-std=gnu++{old[1]}",)
        return ProgramPart(path, _PYTHONS.get(source_type.partition("-")[0]), flags)

    def _essential_asset(self, asset: str) -> ProgramPart | None:
        """Returns the checker or interactor, if there is one.

        Raises UsageError if it is unusable.
        """
        source = self._top.find(f"assets/{asset}/source")
        if source is None:
            return None
        if part := self._program(source):
            return part
        raise self._error(f"the {asset} {source.get('path')} is {_UNUSABLE}; replace it")

    def _validators(self) -> Iterator[ProgramPart]:
        for source in self._top.iterfind("assets//validator/source"):
            if part := self._program(source):
                yield part
            else:
                self._warnings.append(f"the validator {source.get('path')} is {_UNUSABLE}")

    def _validators_for_test(
        self, number: int, validators: Sequence[ProgramPart]
    ) -> tuple[ProgramPart, ...]:
        group = self._tests[number - 1].get("group")
        arguments: tuple[str, ...] = ()
        if group:
            arguments = ("--testset", self._testset.get("name", ""), "--group", group)
        return tuple(replace(part, arguments=arguments) for part in validators)

    def _path(self, tag: str, default: str, number: int) -> Path:
        pattern = self._testset.findtext(tag, default).strip()
        if not re.fullmatch(r"[^%]*%[0-9]{0,2}d[^%]*", pattern):
            raise self._error(f"{tag} is {pattern!r}; write one such as {default}")
        return self._root / (pattern % number)

    def _generator(self, test: Element) -> ProgramPart | None:
        """Returns the program that prints a test, with its arguments.

        None if there is none that can be run, or if it writes several tests into files.
        """
        name, *arguments = test.get("cmd", "").split() or [""]
        if name not in self._executables or test.get("from-file"):
            return None
        if name not in self._generator_parts:
            self._generator_parts[name] = _with_seeding(self._program(self._executables[name]))
        part = self._generator_parts[name]
        if part is None:
            return None
        return replace(part, arguments=tuple(arguments))

    def _case(self, number: int, test: Element) -> FixedCase | None:
        """Returns a test from its stored input, or else from its generator.

        None if it has neither.
        """
        input = self._path("input-path-pattern", "tests/%02d", number)
        answer = self._path("answer-path-pattern", "tests/%02d.a", number)
        source = input if input.is_file() else self._generator(test)
        if source:
            stored = answer if answer.is_file() else None
            is_sample = test.get("sample") == "true"
            return FixedCase(f"test {number}", source, stored, sample=is_sample, official=True)
        why = "missing, and ojstress cannot generate it; download the full package"
        self._skipped[Path(input.parent.name, input.name)] = why
        return None

    def _generators(self, cases: dict[int, FixedCase]) -> Iterator[Generator]:
        """Yields a family for each generator line that a seed can safely be added to."""
        lines = {" ".join(self._tests[n - 1].get("cmd", "").split()): n for n in cases}
        for line, number in lines.items():
            part = self._generator(self._tests[number - 1])
            if part is None:
                continue
            if not (part.seed_on_stdin or _ends_with_seed(part)):
                self._warnings.append(f"{part.name} makes no new cases, as it cannot be seeded")
                continue
            source = cases[number].source
            large = isinstance(source, Path) and source.stat().st_size > _LARGE_BYTES
            yield Generator(line, f"like test {number}", part, large=large, may_repeat=True)

    def _groups(self, numbers: Sequence[int]) -> Iterator[tuple[Group, list[int]]]:
        """Yields each group with the numbers of its own tests. Nothing if no test has points."""
        stated = {group.get("name"): group for group in self._testset.iterfind("groups/group")}
        if not any(map(self._points, (*self._tests, *stated.values()))):
            return
        members = defaultdict(list)
        for number in numbers:
            members[self._tests[number - 1].get("group") or "tests"].append(number)

        for name, own in members.items():
            element = stated.get(name, Element("group"))
            points = [self._points(self._tests[number - 1]) for number in own]
            needed = [each.get("group", "") for each in element.iterfind("dependencies/dependency")]
            for other in needed:
                if other not in members:
                    self._warnings.append(f"group {name} depends on {other}, which has no tests")

            group = Group(name, sum(points), Aggregation.SUM, requires=tuple(needed))
            policy = element.get("points-policy", "each-test")
            if policy not in ("complete-group", "each-test"):
                self._warnings.append(f"group {name} is marked test by test, and not as {policy}")
            if policy == "complete-group":
                most = self._points(element) or group.points
                yield replace(group, points=most, aggregation=Aggregation.MIN), own
            elif len(set(points)) == 1:
                yield replace(group, case_points=points[0]), own
            else:
                # A group has one value for all its cases, so each of these becomes a subgroup.
                yield group, []
                for number, worth in zip(own, points, strict=True):
                    yield Group(f"test {number}", worth, parent=name), [number]

    def _solutions(self) -> Iterator[Solution]:
        for solution in self._top.iterfind("assets/solutions/solution[source]"):
            source, tag = next(solution.iterfind("source")), solution.get("tag", "")
            if tag not in _TAGS:
                self._unchecked.append(f"{source.get('path')}: its tag is {tag}")
            elif part := self._program(source):
                yield part, [_TAGS[tag]]
            else:
                self._unchecked.append(f"{source.get('path')}: {_UNUSABLE}")


def _with_seeding(part: ProgramPart | None) -> ProgramPart | None:
    """Marks a testlib or Python 3 generator to get its seed on standard input.

    One more argument could become the value of a flag, or fill an optional place.
    """
    if part is None:
        return None
    code = part.path.read_bytes()
    is_testlibs = b"testlib.h" in code and b"registerGen" in code
    is_python_3 = part.path.suffix == ".py" and part.language != "python2"
    return replace(part, seed_on_stdin=is_testlibs or (is_python_3 and b"random" in code))


def _ends_with_seed(part: ProgramPart) -> bool:
    """Whether the line ends with a number, and the generator reads whichever argument is last."""
    is_number = bool(part.arguments) and part.arguments[-1].isdigit()
    return is_number and bool(_READS_LAST_ARGUMENT.search(part.path.read_bytes()))
