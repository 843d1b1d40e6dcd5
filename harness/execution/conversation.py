"""One run of a solution against an interactor.

Which of the two ends first is a race, so nothing here depends on it. A side is not shown the end of
its input until the other has ended well, or until it is seen to wait for more. So an interactor
that has ruled without seeing that end has ruled on what the solution said, and on nothing else.
"""

import select
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.execution.channel import Channel
from harness.execution.party import Activity, Party
from harness.execution.servers.party_wire import ASLEEP, BLOCKED, READING, RUNNING
from harness.results.dialogue import Dialogue, Transcript
from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import MB, Limits

_LOOK_SECONDS = 0.025
_SECOND_LOOK_SECONDS = 0.002
_LONGEST_CHARGE_SECONDS = 0.25
"""A longer gap between two looks is the machine's doing."""
_SEEMS_TO_WAIT_SECONDS = 0.5
"""Where a wait for input cannot be proved, so long a silence stands for one."""
_PARTING_SECONDS = 2
"""What an interactor gets to rule on a solution that has failed, which may have left a backlog."""
_PARTING_WORK_SHARE = 1 / 5
"""How much of that time counts while it is at work on the backlog, as it may lack a core."""
_PIPE_BYTES = MB


class Role(NamedTuple):
    """How one side is run."""

    party: Party
    limits: Limits
    arguments: Sequence[str] = ()


class Ending(NamedTuple):
    """How a conversation went."""

    solution: Run
    """Its status is 0 if it was stopped because the interactor had ruled."""
    interactor: Run
    dialogue: Dialogue
    interactor_saw_end: bool
    """Whether the interactor's input had been ended, so that this may be what it ruled on."""
    solution_failed_first: bool
    """Whether the solution had crashed or passed a limit while the interactor was still at work."""


def converse(solution: Role, interactor: Role, is_final: Callable[[Run], bool]) -> Ending:
    """`is_final` says if an interactor's ending settles the verdict, whatever the solution does."""
    events = select.poll()
    with closing(Channel(events)) as queries, closing(Channel(events)) as replies:
        sides = _Side(solution, replies, queries), _Side(interactor, queries, replies)
        try:
            return _Conversation(*sides, events, is_final).follow()
        except BaseException:
            for role in (solution, interactor):
                role.party.close()
            raise


@dataclass
class _Side:
    role: Role
    input: Channel
    output: Channel
    descriptor: int = -1
    run: Run | None = None
    seen: Activity = field(default_factory=Activity)
    idle_seconds: float = 0
    """How long it has slept, or kept the other side waiting while it waited itself."""
    is_stopped: bool = False
    timed_out: bool = False

    @property
    def is_active(self) -> bool:
        return self.run is None and not self.is_stopped

    def stop(self, timed_out: bool = False) -> None:
        if self.is_active:
            self.is_stopped, self.timed_out = True, timed_out
            self.role.party.stop()


class _Conversation:
    def __init__(
        self,
        solution: _Side,
        interactor: _Side,
        events: "select.poll",
        is_final: Callable[[Run], bool],
    ) -> None:
        self._solution, self._interactor = self._sides = solution, interactor
        self._events = events
        self._is_final = is_final
        self._transcript = Transcript()
        self._printed = bytearray()
        self._is_quiet = False
        """Nothing has happened since the last look."""
        self._silent_seconds = 0.0
        self._deadlocked = self._stalled = self._saw_end = self._failed_first = False

    def follow(self) -> Ending:
        solution, interactor = self._sides
        for side in self._sides:
            party, limits, arguments = side.role
            party.start(arguments, limits, side.input.readers_end, side.output.writers_end)
            side.descriptor = party.fileno()
            self._events.register(side.descriptor, select.POLLIN)
            side.output.writer_has_started()
        looked, pause = time.monotonic(), _LOOK_SECONDS
        while solution.run is None or interactor.run is None:
            self._relay(max(0, looked + pause - time.monotonic()))
            if (passed := time.monotonic() - looked) >= pause:
                pause = self._look(min(passed, _LONGEST_CHARGE_SECONDS))
                looked = time.monotonic()
        dialogue = self._transcript.dialogue(self._deadlocked, self._stalled)
        return Ending(solution.run, interactor.run, dialogue, self._saw_end, self._failed_first)

    def _relay(self, seconds: float) -> None:
        for descriptor, _ in self._events.poll(seconds * 1000):
            self._is_quiet = False
            for side in self._sides:
                if descriptor == side.output.source:
                    self._hear(side)
                elif descriptor == side.input.sink:
                    side.input.deliver()
                elif descriptor == side.descriptor and side.run is None:
                    side.role.party.receive()
                    self._note_end(side)
        replies = self._interactor.output
        replies.listen(len(replies.pending) < _PIPE_BYTES)

    def _hear(self, side: _Side) -> bool:
        by_solution = side is self._solution
        if by_solution and len(self._printed) > side.role.limits.output_bytes:
            side.output.listen(False)
            side.stop()
            return False
        if data := side.output.carry():
            self._printed += data if by_solution else b""
            if not (side.is_stopped or (self._failed_first and not by_solution)):
                self._transcript.add(by_solution, data)
        return bool(data)

    def _note_end(self, side: _Side) -> None:
        if (run := side.role.party.run) is None:
            return
        solution, interactor = self._sides
        self._events.unregister(side.descriptor)
        self._is_quiet = False
        while self._hear(side):
            pass
        saw_end, unread_bytes = side.input.is_finished, side.input.reader_has_ended()
        run = run._replace(timed_out=run.timed_out or side.timed_out)
        if side is solution:
            printed = bytes(self._printed)
            status = 0 if side.is_stopped and interactor.run and not side.timed_out else run.status
            side.run = run._replace(status=status, stdout=printed, output_bytes=len(printed))
            if verdict_of(side.run, side.role.limits) is Verdict.AC:
                side.output.finish()
            else:
                self._failed_first = interactor.run is None
            return
        side.run, self._saw_end = run, saw_end
        if self._is_final(run):
            # Whether it had time to say more, after the last reply, is mere chance.
            self._transcript.retract(unread_bytes)
            solution.stop()
        else:
            side.output.finish()

    def _look(self, seconds: float) -> float:
        """Act on what the two are doing. Returns how long to wait for the next look."""
        active = [side for side in self._sides if side.is_active]
        before = [side.seen for side in active]
        for side in active:
            side.seen = side.role.party.look()
            self._note_end(side)
        self._relay(0)
        seen = [side.seen for side in active]
        was_quiet, self._is_quiet = self._is_quiet, True
        all_wait = was_quiet and all(each.state in (READING, BLOCKED) for each in seen)
        all_blocked = all(each.state == BLOCKED for each in seen)
        self._silent_seconds = self._silent_seconds + seconds if all_wait else 0
        is_certain = all_wait and all_blocked and seen == before
        is_stuck = is_certain or self._silent_seconds > _SEEMS_TO_WAIT_SECONDS
        if is_stuck and not self._end_inputs(active) and is_certain and len(active) == 2:
            self._deadlocked = True
            self._solution.stop(timed_out=True)
        for side in active:
            self._charge(side, seconds, all_wait and side is active[0])
        if all_blocked:
            return _SECOND_LOOK_SECONDS
        return _LOOK_SECONDS

    def _end_inputs(self, waiting: Sequence[_Side]) -> bool:
        """For those that wait for a side which will say no more. False if there is none."""
        inputs = [side.input for side in waiting if not side.input.is_finished]
        ended = [channel for channel in inputs if channel.writer_is_done]
        if self._solution.run and self._interactor.input in inputs:
            ended.append(self._interactor.input)  # After a flood, its output was not read out.
        for channel in ended:
            channel.finish()
        return bool(ended)

    def _charge(self, side: _Side, seconds: float, is_awaited: bool) -> None:
        """Working, waiting for a core, and waiting for the other side to work are all free."""
        allowed = side.role.limits.wall_seconds
        if side is self._interactor and self._failed_first:
            if side.seen.state == RUNNING and not side.input.is_finished:
                seconds *= _PARTING_WORK_SHARE
            side.idle_seconds = max(side.idle_seconds, allowed - _PARTING_SECONDS) + seconds
        elif side.seen.state == ASLEEP or is_awaited:
            side.idle_seconds += seconds
        if side.idle_seconds > allowed and side.is_active:
            self._stalled |= is_awaited and side is self._solution and self._interactor.is_active
            side.stop(timed_out=True)
