"""Reads an ICPC (Kattis, DOMjudge) package, in the legacy format or 2025-09 and its drafts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.problem.case_folder import skip_warnings
from harness.problem.comparison import Comparison, icpc_comparison
from harness.problem.model import FixedCase, Problem, ProgramPart
from harness.problem.packages.icpc_data import OTHER_FOLDERS, Data, DataCase
from harness.problem.packages.icpc_programs import (
    CHECKTESTDATA,
    IGNORED_NAME,
    Programs,
    entries,
    misnamed,
)
from harness.problem.packages.icpc_scoring import scoring_of
from harness.problem.packages.icpc_settings import Settings
from harness.problem.packages.icpc_submissions import JUDGE, Submissions
from harness.problem.packages.solutions import is_installed, with_solutions
from harness.text import suggestion

_VALIDATOR_FOLDERS = ("input_validators", "input_format_validators")
_NOT_HONOURED = {
    "graders": "no grader but the default one is run",
    "static_validator": "it is not run",
    "static_validators": "it is not run",
    "input_validator": "it is not run; the format calls that folder input_validators",
}
"""Folders that get a warning if they hold anything, each with the consequence."""
_NOT_VERIFIED = ("answer_validators", *(f"data/{name}" for name in OTHER_FOLDERS), "generators")
"""Folders that `verify` lists as unchecked."""
_PROGRAM_FOLDERS = ("submissions", *_VALIDATOR_FOLDERS, "output_validator", "output_validators")


def load_icpc(root: Path) -> Problem:
    return _Package(root).problem()


class _Package:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._settings = settings = Settings(root)
        self._programs = Programs(settings.is_legacy, settings.constants)
        self._data = Data(root, settings)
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
        if cases:
            last = cases[-1]
        else:
            last = DataCase("", root, None, {})

        # The commonest arguments become the problem's own. In a tie, those of the later case win.
        arguments = Counter(map(self._checker_arguments, reversed(cases or [last])))
        usual = arguments.most_common()[0][0]
        checker = self._output_validator(usual)
        if not checker:
            for case in cases or [last]:
                self._check_default_arguments(case)
        self._check_validator_names("input_validator_args", _VALIDATOR_FOLDERS)

        scoring = scoring_of(self._data, settings)
        corpus = tuple(
            replace(
                self._fixed_case(case, validators, usual), group=scoring.group_of.get(case.name)
            )
            for case in cases
        )
        is_interactive = "interactive" in settings.kinds
        if settings.minimises or (is_interactive and not scoring.is_bounded):
            _leave_out_partial(submissions)
        timed = {part: names for part, names in submissions.timed.items() if is_installed(part)}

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
            groups=tuple(scoring.groups.values()),
            warnings=(
                *settings.warnings(),
                *self._warnings,
                *scoring.warnings,
                *self._data_warnings(corpus),
            ),
            unchecked=(
                *dict.fromkeys(submissions.unchecked),
                *settings.unchecked(),
                *(f"{name}/" for name in _NOT_VERIFIED if entries(root / name)),
            ),
        )
        return with_solutions(problem, submissions.solutions, submissions.models)

    def _include_folders(self) -> list[Path]:
        """Returns the folders under include/, in which solutions find headers and modules.

        Any other file gets a warning: a driver would have to replace the solution.
        """
        folders = [folder for folder in entries(self._root / "include") if folder.is_dir()]
        files = (file for folder in folders for file in entries(folder))
        for file in files:
            is_module = file.suffix == ".py" and file.stem not in ("main", "__main__")
            if not (is_module or file.suffix in (".h", ".hpp")):
                name = file.relative_to(self._root)
                self._warnings.append(f"{name} is not added to solutions; one that needs it fails")
        folders.sort(key=lambda folder: folder.name == "default")
        return [self._programs.as_a_judge_sees(folder) for folder in folders]

    def _check_validator_names(self, key: str, folders: Sequence[str]) -> None:
        """Raises UsageError if `key` gives arguments to a validator that is not there.

        A rule would otherwise go unchecked.
        """
        paths = [path for folder in folders for path in entries(self._root / folder)]
        known = {name for path in paths for name in (path.name, path.stem)}
        for case in self._data.cases:
            for name, field in case.named_arguments(key).items():
                if name and name not in known:
                    if paths:
                        fix = suggestion(name, [path.stem for path in paths])
                    else:
                        fix = "add it"
                    raise field.error(f"there is no validator called {name!r}; {fix}")

    def _validators(self) -> Iterator[tuple[str, ProgramPart]]:
        """Yields (name, part) for each input validator that can be run, and warns of the rest."""
        for path in (path for name in _VALIDATOR_FOLDERS for path in entries(self._root / name)):
            part = self._programs.at(path)
            if part and (part.path.suffix == CHECKTESTDATA or is_installed(part)):
                yield path.name, part
            elif path.suffix not in (".h", ".hpp", ".md"):
                name = path.relative_to(self._root)
                self._warnings.append(f"{name} is not run: ojstress has no tool for its language")

    def _output_validator(self, arguments: tuple[str, ...]) -> ProgramPart | None:
        """Returns the package's checker or interactor, or None if the default checker applies."""
        folder = self._root / "output_validator"
        if entries(folder):
            paths = [folder]
        else:
            paths = entries(self._root / "output_validators")
        if len(entries(folder)) == 1 and entries(folder)[0].is_dir():
            paths = entries(folder)

        needed = self._settings.kinds & {"custom", "interactive"}
        if not needed and (self._settings.is_legacy or not paths):
            if paths:
                self._warnings.append("the output validator is not run: validation is not custom")
            return None

        parts = list(filter(None, map(self._programs.at, paths)))
        if not parts:
            raise UsageError(
                f"{self._root}: needs an output validator, and has none in a language that "
                "ojstress runs; put one into output_validator/"
            )
        if paths != [folder]:
            self._check_validator_names(
                "output_validator_args", ["output_validator", "output_validators"]
            )
        if len(parts) > 1:
            self._warnings.append(f"of the output validators, only {parts[0].name} is run")
        return replace(parts[0], arguments=arguments)

    def _checker_arguments(self, case: DataCase) -> tuple[str, ...]:
        shared = self._settings.checker_flags
        shared_words = shared.words() if shared else ()
        return (*shared_words, *case.arguments("output_validator_args"))

    def _check_default_arguments(self, case: DataCase) -> None:
        """Raises, with the place, if ICPC's default checker would refuse the case's arguments."""
        try:
            icpc_comparison(self._checker_arguments(case))
        except ValueError as error:
            field = case.settings.get("output_validator_args") or self._settings.checker_flags
            if field:
                raise field.error(str(error)) from None
            raise error from None

    def _fixed_case(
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
        ignored = (path for name in _PROGRAM_FOLDERS for path in misnamed(self._root / name))
        skipped = {path.relative_to(self._root): IGNORED_NAME for path in ignored}
        yield from skip_warnings(self._data.skipped | skipped)
        if all(case.sample for case in corpus):
            yield "data/secret has no cases; if a tool generates them, run it first"
        lacking = [case.name for case in corpus if case.answer is None]
        if lacking and "interactive" not in self._settings.kinds:
            named = lacking[0]
            if len(lacking) > 1:
                named += f" and {len(lacking) - 1} more"
            yield f"an accepted solution answers {named}, for want of a .ans file"


def _leave_out_partial(submissions: Submissions) -> None:
    """Moves the solutions that must earn less than full marks to the unchecked ones.

    Without a true score, a solution that passes every case cannot be held to fewer points.
    """
    for part, rules in list(submissions.solutions):
        if any(rule.or_fewer_points for rule in rules):
            submissions.solutions.remove((part, rules))
            submissions.unchecked.append(f"{part.name}: whether it earns less than full marks")


def _with_arguments(
    validators: Mapping[str, ProgramPart], case: DataCase
) -> tuple[ProgramPart, ...]:
    """Returns the validators with the case's arguments. A Checktestdata script takes none."""
    parts = []
    for name, part in validators.items():
        if part.path.suffix != CHECKTESTDATA:
            part = replace(part, arguments=case.arguments("input_validator_args", Path(name)))
        parts.append(part)
    return tuple(parts)
