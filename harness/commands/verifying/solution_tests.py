"""Tests a problem folder's own solutions one at a time, for the pytest plugin."""

from dataclasses import replace
from pathlib import Path

from harness.commands.preparing.sanity_checks import try_parts
from harness.commands.preparing.select_problem import load_problem
from harness.commands.stressing.run_submissions import run_submissions
from harness.commands.stressing.sandbox import sandbox_for
from harness.commands.stressing.submissions import own_solutions
from harness.commands.verifying.time_limit import with_time_limit
from harness.errors import UsageError
from harness.execution.build import BuildOptions
from harness.execution.languages import DEFAULT_JUDGE
from harness.judging.cases.stream import Stream, selected
from harness.judging.evaluation.submission import RunOptions, Submission
from harness.judging.jury.jury import open_jury
from harness.problem.model import ProgramPart
from harness.results.stress import ProblemName, Report, Result, Role
from harness.settings.budget import SearchBudget, Warn
from harness.settings.options import ProblemOptions


class OwnSolutions:
    """The programs in a problem folder: references, contenders and known-wrong ones."""

    def __init__(self, folder: Path, warn: Warn) -> None:
        self._warn = warn
        self._problem = problem = load_problem(ProblemOptions(folder), warn)
        build = BuildOptions(judge=problem.judge or DEFAULT_JUDGE)
        references = [
            Submission(
                part.path,
                problem.name_of(part),
                Role.CONTENDER,
                language=part.language,
                options=replace(build, flags=part.flags),
            )
            for part in problem.references
            if isinstance(part, ProgramPart)
        ]
        programs = (*references, *own_solutions(problem, build))
        self._programs = {program.name: program for program in programs}
        self.paths = {program.name: program.path for program in programs}

    def test(self, name: str, cases: int | None, seed: int, jobs: int) -> Report:
        """Stress-tests the program called `name`. A known-wrong program is expected to fail."""
        problem = with_time_limit(self._problem, jobs, lambda *_: None, self._warn)
        if cases == 0:
            stream = Stream(problem.corpus, (), seed)
        else:
            stream = Stream(problem.corpus, selected(problem.generators), seed)
        if not (stream.corpus or stream.generators):
            raise UsageError(f"{problem.name} has no cases to run; add some, or generate some")

        results: list[Result] = []
        with open_jury(problem, jobs=jobs) as jury:
            for warning in try_parts(jury, stream):
                self._warn(warning)
            sandbox, _ = sandbox_for(jury.built, "auto", (), strangers=False)
            options = RunOptions(stream, SearchBudget(cases), sandbox)
            run_submissions([self._programs[name]], options, jury, jobs, lambda *_: None, results)
        return Report(
            "stress",
            ProblemName(problem.name, problem.root),
            seed,
            tuple(results),
            flags=(("--problem", str(problem.root)),),
        )
