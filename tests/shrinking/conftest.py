import pytest

from harness.stress.shrinking import shrink_failure


@pytest.fixture
def shrunk(evaluator_of):
    """shrunk(condition on the tokens `t`, generator, ...) is (first failure, last, notes).

    With `fixed`, that input is the first failure, and the stream is not searched.
    """

    def shrunk(wrong_if, *parts, fixed=None):
        solution = f"t = open(0).read().split()\nprint('no' if {wrong_if} else 'ok')\n"
        evaluator = evaluator_of(solution, *parts)
        for index in range(2000):
            cases = (
                [evaluator.case_for(fixed.encode())]
                if fixed
                else evaluator.cases(range(index, index + 1))
            )
            (seen,) = evaluator.quick(cases)
            if seen.failed:
                break
        assert seen.failed
        trail, notes = shrink_failure(evaluator, seen, usual_seconds=0.001)
        return seen.case.input.decode(), [seen.case, *trail][-1].input.decode(), notes

    return shrunk
