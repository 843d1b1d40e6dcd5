"""One submission's way from its file to its result."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from harness.bench import Bench
from harness.effort import Progress
from harness.errors import CheckerFault, OjstressError, UsageError, as_our_error
from harness.evidence.remembered import Memory
from harness.execution.build import build
from harness.execution.languages import EXECUTABLE, language_named
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Refused
from harness.execution.source import read_source
from harness.execution.workshop import BuildFailed, Workshop
from harness.folders import scratch_folder
from harness.jury.jury import Jury
from harness.jury.spool import Spool
from harness.jury.stream import Stream
from harness.results import Result, Role
from harness.search.search import WentCold
from harness.symptoms import compiler_excerpt
from harness.trials.entrant import Entrant, Terms
from harness.trials.hunt import Hunt
from harness.verdict import Verdict
from harness.workers import Alone, Crew, Pool


def prepare(entrant: Entrant, terms: Terms, jury: Jury, workshop: Workshop) -> Runnable:
    language = language_named(entrant.language) if entrant.language else None
    source = read_source(entrant.path, language, jury.problem.include)
    program = build(source, entrant.options, workshop)
    warm = terms.warm and not terms.judging
    return Runnable.prepare(program, program.allowed(jury.problem.limits), warm)


class Trial:
    def __init__(self, entrant: Entrant, terms: Terms, jury: Jury, spool: Spool | None) -> None:
        self._entrant = entrant
        self._terms = terms
        self._jury = jury
        self._spool = spool
        self._blank = entrant.blank_result
        self._hunt: Hunt | None = None

    @property
    def result(self) -> Result:
        """What has been proven so far, also while the trial is under way."""
        return self._hunt.result if self._hunt else self._blank

    def run(self, workers: int, progress: Progress) -> Result:
        """With no workers, all is done in this process. A broken submission raises nothing."""
        began = time.monotonic()
        try:
            with scratch_folder(self._jury.panel.scratch) as scratch:
                self._run(Workshop(scratch, self._terms.sandbox), workers, progress)
            result = self.result
        except BuildFailed as failure:
            said, seconds = tuple(compiler_excerpt(str(failure))), failure.seconds
            result = replace(self._blank, verdict=Verdict.CE, compiler_said=said)
            result = replace(result, language=self._entrant.language_title, build_seconds=seconds)
        except Refused as reason:
            fix = "; check its #! line or format" * (self._entrant.language_title == EXECUTABLE)
            result = self._unjudged(UsageError(f"cannot be started: {reason}{fix}"))
        except (UsageError, OSError) as error:
            result = self.result if self.result.failed else self._unjudged(as_our_error(error))
        except CheckerFault as fault:
            if workers:
                raise
            result = self._unjudged(fault)  # It may be this one's output that the checker dies of.
        return replace(result, seconds=time.monotonic() - began)

    def _unjudged(self, error: OjstressError) -> Result:
        reason = str(error).removeprefix(f"{self._entrant.path}: ").partition("\n")[0]
        return replace(self._blank, error=reason, error_kind=type(error))

    def _run(self, workshop: Workshop, workers: int, progress: Progress) -> None:
        entrant, terms = self._entrant, self._terms
        runnable = prepare(entrant, terms, self._jury, workshop)
        remembers = entrant.role is not Role.KNOWN_WRONG and not terms.judging
        memory = Memory(self._jury.problem, entrant.path) if remembers else None
        if memory and not terms.fresh:
            stream = replace(terms.stream, remembered=memory.recall(self._jury))
            terms = replace(terms, stream=stream)
        result = self._blank
        began = time.monotonic()
        while True:
            with self._crew(runnable, terms.stream, workers) as crew:
                self._hunt = Hunt(crew, self._jury.problem, runnable, terms, memory, result)
                try:
                    return self._hunt.run(progress)
                except WentCold as reason:
                    runnable = replace(runnable, plan=None, why_cold=str(reason))
                    result = self._hunt.result
                    terms = replace(terms, budget=terms.budget.less(time.monotonic() - began))

    @contextmanager
    def _crew(self, runnable: Runnable, stream: Stream, workers: int) -> Iterator[Crew[Bench]]:
        @contextmanager
        def own_bench() -> Iterator[Bench]:
            with closing(Jury(self._jury.panel)) as jury, closing(Runner(runnable)) as runner:
                yield Bench(jury, runner, stream)

        if workers:
            self._jury.close()
            with closing(Pool(workers, own_bench)) as pool:
                yield pool
        else:
            with closing(Runner(runnable)) as runner:
                yield Alone(Bench(self._jury, runner, stream, self._spool))
