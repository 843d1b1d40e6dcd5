"""Building and running a problem's own programs. A failure in one is the problem's fault."""

import os
import signal
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from harness.errors import PartTooSlow, ProblemFault, UsageError
from harness.execution.blame import check_blame
from harness.execution.build import BuildOptions, Program, build
from harness.execution.builder import Builder, BuildFailed
from harness.execution.generator_host import reseeded, with_seeded_randomness
from harness.execution.languages import DEFAULT_JUDGE, EXECUTABLE, language_named
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job, Refused
from harness.execution.source import read_source
from harness.judging.hints.file_io import file_hints
from harness.judging.hints.missing_return import missing_return
from harness.judging.parts import ctd
from harness.judging.parts.refusals import ILLEGAL_EXIT, refusal
from harness.problem.model import Problem, ProgramPart
from harness.results.error_output import compiler_excerpt, error_excerpt
from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import MB
from harness.system.folders import scratch_folder
from harness.system.inherited import limits_in_force

ANY_ENDING = range(-signal.NSIG, 256)
"""Every exit code and signal, for a caller of `run_part` that interprets them itself."""
_ENDED = (Verdict.AC, Verdict.RE)
"""The verdicts of a run that ended within its limits."""


class PartRunners:
    """One process's runners for a problem's programs. It may be used again after `close`."""

    def __init__(self, runnables: Mapping[ProgramPart, Runnable], scratch: Path) -> None:
        # Parts that share a Runnable share its Runner, and so one warm server.
        runner_by_id = {id(runnable): Runner(runnable) for runnable in runnables.values()}
        self._runners = {part: runner_by_id[id(runnable)] for part, runnable in runnables.items()}
        self._scratch = scratch
        self._folder: Path | None = None
        self._resources = ExitStack()

    def __getitem__(self, part: ProgramPart) -> Runner:
        return self._runners[part]

    @property
    def folder(self) -> Path:
        """A scratch folder for the files that parts are run on."""
        if self._folder is None:
            self._folder = self._resources.enter_context(scratch_folder(self._scratch))
        return self._folder

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()
        self._resources.close()
        self._folder = None


def build_part(part: ProgramPart, problem: Problem, builder: Builder, seeded: bool) -> Program:
    """Builds one of the problem's programs. Raises ProblemFault if it does not compile.

    A `seeded` program is a generator, and must print the same whenever it gets the same seed.
    """
    if part.path.suffix == ctd.EXTENSION:
        source = ctd.translated(part.path)
    else:
        language = language_named(part.language) if part.language else None
        source = read_source(part.path, language, problem.include, own=True)

    # A fixed hash seed makes a generator that loops over a set replayable.
    environment = (("HOME", os.path.expanduser("~")), ("PYTHONHASHSEED", "0"))
    try:
        judge = problem.judge or DEFAULT_JUDGE
        options = BuildOptions(part.flags, environment=environment, judge=judge)
        if part in (*problem.references, problem.oracle):
            options = replace(options, files=problem.solution_files)
        elif source.language.name == EXECUTABLE and source.content.startswith(b"#!"):
            options = replace(options, script_home=part.path.absolute().parent)

        if part.seed_on_stdin:
            return build(reseeded(source) or source, options, builder)
        program = build(source, options, builder)
        if seeded:
            seeded_source = with_seeded_randomness(source)
            if seeded_source:
                program = build(seeded_source, program.options, builder)
    except BuildFailed as failure:
        errors = "\n".join(compiler_excerpt(str(failure)))
        raise ProblemFault(f"{part.path} does not compile:\n{errors}") from None
    return program


def run_part(
    runner: Runner,
    role: str,
    jobs: Sequence[Job],
    cold: bool = False,
    exits: Collection[int] = (0,),
    plain_exits: Collection[int] = (0,),
    clean_up: Callable[[Job], None] = lambda job: None,
) -> Iterator[Run]:
    """Yields a run for each job. Raises ProblemFault if one does not end with one of `exits`.

    A warm run that ends with none of `plain_exits` is repeated cold, after `clean_up` has removed
    what it wrote, since the warm server and not the part may be at fault. `role` names the part in
    errors.
    """
    try:
        runs: Iterator[Run]
        if cold:
            runs = map(runner.cold, jobs)
        else:
            runs = runner.quick(jobs)
        for job, run in zip(jobs, runs, strict=True):
            verdict = verdict_of(run, runner.limits)
            needs_cold_run = verdict is Verdict.MLE or (
                verdict in _ENDED and run.status not in plain_exits
            )
            if needs_cold_run and runner.is_warm and not cold:
                clean_up(job)
                run = runner.cold(job)
                verdict = verdict_of(run, runner.limits)
                if verdict in _ENDED and run.status in plain_exits:
                    runner.fall_back("it fails warm, but not cold")
            if not (verdict in _ENDED and run.status in exits):
                check_blame(runner.program, runner.limits, run, first_case=False)
                raise _fault(runner, role, job, run, verdict)
            yield run
    except Refused as reason:
        path = runner.program.source.path
        if limit := limits_in_force():
            raise UsageError(f"the {role} {path} cannot be started under {limit}") from None
        raise ProblemFault(f"the {role} {path} cannot be started: {reason}") from None


def _fault(runner: Runner, role: str, job: Job, run: Run, verdict: Verdict) -> ProblemFault:
    """Returns the error for a part's failed run, with any hints on the cause."""
    on_seed = ""
    if role == "generator" and job.arguments:
        on_seed = f" on seed {' '.join(job.arguments)}"
    who = f"the {role} {runner.program.source.path.name}"
    input = job.input or None

    if verdict is Verdict.TLE:
        message = f"{who} did not finish within {runner.limits.cpu_seconds:g} s{on_seed}"
        if hint := missing_return(runner.program, job, run, runner.limits.with_time(1)):
            message += f"; {hint}"
        elif role == "reference":
            message += "; make smaller cases, or raise --ref-time-limit"
        return PartTooSlow(message, input)
    if verdict is Verdict.OLE:
        megabytes = runner.limits.output_bytes // MB
        return ProblemFault(f"{who} printed more than the limit of {megabytes} MB{on_seed}", input)

    if verdict is Verdict.RE:
        how = f"crashed ({run.ending})"
    else:
        how = "ran out of memory"
    stderr = runner.program.with_user_file_names(run.stderr.decode(errors="replace"))
    details = error_excerpt(stderr)
    if role in ("reference", "completer") and run.status == ILLEGAL_EXIT:
        return refusal(who, input, details)

    causes = []
    if hint := missing_return(runner.program, job, run, runner.limits):
        causes.append(hint)
    if role == "reference":
        causes += file_hints(runner.program, job.input, stderr, runner.limits)
    details += causes
    if role == "validator":
        details.append("to refuse an input, a validator must exit with a code such as 1")
    fault = ProblemFault("\n".join([f"{who} {how}{on_seed}", *details]), input)
    fault.has_known_cause = bool(causes)
    return fault
