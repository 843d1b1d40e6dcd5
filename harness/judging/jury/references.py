"""The one place where a problem's references are asked for answers."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat

from harness.errors import PartTooSlow, ProblemFault, Refusal, UsageError
from harness.judging.cases.case import Case, Extent
from harness.judging.hints.broken_promises import AdvisedSolver, with_advice
from harness.judging.hints.witnesses import with_witness_advice
from harness.judging.jury.built_problem import reference_seconds
from harness.judging.jury.pace import Pace, TooLarge
from harness.judging.jury.paced_reference import PacedSolver, Question, Reply
from harness.judging.parts import roles
from harness.judging.parts.programs import PartRunners
from harness.judging.parts.refusals import Legality, refusing_references
from harness.judging.parts.solvers import Answer
from harness.problem.model import Part, Problem, ProgramPart

SMALL_CASE_SECONDS = 0.1
"""What a reference gets for one of a spec's small cases, of which thousands are to be run."""

Paces = tuple[Pace, ...]
"""One for each of `References.paced`."""

Check = Callable[[bytes, bytes, bytes, bool], str | None]
"""Given an input, an output, the answer and whether to run cold: why the output is wrong."""


def patience_seconds(problem: Problem) -> float:
    """How long a reference may take on a large case, before that runs without an answer."""
    return problem.reference_seconds or max(3, 1.5 * problem.limits.cpu_seconds)


def bulk_solvers(problem: Problem) -> Sequence[Part]:
    """Those that answer the cases of a search. All the references confirm a failure."""
    if problem.oracle:
        return [problem.oracle]
    return [*dict.fromkeys(problem.references)]


class References:
    """A problem's references and its oracle, in one process.

    An input gets its answer, or None if they are too slow for it. If they dispute the answer, or
    one crashes where it should not, ProblemFault is raised with the evidence. If one says that the
    input is not legal, `answers_within` gives its Refusal, and the other methods raise it.
    """

    def __init__(self, problem: Problem, runners: PartRunners, check: Check) -> None:
        self._problem = problem
        self._check = check
        self._solvers: dict[Part, roles.Solve] = {
            part: AdvisedSolver(roles.solver_of(part, problem, runners), problem)
            for part in filter(None, (*problem.references, problem.oracle))
        }
        counts = problem.spec.size_names if problem.spec else None
        stand_in = self._solvers[problem.references[1]] if problem.sets_cases_aside else None
        self.paced = [
            PacedSolver(self._solvers[part], counts, stand_in) for part in bulk_solvers(problem)
        ]
        self._all_paced = [PacedSolver(solve, counts) for solve in self._solvers.values()]
        self._refusing = refusing_references(problem)

    @contextmanager
    def until(self, deadline: float) -> Iterator[None]:
        """Within it, `answers_within` raises OutOfTime at the monotonic `deadline`."""
        before = [solver.deadline for solver in self.paced]
        for solver in self.paced:
            solver.deadline = deadline
        try:
            yield
        finally:
            for solver, earlier in zip(self.paced, before, strict=True):
                solver.deadline = earlier

    @contextmanager
    def at_pace(self, paces: Paces) -> Iterator[None]:
        """Within it `paces` alone decide which cases are spared, whatever this process has seen."""
        own = [solver.pace for solver in self.paced]
        for solver, pace in zip(self.paced, paces, strict=True):
            solver.pace, solver.lessons = pace, Pace()
        try:
            yield
        finally:
            for solver, pace in zip(self.paced, own, strict=True):
                solver.pace, solver.lessons = pace, None

    @property
    def lessons(self) -> Paces:
        """What has been learnt within `at_pace`."""
        return tuple(solver.lessons or Pace() for solver in self.paced)

    def answers(self, inputs: Sequence[bytes]) -> Sequence[bytes | None]:
        """The oracle's answers, or else those that the references agree on, however slow."""
        if self._problem.oracle:
            return self._solvers[self._problem.oracle](inputs, cold=False)
        if self._solvers:
            return self.agreed_answers(inputs)
        return [None] * len(inputs)

    def answers_within(
        self, inputs: Sequence[bytes], seconds: float, extents: Sequence[Extent | None] = ()
    ) -> Sequence[Reply]:
        """As `answers`, but None for an input that takes, or would take, each reference longer."""
        if not self.paced or (self._problem.oracle and self._problem.spec is None):
            return self._replies(inputs)
        questions = [*map(Question.of, inputs, extents or repeat(None))]
        columns = [solve(questions, seconds) for solve in self.paced]
        if len(columns) == 1:
            return columns[0]
        rows = zip(inputs, *columns, strict=True)
        return [self._common_reply(input, replies) for input, *replies in rows]

    def answer_within(
        self, input: bytes, seconds: float, extent: Extent | None = None
    ) -> bytes | None:
        """For one input that is taken to be legal. Raises Refusal if it is not."""
        (reply,) = self.answers_within([input], seconds, [extent])
        if isinstance(reply, Refusal):
            raise reply
        return reply

    def legality(self, input: bytes, seconds: float) -> Legality:
        """Asks only those that may refuse an input, so for most problems it costs nothing."""
        bulk = zip(bulk_solvers(self._problem), self.paced, strict=True)
        seen_refusing = [part for part, solver in bulk if solver.pace.has_refused]
        legality = Legality.LEGAL
        for part in dict.fromkeys([*self._refusing, *seen_refusing]):
            reply = next(self._solvers[part].within([input], seconds))
            if isinstance(reply, Refusal):
                return Legality.ILLEGAL
            if not isinstance(reply, Answer):
                legality = Legality.UNKNOWN
        return legality

    def common_answer(self, input: bytes, outputs: Sequence[bytes | None]) -> bytes | None:
        """The answer of those references that gave one. Cold runs settle a difference."""
        given = [output for output in outputs if output is not None]
        if self._differ(input, given):
            given = self.agreed_answers([input], cold=True)
        if not given:
            return None
        return given[0]

    def wait_for(self, input: bytes) -> None:
        """Learn how long references that have answered nothing yet need for a short input.

        Raises PartTooSlow if even their own time limit is not enough.
        """
        for solver in self.paced:
            if answer := solver.timed(input, reference_seconds(self._problem)):
                solver.learn(Pace(least_seconds=answer.seconds))
                return
        self.answers([input])

    def give_up(self, case: Case) -> None:
        """Ask for no more answers to cases as large as this one."""
        size = Question.of(case.input, case.extent).size
        for solver in self.paced:
            solver.learn(Pace(too_large=(TooLarge(size, math.inf),)))

    def agreed_answers(self, inputs: Sequence[bytes], cold: bool = False) -> list[bytes]:
        """The answers on which all the references, and the oracle, agree."""
        if not self._solvers:
            if self._problem.interactor:
                return [b""] * len(inputs)  # It needs no answer.
            raise UsageError(f"{self._problem.name} has no reference to give an answer; add one")
        if cold and len(inputs) == 1:
            solvers = self._able_solvers(inputs[0])
        else:
            solvers = self._solvers
        answers, *others = [solve(inputs, cold) for solve in solvers.values()]
        rows = zip(inputs, answers, *others, strict=True) if others else ()
        for row, (input, *outputs) in enumerate(rows):
            if not self._differ(input, outputs):
                continue
            if cold:
                raise self._disagreement(input, list(solvers), outputs)
            answers[row] = self.agreed_answers([input], cold=True)[0]
        return answers

    def answer_to_keep(self, input: bytes) -> bytes:
        """For a valid case of the corpus: as `agreed_answers`, among those that can answer it.

        A brute force that stands beside a fast reference times out on one large case, and is then
        spared the others.
        """
        if len(self._solvers) > 1:
            spec = self._problem.spec
            extent = spec.measure(input) if spec else None
            question, seconds = Question.of(input, extent), patience_seconds(self._problem)
            replies = [solve([question], seconds)[0] for solve in self._all_paced]
            reply = self._common_reply(input, replies)
            if isinstance(reply, Refusal):
                raise reply
            if reply is not None:
                return reply
        return self.agreed_answers([input])[0]

    def require_no_crash(self, input: bytes) -> None:
        """Raise if a crash, and not a lack of time, is why `answers_within` has no answer."""
        self._outputs_within(bulk_solvers(self._problem), input, patience_seconds(self._problem))

    def require_agreement(self, input: bytes, seconds: float) -> None:
        """Raise if, of the references that end within `seconds`, one crashes or two disagree."""
        by_part = self._outputs_within(self._solvers, input, seconds)
        outputs = [*by_part.values()]
        if self._differ(input, outputs):
            raise self._disagreement(input, [*by_part], outputs)

    def _replies(self, inputs: Sequence[bytes]) -> Sequence[Reply]:
        """As `answers`. A refusal ends a batch, so its inputs are then asked one by one."""
        try:
            return self.answers(inputs)
        except Refusal as refusal:
            if len(inputs) == 1:
                return [refusal]
        return [self._replies([input])[0] for input in inputs]

    def _common_reply(self, input: bytes, replies: Sequence[Reply]) -> Reply:
        """One reference's refusal outweighs the answers of the others."""
        outputs = []
        for reply in replies:
            if isinstance(reply, Refusal):
                return reply
            outputs.append(reply)
        return self.common_answer(input, outputs)

    def _differ(self, input: bytes, outputs: Sequence[bytes]) -> bool:
        return any(self._check(input, other, outputs[0], False) for other in outputs[1:])

    def _outputs_within(
        self, solvers: Iterable[Part], input: bytes, seconds: float
    ) -> dict[Part, bytes]:
        outputs = {}
        for part in solvers:
            reply = next(self._solvers[part].within([input], seconds))
            if isinstance(reply, Answer):
                outputs[part] = reply.output
            elif not isinstance(reply, PartTooSlow):
                # A crash is repeated cold, which raises it with the evidence.
                outputs[part] = self._solvers[part]([input], True)[0]
        return outputs

    def _able_solvers(self, input: bytes) -> dict[Part, roles.Solve]:
        """A spec's large case may be too much for a brute force that stands beside a fast one."""
        if self._problem.spec is None or len(self._solvers) < 2:
            return self._solvers
        seconds = patience_seconds(self._problem)
        able = {
            part: solve
            for part, solve in self._solvers.items()
            if isinstance(next(solve.within([input], seconds)), Answer)
        }
        return able or self._solvers

    def _disagreement(
        self, input: bytes, solvers: Sequence[Part], outputs: Sequence[bytes]
    ) -> ProblemFault:
        names = [part.name for part in solvers]
        if len(set(names)) < len(names):
            names = [str(p.path) if isinstance(p, ProgramPart) else p.name for p in solvers]
        support = [
            sum(self._accepts_each_other(input, other, output) for other in outputs)
            for output in outputs
        ]
        odd = [name for name, votes in zip(names, support, strict=True) if 2 * votes < len(names)]
        named = 0 < len(odd) < len(names)
        if named:
            verdict = f"the odd one out is {' and '.join(odd)}"
        else:
            verdict = "none has a majority"
        evidence = dict(zip(names, outputs, strict=True))
        other = next((each for each in outputs if self._differ(input, [outputs[0], each])), b"")
        message = f"the references disagree: {verdict}"
        message = with_witness_advice(message, self._problem, (input, other, outputs[0]))
        fault = ProblemFault(message, input, evidence)
        return with_advice(self._problem, fault)

    def _accepts_each_other(self, input: bytes, first: bytes, second: bytes) -> bool:
        try:
            return first == second or not (
                self._check(input, first, second, True) or self._check(input, second, first, True)
            )
        except ProblemFault:  # A checker may give up on an answer that is itself wrong.
            return False
