import signal
import sys
from contextlib import suppress

import pytest

from harness.errors import PartTooSlow
from harness.judging.parts.hook_calls import guarded


def test_time_that_runs_out_as_a_call_starts_or_ends_leaves_nothing_behind():
    before = signal.getsignal(signal.SIGALRM), sys.stdout
    for step in range(20_000):
        with suppress(PartTooSlow), guarded("a hook", seconds=(1 + step % 50) / 10**6):
            sum(range(step % 997))
    assert (signal.getsignal(signal.SIGALRM), sys.stdout) == before


@pytest.mark.parametrize("seconds", [1e-9, 1e-6, 0.01])
def test_a_hook_that_hangs_is_stopped_however_little_time_it_has(seconds):
    with pytest.raises(PartTooSlow, match="a hook did not"), guarded("a hook", seconds=seconds):
        while True:
            pass
