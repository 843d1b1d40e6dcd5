"""Running a problem's own trusted programs. Whatever goes wrong in one is the problem's fault."""

import os
from collections.abc import Iterator, Sequence

from harness.errors import PartTooSlow, ProblemFault
from harness.execution.build import BuildOptions, build
from harness.execution.hosting import steadied
from harness.execution.languages import language_named
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job, Refused
from harness.execution.source import read_source
from harness.execution.workshop import BuildFailed, Workshop
from harness.limits import Limits
from harness.problem.model import Problem, ProgramPart
from harness.symptoms import compiler_excerpt, error_excerpt
from harness.verdict import Run, Verdict, verdict_of


def prepare_part(
    part: ProgramPart,
    problem: Problem,
    workshop: Workshop,
    limits: Limits,
    warm: bool,
    argument_count: int = 0,
) -> Runnable:
    language = language_named(part.language) if part.language else None
    source = read_source(part.path, language, search=(part.path.parent, *problem.include))
    # A fixed hash seed makes a generator that loops over a set replayable.
    environment = (("HOME", os.path.expanduser("~")), ("PYTHONHASHSEED", "0"))
    try:
        program = build(source, BuildOptions(part.flags, environment=environment), workshop)
        is_generator = any(generator.part == part for generator in problem.generators)
        if is_generator and argument_count and (steady := steadied(source)):
            program = build(steady, program.options, workshop)
    except BuildFailed as failure:
        said = "\n".join(compiler_excerpt(str(failure)))
        raise ProblemFault(f"{part.path} does not compile:\n{said}") from None
    return Runnable.prepare(program, limits, warm, argument_count)


def run_part(
    runner: Runner, role: str, jobs: Sequence[Job], cold: bool = False, exits: Sequence[int] = (0,)
) -> Iterator[Run]:
    """A run for each job, which ended with one of `exits`. Any exit but 0 was seen cold."""
    try:
        runs = map(runner.cold, jobs) if cold else runner.quick(jobs)
        for job, run in zip(jobs, runs, strict=True):
            verdict = verdict_of(run, runner.limits)
            if verdict in (Verdict.RE, Verdict.MLE) and runner.is_warm and not cold:
                run = runner.cold(job)
                if (verdict := verdict_of(run, runner.limits)) is Verdict.AC:
                    runner.go_cold("it fails warm, but not cold")
            if verdict is not Verdict.AC and not (verdict is Verdict.RE and run.status in exits):
                raise _fault(runner, role, job, run, verdict)
            yield run
    except Refused as reason:
        path = runner.program.source.path
        raise ProblemFault(f"the {role} {path} cannot be started: {reason}") from None


def _fault(runner: Runner, role: str, job: Job, run: Run, verdict: Verdict) -> ProblemFault:
    seed = f" on seed {job.arguments[0]}" if role == "generator" and job.arguments else ""
    who = f"the {role} {runner.program.source.path.name}"
    input = job.input or None
    if verdict is Verdict.TLE:
        fix = "; make smaller cases, or raise --ref-time-limit" if role == "reference" else ""
        seconds = runner.limits.cpu_seconds
        return PartTooSlow(f"{who} did not finish within {seconds:g} s{seed}{fix}", input)
    if verdict is Verdict.OLE:
        megabytes = runner.limits.output_bytes >> 20
        return ProblemFault(f"{who} printed more than the limit of {megabytes} MB{seed}", input)
    how = f"crashed ({run.ending})" if verdict is Verdict.RE else "ran out of memory"
    said = error_excerpt(runner.program.in_users_words(run.stderr.decode(errors="replace")))
    return ProblemFault("\n".join([f"{who} {how}{seed}", *said]), input)
