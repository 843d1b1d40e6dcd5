"""Asks a problem's references for answers, and settles any disagreement among them."""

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
"""A reference's time for one of a spec's small cases, of which thousands are run."""

# By default a reference gets this multiple of the time limit for a large case, or the minimum.
_PATIENCE_FACTOR = 1.5
_LEAST_PATIENCE_SECONDS = 3

Paces = tuple[Pace, ...]
"""A pace for each solver in `References.paced`."""

Check = Callable[[bytes, bytes, bytes, bool], str | None]
"""Takes (input, output, answer, cold), and returns why the output is wrong, or None."""


def patience_seconds(problem: Problem) -> float:
    """How long a reference may take on a large case, before that runs without an answer."""
    default = max(_LEAST_PATIENCE_SECONDS, _PATIENCE_FACTOR * problem.limits.cpu_seconds)
    return problem.reference_seconds or default


def bulk_solvers(problem: Problem) -> Sequence[Part]:
    """Returns the parts that answer a search's cases: the oracle, or else the references."""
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
        stand_in = None
        if problem.sets_cases_aside:
            # A package's solution may crash on a spec's case. The second one then answers it.
            stand_in = self._solvers[problem.references[1]]
        self.paced = [
            PacedSolver(self._solvers[part], counts, stand_in) for part in bulk_solvers(problem)
        ]
        """The solvers that answer a search's cases, in the order of `bulk_solvers`."""
        self._all_paced = [PacedSolver(solve, counts) for solve in self._solvers.values()]
        """All the references and the oracle, for `answer_for_corpus`."""
        self._may_refuse = refusing_references(problem)

    @contextmanager
    def until(self, deadline: float) -> Iterator[None]:
        """Makes `answers_within` raise OutOfTime at the monotonic `deadline`, within the block."""
        old_deadlines = [solver.deadline for solver in self.paced]
        for solver in self.paced:
            solver.deadline = deadline
        try:
            yield
        finally:
            for solver, old_deadline in zip(self.paced, old_deadlines, strict=True):
                solver.deadline = old_deadline

    @contextmanager
    def at_pace(self, paces: Paces) -> Iterator[None]:
        """Uses `paces` in place of this process's own within the block, and collects `lessons`.

        Which cases are spared then does not depend on what this worker has seen before.
        """
        old_paces = [solver.pace for solver in self.paced]
        for solver, pace in zip(self.paced, paces, strict=True):
            solver.pace = pace
            solver.lessons = Pace()
        try:
            yield
        finally:
            for solver, pace in zip(self.paced, old_paces, strict=True):
                solver.pace = pace
                solver.lessons = None

    @property
    def lessons(self) -> Paces:
        """What each solver has learnt within the current `at_pace` block."""
        return tuple(solver.lessons or Pace() for solver in self.paced)

    def answers(self, inputs: Sequence[bytes]) -> Sequence[bytes | None]:
        """Returns the oracle's answers, or else the references' agreed ones, however slow."""
        if self._problem.oracle:
            return self._solvers[self._problem.oracle](inputs, cold=False)
        if self._solvers:
            return self.agreed_answers(inputs)
        return [None] * len(inputs)

    def answers_within(
        self, inputs: Sequence[bytes], seconds: float, extents: Sequence[Extent | None] = ()
    ) -> Sequence[Reply]:
        """Like `answers`, but gives None where no reference is expected to finish in `seconds`."""
        if not self.paced or (self._problem.oracle and self._problem.spec is None):
            return self._answers_or_refusals(inputs)
        questions = [*map(Question.of, inputs, extents or repeat(None))]
        replies_by_solver = [solve(questions, seconds) for solve in self.paced]
        if len(replies_by_solver) == 1:
            return replies_by_solver[0]
        rows = zip(inputs, *replies_by_solver, strict=True)
        return [self._common_reply(input, replies) for input, *replies in rows]

    def answer_within(
        self, input: bytes, seconds: float, extent: Extent | None = None
    ) -> bytes | None:
        """Like `answers_within` for one input, but raises its Refusal."""
        (reply,) = self.answers_within([input], seconds, [extent])
        if isinstance(reply, Refusal):
            raise reply
        return reply

    def legality(self, input: bytes, seconds: float) -> Legality:
        """Asks the references that may refuse an input about it. Most problems have none."""
        bulk = zip(bulk_solvers(self._problem), self.paced, strict=True)
        have_refused = [part for part, solver in bulk if solver.pace.has_refused]
        legality = Legality.LEGAL
        for part in dict.fromkeys([*self._may_refuse, *have_refused]):
            reply = next(self._solvers[part].within([input], seconds))
            if isinstance(reply, Refusal):
                return Legality.ILLEGAL
            if not isinstance(reply, Answer):
                legality = Legality.UNKNOWN
        return legality

    def common_answer(self, input: bytes, outputs: Sequence[bytes | None]) -> bytes | None:
        """Returns the answer that `outputs` agree on, ignoring None. Cold runs settle a dispute."""
        answers = [output for output in outputs if output is not None]
        if self._differ(input, answers):
            answers = self.agreed_answers([input], cold=True)
        if not answers:
            return None
        return answers[0]

    def wait_for(self, input: bytes) -> None:
        """Times the references on a short input, after all their usual waits have run out.

        The first to answer records that time in its pace, which lengthens its later waits. Raises
        PartTooSlow if even their own time limit is not enough.
        """
        for solver in self.paced:
            if answer := solver.timed(input, reference_seconds(self._problem)):
                solver.learn(Pace(least_seconds=answer.seconds))
                return
        self.answers([input])  # None has answered, so this raises the reason.

    def give_up(self, case: Case) -> None:
        """Stops asking for answers to cases as large as this one."""
        size = Question.of(case.input, case.extent).size
        for solver in self.paced:
            solver.learn(Pace(too_large=(TooLarge(size, math.inf),)))

    def agreed_answers(self, inputs: Sequence[bytes], cold: bool = False) -> list[bytes]:
        """Returns the answers that all the references and the oracle agree on.

        A disagreement between warm runs is tried again cold. One between cold runs raises.
        """
        if not self._solvers:
            if self._problem.interactor:
                return [b""] * len(inputs)  # It needs no answer.
            raise UsageError(f"{self._problem.name} has no reference to give an answer; add one")

        if cold and len(inputs) == 1:
            solvers = self._solvers_in_time(inputs[0])
        else:
            solvers = self._solvers
        answers, *other_answers = [solve(inputs, cold) for solve in solvers.values()]
        if not other_answers:
            return answers

        rows = zip(inputs, answers, *other_answers, strict=True)
        for row, (input, *outputs) in enumerate(rows):
            if not self._differ(input, outputs):
                continue
            if cold:
                raise self._disagreement(input, list(solvers), outputs)
            answers[row] = self.agreed_answers([input], cold=True)[0]
        return answers

    def answer_for_corpus(self, input: bytes) -> bytes:
        """Returns the answer for a corpus case, agreed among the references fast enough for it.

        A brute force that stands beside a fast reference times out on one large case, and is then
        spared the others.
        """
        if len(self._solvers) > 1:
            spec = self._problem.spec
            extent = spec.measure(input) if spec else None
            question = Question.of(input, extent)
            seconds = patience_seconds(self._problem)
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

    def _answers_or_refusals(self, inputs: Sequence[bytes]) -> Sequence[Reply]:
        """Like `answers`, but returns refusals. One ends a batch, which is then redone singly."""
        try:
            return self.answers(inputs)
        except Refusal as refusal:
            if len(inputs) == 1:
                return [refusal]
        return [self._answers_or_refusals([input])[0] for input in inputs]

    def _common_reply(self, input: bytes, replies: Sequence[Reply]) -> Reply:
        """Merges the references' replies. One refusal outweighs the answers of the others."""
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
        """Returns the output of each solver that finishes within `seconds`. A crash raises."""
        outputs = {}
        for part in solvers:
            reply = next(self._solvers[part].within([input], seconds))
            if isinstance(reply, Answer):
                outputs[part] = reply.output
            elif not isinstance(reply, PartTooSlow):
                # A crash is repeated cold, which raises it with the evidence.
                outputs[part] = self._solvers[part]([input], True)[0]
        return outputs

    def _solvers_in_time(self, input: bytes) -> dict[Part, roles.Solve]:
        """Returns the solvers that answer `input` in time, or all of them if none does.

        A spec's large case may be too much for a brute force that stands beside a fast reference.
        """
        if self._problem.spec is None or len(self._solvers) < 2:
            return self._solvers
        seconds = patience_seconds(self._problem)
        in_time = {
            part: solve
            for part, solve in self._solvers.items()
            if isinstance(next(solve.within([input], seconds)), Answer)
        }
        return in_time or self._solvers

    def _disagreement(
        self, input: bytes, solvers: Sequence[Part], outputs: Sequence[bytes]
    ) -> ProblemFault:
        """Returns the fault for differing outputs, naming those that are in the minority."""
        names = [part.name for part in solvers]
        if len(set(names)) < len(names):
            # Files of the same name are told apart by their paths.
            for place, part in enumerate(solvers):
                if isinstance(part, ProgramPart):
                    names[place] = str(part.path)

        # Each output's votes are the outputs that agree with it, itself included.
        vote_counts = [
            sum(self._accepts_each_other(input, other, output) for other in outputs)
            for output in outputs
        ]
        minority = [
            name for name, votes in zip(names, vote_counts, strict=True) if 2 * votes < len(names)
        ]
        if 0 < len(minority) < len(names):
            summary = f"the odd one out is {' and '.join(minority)}"
        else:
            summary = "none has a majority"

        evidence = dict(zip(names, outputs, strict=True))
        differing_output = b""
        for output in outputs:
            if self._differ(input, [outputs[0], output]):
                differing_output = output
                break
        message = f"the references disagree: {summary}"
        message = with_witness_advice(message, self._problem, (input, differing_output, outputs[0]))
        fault = ProblemFault(message, input, evidence)
        return with_advice(self._problem, fault)

    def _accepts_each_other(self, input: bytes, first: bytes, second: bytes) -> bool:
        """Whether each output passes with the other as the answer, since either may be wrong."""
        try:
            return first == second or not (
                self._check(input, first, second, True) or self._check(input, second, first, True)
            )
        except ProblemFault:  # A checker may give up on an answer that is itself wrong.
            return False
