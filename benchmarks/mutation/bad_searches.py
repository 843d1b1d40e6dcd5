"""Invented faults that read the board rightly, and search it wrongly."""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.mutation.misreadings import Fault
from snakes_and_ladders.board import DIE, GOAL, START, Board
from snakes_and_ladders.oracle import fewest_rolls

_Step = tuple[int, int]
"""The cell that a roll lands on, and the cell where the token comes to rest."""

_Rule = Callable[[int, list[_Step]], list[_Step]]
"""Given a cell and its legal steps, the steps that a program makes."""

_NEVER = 999
_ONTO: dict[str, Callable[[int, int], bool]] = {
    "a plain cell": lambda landing, rest: landing == rest != GOAL,
    "a ladder": lambda landing, rest: rest > landing,
    "a snake": lambda landing, rest: rest < landing,
    "100": lambda landing, _: landing == GOAL,
}
_RULES: dict[str, _Rule] = {
    "may decline snakes": lambda _, steps: steps + [(on, on) for on, to in steps if to < on],
    "may decline a jump on a six": lambda _, steps: [*steps, (steps[-1][0], steps[-1][0])],
    "must take a ladder in reach": lambda _, steps: [s for s in steps if s[1] > s[0]] or steps,
    "must take a jump in reach": lambda _, steps: [s for s in steps if s[1] != s[0]] or steps,
    "tries only the best two results": lambda _, steps: sorted(steps, key=lambda s: s[1])[-2:],
    "takes a snake only if forced": lambda _, steps: [s for s in steps if s[1] >= s[0]] or steps,
    "stops at the first snake": lambda _, steps: [
        s for s in steps if all(to >= on for on, to in steps if on < s[0])
    ],
    "tries only the highest ladder": lambda _, steps: [
        s for s in steps if s[1] <= s[0] or s[1] == max(to for _, to in steps)
    ],
    "tries only the deepest snake": lambda _, steps: [
        s for s in steps if s[1] >= s[0] or s[1] == min(to for _, to in steps)
    ],
    "never ends a roll behind its start": lambda cell, steps: [s for s in steps if s[1] > cell],
    "ignores jumps on the first roll": lambda cell, steps: (
        [(on, on) for on, _ in steps] if cell == START else steps
    ),
    "finishes from 93": lambda cell, steps: [(GOAL, GOAL)] if cell >= 93 else steps,
    "takes two rolls from 88 on, unchecked": lambda cell, steps: (
        [(94, 94)] if 88 <= cell < 94 and all(to < 94 for _, to in steps) else steps
    ),
    "takes 99 for the goal": lambda _, steps: [(on, GOAL if to == 99 else to) for on, to in steps],
    "never rests on 99": lambda _, steps: [s for s in steps if s[1] != 99],
    "never rests on a multiple of ten": lambda _, steps: [
        s for s in steps if s[1] % 10 or s[1] > 90
    ],
}


def bad_searches() -> Iterator[Fault]:
    for name, rule in _RULES.items():
        yield name, partial(_with_rule, rule)
    for onto, test in _ONTO.items():
        for roll in DIE:
            rule = partial(_without_roll, roll, test)
            yield f"never rolls {roll} onto {onto}", partial(_with_rule, rule)
    yield "goes depth first, each cell once", partial(_in_order, lambda _, turn: -turn)
    yield "goes furthest cell first", partial(_in_order, lambda cell, _: -cell)
    yield "goes lowest cell first", partial(_in_order, lambda cell, _: cell)
    for name, solve, values in _LIMITED:
        for value in values:
            yield name.format(value), partial(solve, value)


def _steps(ends: dict[int, int], cell: int) -> list[_Step]:
    return [(on, ends.get(on, on)) for on in range(cell + 1, min(cell + DIE[-1], GOAL) + 1)]


def _layers(board: Board, rule: _Rule, keep: Callable[[set[int]], set[int]] = set) -> int | None:
    ends, layer, seen, rolls = dict(board.jumps), {START}, {START}, 0
    while layer and GOAL not in layer:
        layer = {rest for cell in layer for _, rest in rule(cell, _steps(ends, cell))} - seen
        seen |= layer
        layer, rolls = keep(layer), rolls + 1
    return rolls if layer else None


def _with_rule(rule: _Rule, board: Board) -> int | None:
    return _layers(board, rule)


def _all_steps(_: int, steps: list[_Step]) -> list[_Step]:
    return steps


def _without_roll(
    roll: int, onto: Callable[[int, int], bool], cell: int, steps: list[_Step]
) -> list[_Step]:
    return [step for step in steps if step[0] != cell + roll or not onto(*step)]


def _in_order(priority: Callable[[int, int], int], board: Board) -> int | None:
    """A search that trusts the first count it finds for a cell, but is not breadth first."""
    ends, rolls, heap = dict(board.jumps), {START: 0}, [(0, START)]
    while heap and GOAL not in rolls:
        _, cell = heapq.heappop(heap)
        for _, rest in _steps(ends, cell):
            if rest not in rolls:
                rolls[rest] = rolls[cell] + 1
                heapq.heappush(heap, (priority(rest, len(rolls)), rest))
    return rolls.get(GOAL)


def _infinity(limit: int, board: Board) -> int:
    return min(fewest_rolls(board.jumps) or limit, limit)


def _beam(width: int, board: Board) -> int | None:
    return _layers(board, _all_steps, lambda layer: set(heapq.nlargest(width, layer)))


def _pruning(lag: int, board: Board) -> int | None:
    return _layers(board, _all_steps, lambda layer: {c for c in layer if c >= max(layer) - lag})


def _short_snakes(most: int, board: Board) -> int | None:
    return _layers(board, lambda _, steps: [(on, to) for on, to in steps if on - to <= most])


def _sweeps(count: int, board: Board) -> int:
    ends, best = dict(board.jumps), [_NEVER] * (GOAL + 1)
    best[START] = 0
    for _ in range(count):
        before = best.copy()
        for cell in range(START, GOAL):
            for _, rest in _steps(ends, cell):
                best[rest] = min(best[rest], best[cell] + 1)
        if best == before:
            break
    return best[GOAL]


def _ladder_budget(most: int, board: Board) -> int | None:
    """Right if some best route takes at most so many ladders."""
    if len(board.ladders) <= most:
        return fewest_rolls(board.jumps)
    ends, used, rolls = dict(board.jumps), {START: 0}, 0
    seen = set(used)
    while used and GOAL not in used:
        moves = [(n + (to > on), to) for cell, n in used.items() for on, to in _steps(ends, cell)]
        used = {to: n for n, to in sorted(moves, reverse=True) if n <= most and to not in seen}
        seen.update(used)
        rolls += 1
    return rolls if used else None


def _ring(slots: int, board: Board) -> int | None:
    """A ring buffer, in which a new entry overwrites the oldest."""
    ends, rolls, queue = dict(board.jumps), {START: 0}, deque([START], slots)
    while queue:
        cell = queue.popleft()
        for _, rest in _steps(ends, cell):
            if rest not in rolls:
                rolls[rest] = rolls[cell] + 1
                queue.append(rest)
    return rolls.get(GOAL)


def _wrapping(slots: int, board: Board) -> int | None:
    """An array whose tail laps its head, so the newest entries are read early, and twice."""
    ends, rolls, queue = dict(board.jumps), {START: 0}, [START] * slots
    head = 0
    while head < len(rolls):
        cell = queue[head % slots]
        head += 1
        for _, rest in _steps(ends, cell):
            if rest not in rolls:
                queue[len(rolls) % slots] = rest
                rolls[rest] = rolls[cell] + 1
    return rolls.get(GOAL)


def _capped(slots: int, board: Board) -> int | None:
    """A full queue drops a new cell, which is marked all the same."""
    ends, rolls, queue = dict(board.jumps), {START: 0}, deque([START])
    while queue:
        cell = queue.popleft()
        for _, rest in _steps(ends, cell):
            if rest not in rolls:
                rolls[rest] = rolls[cell] + 1
                if len(queue) < slots:
                    queue.append(rest)
    return rolls.get(GOAL)


def _array_queue(slots: int, board: Board) -> int | None:
    """Marks a cell when it is taken out, so the array must hold every copy that was put in."""
    ends, done, queue = dict(board.jumps), set(), [(START, 0)]
    for cell, rolls in queue:
        if cell == GOAL or len(queue) > slots:
            return rolls if len(queue) <= slots else None
        if cell not in done:
            done.add(cell)
            queue += [(rest, rolls + 1) for _, rest in _steps(ends, cell) if rest not in done]
    return None


_LIMITED: tuple[tuple[str, Callable[[int, Board], int | None], tuple[int, ...]], ...] = (
    ("takes {} for infinity", _infinity, (16, 17, 18, 19, 20, 22, 24)),
    ("keeps the {} furthest cells of each roll", _beam, (3, 6, 12, 18)),
    ("drops cells over {} behind the leader", _pruning, (6, 20, 50, 80)),
    ("takes no snake longer than {}", _short_snakes, (6, 20, 50, 70)),
    ("sweeps the board {} times", _sweeps, (1, 2, 3, 6, 10)),
    ("takes at most {} ladders", _ladder_budget, (1, 2, 3, 5, 8, 10, 12)),
    ("has a ring buffer of {}", _ring, (8, 16, 24, 32, 40, 50, 60, 64)),
    ("indexes its queue modulo {}", _wrapping, (32, 40, 50, 60, 64)),
    ("queues nothing while {} cells wait", _capped, (16, 24, 32, 40, 50, 60, 64)),
    ("has a queue array of {}", _array_queue, (101, 300, 500, 550)),
)
