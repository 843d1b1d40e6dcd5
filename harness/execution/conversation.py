"""Runs a solution against an interactor, relaying what each one writes to the other.

Which of the two ends first is a race, so nothing here depends on it. A side is not shown the end of
its input until the other has exited normally, or until it is seen to wait for more. So a verdict
that an interactor gives without seeing that end rests on the solution's output alone.

Between relays, both sides are polled for their state (servers/activity.py). That detects a
deadlock, and decides whose wall limit a wait counts against.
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

_POLL_SECONDS = 0.025
"""The usual interval between two polls of the sides' states."""
_CONFIRMING_POLL_SECONDS = 0.002
"""The interval once all sides seem blocked, which only a second poll can confirm."""
_MAX_CHARGE_SECONDS = 0.25
"""The most idle time that one poll charges. A longer gap is the machine's doing."""
_ASSUMED_WAIT_SECONDS = 0.5
"""Where a wait for input cannot be proved, a silence this long counts as one."""
_GRACE_SECONDS = 2
"""The interactor's time for a verdict once the solution has failed and may have left a backlog."""
_GRACE_WORK_SHARE = 1 / 5
"""The rate at which that time passes while it works on the backlog, as it may lack a core."""
_MAX_PENDING_REPLY_BYTES = MB
"""With this much of its output undelivered, the interactor blocks as on a full pipe."""


class Role(NamedTuple):
    """One side's program, limits and arguments."""

    party: Party
    limits: Limits
    arguments: Sequence[str] = ()


class Ending(NamedTuple):
    """The result of an interactive run."""

    solution: Run
    """Its status is 0 if it was stopped because the interactor had given its verdict."""
    interactor: Run
    dialogue: Dialogue
    interactor_saw_end: bool
    """Whether the interactor's input had been closed, which may have caused its verdict."""
    solution_failed_first: bool
    """Whether the solution had crashed or passed a limit while the interactor was still at work."""


def converse(solution: Role, interactor: Role, is_final: Callable[[Run], bool]) -> Ending:
    """Runs both programs until both have ended.

    `is_final(run)` says whether the interactor's run settles the verdict, whatever the solution
    does next.
    """
    events = select.poll()
    with closing(Channel(events)) as queries, closing(Channel(events)) as replies:
        solution_side = _Side(solution, input=replies, output=queries)
        interactor_side = _Side(interactor, input=queries, output=replies)
        try:
            return _Conversation(solution_side, interactor_side, events, is_final).follow()
        except BaseException:
            for role in (solution, interactor):
                role.party.close()
            raise


@dataclass
class _Side:
    """The state of one of the two programs during a run."""

    role: Role
    input: Channel
    output: Channel
    descriptor: int = -1
    """Its launcher's socket, which becomes readable when the program ends."""
    run: Run | None = None
    seen: Activity = field(default_factory=Activity)
    """Its state at the last poll."""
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
    """The event loop of one interactive run."""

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
        self._solution_output = bytearray()
        self._is_quiet = False
        """Whether nothing has happened since the last poll."""
        self._silent_seconds = 0.0
        self._deadlocked = self._stalled = self._saw_end = self._failed_first = False

    def follow(self) -> Ending:
        """Starts both programs, and relays between them until both have ended."""
        solution, interactor = self._sides
        for side in self._sides:
            party, limits, arguments = side.role
            party.start(arguments, limits, side.input.readers_end, side.output.writers_end)
            side.descriptor = party.fileno()
            self._events.register(side.descriptor, select.POLLIN)
            side.output.writer_has_started()

        polled_at = time.monotonic()
        interval = _POLL_SECONDS
        while solution.run is None or interactor.run is None:
            self._relay(max(0, polled_at + interval - time.monotonic()))
            elapsed = time.monotonic() - polled_at
            if elapsed >= interval:
                interval = self._poll_sides(min(elapsed, _MAX_CHARGE_SECONDS))
                polled_at = time.monotonic()
        dialogue = self._transcript.dialogue(self._deadlocked, self._stalled)
        return Ending(solution.run, interactor.run, dialogue, self._saw_end, self._failed_first)

    def _relay(self, seconds: float) -> None:
        """Waits up to `seconds` for the pipes and launchers, and serves those that are ready."""
        for descriptor, _ in self._events.poll(seconds * 1000):
            self._is_quiet = False
            for side in self._sides:
                if descriptor == side.output.source:
                    self._carry_output(side)
                elif descriptor == side.input.sink:
                    side.input.deliver()
                elif descriptor == side.descriptor and side.run is None:
                    side.role.party.receive()
                    self._record_if_ended(side)
        replies = self._interactor.output
        replies.listen(len(replies.pending) < _MAX_PENDING_REPLY_BYTES)

    def _carry_output(self, side: _Side) -> bool:
        """Relays and records the next chunk of a side's output. Returns whether there was one.

        A solution that has passed its output limit is stopped instead.
        """
        by_solution = side is self._solution
        if by_solution and len(self._solution_output) > side.role.limits.output_bytes:
            side.output.listen(False)
            side.stop()
            return False
        if data := side.output.carry():
            if by_solution:
                self._solution_output += data
            is_late_reply = self._failed_first and not by_solution
            if not side.is_stopped and not is_late_reply:
                self._transcript.add(by_solution, data)
        return bool(data)

    def _record_if_ended(self, side: _Side) -> None:
        """If `side` has ended, stores its run and decides what becomes of the other side."""
        run = side.role.party.run
        if run is None:
            return
        solution, interactor = self._sides
        self._events.unregister(side.descriptor)
        self._is_quiet = False
        while self._carry_output(side):
            pass
        saw_end = side.input.is_finished
        unread_bytes = side.input.reader_has_ended()
        run = run._replace(timed_out=run.timed_out or side.timed_out)

        if side is solution:
            printed = bytes(self._solution_output)
            status = run.status
            if side.is_stopped and interactor.run and not side.timed_out:
                status = 0  # We killed it after the verdict, so that is no crash.
            side.run = run._replace(status=status, stdout=printed, output_bytes=len(printed))
            if verdict_of(side.run, side.role.limits) is Verdict.AC:
                side.output.finish()
            else:
                self._failed_first = interactor.run is None
            return

        side.run = run
        self._saw_end = saw_end
        if self._is_final(run):
            # Whether the solution had time to write more after the last reply is mere chance.
            self._transcript.retract(unread_bytes)
            solution.stop()
        else:
            side.output.finish()

    def _poll_sides(self, seconds: float) -> float:
        """Polls both sides' states, breaks a deadlock, and charges `seconds` to idle sides.

        Returns the seconds until the next poll.
        """
        active = [side for side in self._sides if side.is_active]
        before = [side.seen for side in active]
        for side in active:
            side.seen = side.role.party.look()
            self._record_if_ended(side)
        self._relay(0)

        seen = [side.seen for side in active]
        was_quiet = self._is_quiet
        self._is_quiet = True
        all_wait = was_quiet and all(activity.state in (READING, BLOCKED) for activity in seen)
        all_blocked = all(activity.state == BLOCKED for activity in seen)
        if all_wait:
            self._silent_seconds += seconds
        else:
            self._silent_seconds = 0

        # Equal marks in two polls prove that no side has run between them.
        is_certain = all_wait and all_blocked and seen == before
        is_stuck = is_certain or self._silent_seconds > _ASSUMED_WAIT_SECONDS
        if is_stuck:
            ended_an_input = self._end_inputs(active)
            if not ended_an_input and is_certain and len(active) == 2:
                self._deadlocked = True
                self._solution.stop(timed_out=True)

        # If both wait, the time counts against the solution, which is listed first.
        for side in active:
            self._charge_idle_time(side, seconds, all_wait and side is active[0])
        if all_blocked:
            return _CONFIRMING_POLL_SECONDS
        return _POLL_SECONDS

    def _end_inputs(self, waiting: Sequence[_Side]) -> bool:
        """Ends each waiting side's input if its writer is done. Returns whether there was one."""
        inputs = [side.input for side in waiting if not side.input.is_finished]
        ended = [channel for channel in inputs if channel.writer_is_done]
        if self._solution.run and self._interactor.input in inputs:
            ended.append(self._interactor.input)  # After a flood, its output was not read out.
        for channel in ended:
            channel.finish()
        return bool(ended)

    def _charge_idle_time(self, side: _Side, seconds: float, is_awaited: bool) -> None:
        """Adds to a side's idle time, and stops the side once that passes its wall limit.

        Working, waiting for a core, and waiting for the other side to work are all free.
        """
        allowed = side.role.limits.wall_seconds
        if side is self._interactor and self._failed_first:
            if side.seen.state == RUNNING and not side.input.is_finished:
                seconds *= _GRACE_WORK_SHARE
            side.idle_seconds = max(side.idle_seconds, allowed - _GRACE_SECONDS) + seconds
        elif side.seen.state == ASLEEP or is_awaited:
            side.idle_seconds += seconds
        if side.idle_seconds > allowed and side.is_active:
            if is_awaited and side is self._solution and self._interactor.is_active:
                self._stalled = True
            side.stop(timed_out=True)
