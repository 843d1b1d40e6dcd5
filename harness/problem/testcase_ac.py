"""Reads a problem folder of testcase.ac, in which the files' names give their roles."""

from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import NO_JUDGE, language_of
from harness.problem.case_names import natural_order
from harness.problem.comparison import SPACED, Comparison
from harness.problem.manifest import program_generator
from harness.problem.model import DEFAULT_LIMITS, FixedCase, KnownWrong, Problem, ProgramPart
from harness.problem.solutions import ANY_FAILURE
from harness.problem.yaml_file import Field, read_yaml
from harness.settings.limits import MB, MOST_MEMORY_MB, MOST_SECONDS, Limits

_METADATA = "metadata.yaml"
_TESTLIB = Path("third_party", "testlib")
_OUTPUT_LIMIT_BYTES = 80 * MB
_STANDARDS = {"c99": "gnu99", "cpp14": "gnu++14", "cpp17": "gnu++17", "cpp20": "gnu++20"}


def is_testcase_ac(folder: Path) -> bool:
    return any(_has_role(path, "correct") for path in folder.iterdir())


def load_testcase_ac(folder: Path) -> Problem:
    root = folder.resolve()
    metadata: dict[str, Field] = {}
    if (folder / _METADATA).exists():
        metadata = read_yaml(folder / _METADATA).mapping()
    codes: dict[str, Field] = {}  # The language tag of each program, by its file's name.
    if "codes" in metadata:
        codes = metadata["codes"].mapping()
    files = sorted(path for path in root.iterdir() if path.is_file())

    def programs(role: str) -> list[ProgramPart]:
        paths = (path for path in files if _has_role(path, role) and language_of(path))
        return [_program(path, codes.get(path.name)) for path in paths]

    references = programs("correct")
    if not references:
        names = ", ".join(path.name for path in files if _has_role(path, "correct"))
        raise UsageError(
            f"{folder}: no reference is in a language that ojstress runs ({names}); "
            "add one of your own, named correct_mine.cpp or the like"
        )
    if _is_true(metadata.get("isSpecialJudge")) and not programs("checker"):
        raise metadata["isSpecialJudge"].error(
            "the problem has several right answers, and the folder has no checker to judge them; "
            "add one, named checker.cpp or the like"
        )

    corpus = [_fixed_case(path) for path in sorted(files, key=natural_order) if _is_input(path)]
    corpus.sort(key=lambda case: not case.sample)
    for part in programs("singlegen"):
        corpus.append(FixedCase(part.name, part, _existing(root / f"{part.name}.out")))
    if _is_true(metadata.get("outputOnly")):
        corpus.append(FixedCase("no input", Path("/dev/null")))

    if "title" in metadata:
        title = metadata["title"].text()
    else:
        title = "testcase.ac"
    return Problem(
        name=f"{root.parent.name}/{root.name} ({title})",
        identity=f"folder:{root}",
        root=root,
        limits=_limits(metadata),
        judge=_judge(root),
        comparison=Comparison(SPACED),
        references=tuple(references),
        oracle=references[0] if len(references) > 1 else None,
        generators=tuple(map(program_generator, programs("generator"))),
        validators=tuple(programs("validator")[:1]),
        checker=next(iter(programs("checker")), None),
        include=tuple(above / _TESTLIB for above in root.parents if (above / _TESTLIB).is_dir()),
        corpus=tuple(corpus),
        known_wrong=tuple(KnownWrong(part, ANY_FAILURE) for part in programs("rejected")),
    )


def _judge(root: Path) -> str:
    """Returns "baekjoon" for a folder under boj/, or for a copy that has a Baekjoon number."""
    is_copy = "testcase" not in root.parts and root.name.isdigit() and len(root.name) >= 4
    if root.parent.name == "boj" or is_copy:
        return "baekjoon"
    return NO_JUDGE


def _is_true(field: Field | None) -> bool:
    return field is not None and field.text().lower() == "true"


def _has_role(path: Path, role: str) -> bool:
    """Whether the file is named for `role`, as correct.cpp and correct_fast.py are."""
    return path.stem.partition("_")[0] == role and path.suffix != ".out"


def _program(path: Path, tag: Field | None) -> ProgramPart:
    """Returns the program at `path`, in the language or standard that its tag names."""
    name = tag.text() if tag else ""
    if name in _STANDARDS:
        return ProgramPart(path, flags=(f"-std={_STANDARDS[name]}",))
    if name == "pypy3":
        return ProgramPart(path, "pypy")
    return ProgramPart(path)


def _is_input(path: Path) -> bool:
    named_so = path.name.startswith("testcase") or ".in" in path.name
    return named_so and ".out" not in path.name and not language_of(path)


def _fixed_case(path: Path) -> FixedCase:
    answer = path.with_name(path.name.replace(".in", ".out", 1))
    stored = None
    if answer != path:
        stored = _existing(answer)
    return FixedCase(path.name, path, stored, sample=path.name.startswith("sample"))


def _existing(path: Path) -> Path | None:
    if path.is_file():
        return path
    return None


def _limits(metadata: dict[str, Field]) -> Limits:
    seconds = megabytes = None
    stated = {key: field for key, field in metadata.items() if not _is_zero(field)}
    if field := stated.get("timeLimitMs"):
        seconds = field.number("milliseconds", MOST_SECONDS * 1000) / 1000
    if field := stated.get("memoryLimitMb"):
        megabytes = field.number("megabytes", MOST_MEMORY_MB)
    return replace(DEFAULT_LIMITS.stated(seconds, megabytes), output_bytes=_OUTPUT_LIMIT_BYTES)


def _is_zero(field: Field) -> bool:
    """Whether the value is 0, which some folders have for a limit that is not known."""
    return bool(field.node.value == "0")
