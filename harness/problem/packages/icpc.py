"""An ICPC (Kattis, DOMjudge) package, in the legacy format or 2025-09 and its drafts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.problem.case_folder import skip_warnings
from harness.problem.comparison import Comparison, icpc_comparison
from harness.problem.model import FixedCase, Problem, ProgramPart
from harness.problem.packages.icpc_data import Data, DataCase
from harness.problem.packages.icpc_programs import CHECKTESTDATA, Programs, entries
from harness.problem.packages.icpc_settings import Settings
from harness.problem.packages.icpc_submissions import JUDGE, Submissions
from harness.problem.packages.solutions import is_installed, with_solutions

_VALIDATOR_FOLDERS = ("input_validators", "input_format_validators")
_NOT_HONOURED = {
    "graders": "marks come from the cases passed",
    "static_validator": "it is not run",
    "input_validator": "it is not run; the format calls that folder input_validators",
}
_NOT_VERIFIED = (
    *("answer_validators", "data/invalid_input", "data/invalid_inputs", "data/invalid_answer"),
    *("data/invalid_output", "data/valid_output", "generators"),
)


def load_icpc(root: Path) -> Problem:
    return _Package(root).problem()


class _Package:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._settings = settings = Settings(root)
        self._programs = Programs(settings.is_legacy, settings.constants)
        self._data = Data(root, settings.constants)
        self._warnings = [
            f"{name}/ is not honoured: {effect}"
            for name, effect in _NOT_HONOURED.items()
            if entries(root / name)
        ]

    def problem(self) -> Problem:
        root, settings, cases = self._root, self._settings, self._data.cases
        submissions = Submissions(root, self._programs, [case.name for case in cases])
        validators = dict(self._validators())
        # New cases are held to the rules of the last group, which is the widest by custom.
        last = cases[-1] if cases else DataCase("", root, None, {})
        usual = Counter(map(self._checker_arguments, reversed(cases or [last]))).most_common()[0][0]
        checker = self._output_validator(usual)
        for case in () if checker else cases or [last]:
            self._check_default_arguments(case)
        groups = self._data.groups(settings.is_legacy) if "scoring" in settings.kinds else {}
        group_of = {case.name: group.name for group, own in groups.items() for case in own}
        corpus = tuple(
            replace(self._fixed(case, validators, usual), group=group_of.get(case.name))
            for case in cases
        )
        is_interactive = "interactive" in settings.kinds
        timed = tuple(filter(is_installed, submissions.timed))
        problem = Problem(
            name=settings.name,
            identity=f"folder:{root}",
            root=root,
            is_package=True,
            judge=JUDGE,
            limits=settings.limits,
            time_limit_rule=settings.time_limit_rule(timed),
            comparison=Comparison() if checker else icpc_comparison(usual),
            validators=_with_arguments(validators, last),
            checker=None if is_interactive else checker,
            interactor=checker if is_interactive else None,
            include=tuple(self._include_folders()),
            corpus=corpus,
            groups=tuple(groups),
            warnings=(*settings.warnings(), *self._warnings, *self._data_warnings(corpus)),
            unchecked=(
                *dict.fromkeys(submissions.unchecked),
                *settings.unchecked(),
                *(f"{name}/" for name in _NOT_VERIFIED if entries(root / name)),
            ),
        )
        return with_solutions(problem, submissions.solutions, submissions.models)

    def _include_folders(self) -> list[Path]:
        """Headers and modules are found there. A driver would have to replace the solution."""
        folders = [folder for folder in entries(self._root / "include") if folder.is_dir()]
        files = (file for folder in folders for file in entries(folder))
        for file in files:
            is_module = file.suffix == ".py" and file.stem not in ("main", "__main__")
            if not (is_module or file.suffix in (".h", ".hpp")):
                name = file.relative_to(self._root)
                self._warnings.append(f"{name} is not added to solutions; one that needs it fails")
        return sorted(folders, key=lambda folder: folder.name == "default")

    def _validators(self) -> Iterator[tuple[str, ProgramPart]]:
        for path in (path for name in _VALIDATOR_FOLDERS for path in entries(self._root / name)):
            part = self._programs.at(path)
            if part and (part.path.suffix == CHECKTESTDATA or is_installed(part)):
                yield path.name, part
            elif path.suffix not in (".h", ".hpp", ".md"):
                name = path.relative_to(self._root)
                self._warnings.append(f"{name} is not run: ojstress has no tool for its language")

    def _output_validator(self, arguments: tuple[str, ...]) -> ProgramPart | None:
        folder = self._root / "output_validator"
        paths = [folder] if entries(folder) else entries(self._root / "output_validators")
        if len(entries(folder)) == 1 and entries(folder)[0].is_dir():
            paths = entries(folder)
        needed = self._settings.kinds & {"custom", "interactive"}
        if not needed and (self._settings.is_legacy or not paths):
            if paths:
                self._warnings.append("the output validator is not run: validation is not custom")
            return None
        parts = [part for path in paths if (part := self._programs.at(path))]
        if not parts:
            raise UsageError(
                f"{self._root}: needs an output validator, and has none in a language that "
                "ojstress runs; put one into output_validator/"
            )
        if len(parts) > 1:
            self._warnings.append(f"of the output validators, only {parts[0].name} is run")
        return replace(parts[0], arguments=arguments)

    def _checker_arguments(self, case: DataCase) -> tuple[str, ...]:
        shared = self._settings.checker_flags
        return (*(shared.words() if shared else ()), *case.arguments("output_validator_args"))

    def _check_default_arguments(self, case: DataCase) -> None:
        try:
            icpc_comparison(self._checker_arguments(case))
        except ValueError as error:
            field = case.settings.get("output_validator_args") or self._settings.checker_flags
            raise (field.error(str(error)) if field else error) from None

    def _fixed(
        self, case: DataCase, validators: Mapping[str, ProgramPart], usual: tuple[str, ...]
    ) -> FixedCase:
        arguments = self._checker_arguments(case)
        return FixedCase(
            case.name,
            case.input,
            case.answer,
            sample=case.name.startswith("sample/"),
            official=True,
            validators=_with_arguments(validators, case),
            checker_arguments=None if arguments == usual else arguments,
        )

    def _data_warnings(self, corpus: tuple[FixedCase, ...]) -> Iterator[str]:
        yield from self._data.warnings
        yield from skip_warnings(self._data.skipped)
        if all(case.sample for case in corpus):
            yield "data/secret has no cases; if a tool generates them, run it first"
        if "interactive" in self._settings.kinds:
            if any(case.checker_arguments is not None for case in corpus):
                yield "the interactor gets the same arguments for each case, though some differ"
        elif lacking := [case.name for case in corpus if case.answer is None]:
            more = f" and {len(lacking) - 1} more" if lacking[1:] else ""
            yield f"an accepted solution answers {lacking[0]}{more}, for want of a .ans file"


def _with_arguments(
    validators: Mapping[str, ProgramPart], case: DataCase
) -> tuple[ProgramPart, ...]:
    return tuple(
        part
        if part.path.suffix == CHECKTESTDATA
        else replace(part, arguments=case.arguments("input_validator_args", name))
        for name, part in validators.items()
    )
