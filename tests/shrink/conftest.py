from contextlib import ExitStack, closing

import pytest

from harness.bench import Bench, Suspicion
from harness.execution.runner import Runnable, Runner
from harness.jury.stream import Stream
from harness.limits import MB, Limits
from harness.problem.model import Generator, HookPart, Problem, ProgramPart
from harness.shrink.strategy import shrink
from harness.usecases.venue import open_jury

LIMITS = Limits(2, 256 * MB)


@pytest.fixture
def part(write):
    """part(name, text or function) is a program or a hook of a problem."""

    def part(name, code):
        return HookPart(name, code) if callable(code) else ProgramPart(write(name, code))

    return part


@pytest.fixture
def jury_of(part):
    """jury_of(generator, validator) is open on a problem whose answer is always "ok"."""
    with ExitStack() as stack:

        def jury_of(generator, validator=None, reference=lambda text: "ok\n"):
            problem = Problem(
                "test",
                "test",
                references=(part("reference", reference),),
                generators=(Generator("only", "", part("gen.py", generator)),),
                validator=validator and part("validator.py", validator),
            )
            return stack.enter_context(open_jury(problem))

        yield jury_of


@pytest.fixture
def bench_of(jury_of, program):
    """bench_of(solution, generator, ...) tests that Python solution."""
    with ExitStack() as stack:

        def bench_of(solution, *parts, limits=LIMITS, **more_parts):
            jury = jury_of(*parts, **more_parts)
            runner = Runner(Runnable.prepare(program("sol.py", solution), limits, warm=True))
            stream = Stream(generators=jury.problem.generators, seed=1)
            return Bench(jury, stack.enter_context(closing(runner)), stream)

        yield bench_of


@pytest.fixture
def shrunk(bench_of):
    """shrunk(condition on the tokens `t`, generator, ...) is (first failure, last, notes).

    With `fixed`, that input is the first failure, and the stream is not searched.
    """

    def shrunk(wrong_if, *parts, fixed=None):
        solution = f"t = open(0).read().split()\nprint('no' if {wrong_if} else 'ok')\n"
        bench = bench_of(solution, *parts)
        for index in range(2000):
            cases = (
                [bench.case_for(fixed.encode())] if fixed else bench.cases(range(index, index + 1))
            )
            (seen,) = bench.quick(cases)
            if seen.failed:
                break
        assert seen.failed
        trail, notes = shrink(bench, Suspicion(seen, None if fixed else index, None, 0.001, False))
        return seen.case.input.decode(), [seen.case, *trail][-1].input.decode(), notes

    return shrunk
