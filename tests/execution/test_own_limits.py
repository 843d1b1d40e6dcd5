"""A program may raise its own limits, as it may by hand, and is still held to the problem's."""

import resource
from contextlib import closing

import pytest

from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job
from harness.results.verdict import verdict_of
from harness.settings.limits import MB, Limits

KINDS = ("RLIMIT_STACK", "RLIMIT_CPU", "RLIMIT_FSIZE", "RLIMIT_CORE", "RLIMIT_AS")
PYTHON = "import resource\n" + "".join(
    f"resource.setrlimit(resource.{kind}, (-1, -1))\n" for kind in KINDS
)
C = f"""#include <stdio.h>
#include <sys/resource.h>
int main(void) {{
    struct rlimit none = {{RLIM_INFINITY, RLIM_INFINITY}};
    if ({" || ".join(f"setrlimit({kind}, &none)" for kind in KINDS)}) return 1;
    puts("ok");
}}"""
RESTARTING = """#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>
int main(int count, char **words) {
    struct rlimit stack, none = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &stack);
    if (stack.rlim_cur == RLIM_INFINITY) return puts("ok") < 0;
    return setrlimit(RLIMIT_STACK, &none) || execv(words[0], words);
}"""
LIMITS = Limits(1, 64 * MB, MB)

pytestmark = pytest.mark.skipif(
    any(resource.getrlimit(getattr(resource, kind))[1] != -1 for kind in KINDS),
    reason="the shell has a hard limit",
)


def runs_in_every_way(built, limits=LIMITS):
    """One run on each warm server, and a cold one."""
    with closing(Runner(Runnable.prepare(built, limits, warm=True))) as runner:
        while runner.is_warm:
            yield from runner.quick([Job(b"")])
            runner.fall_back("the test goes on to the next")
        yield runner.cold(Job(b""))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", PYTHON + "print('ok')"),
        (
            "b.py",
            "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (-1, -1))\nprint('ok')",
        ),
        pytest.param("a.c", C, marks=pytest.mark.needs("c")),
        pytest.param("b.c", RESTARTING, marks=pytest.mark.needs("c")),
    ],
    ids=["python", "python-stack", "c", "c-restarting"],
)
def test_a_program_may_lift_its_limits(program, sandbox, name, code):
    runs = runs_in_every_way(program(name, code, sandbox))
    assert {(run.status, run.stdout) for run in runs} == {(0, b"ok\n")}


@pytest.mark.parametrize(
    ("code", "limits", "verdict"),
    [
        ("while True: pass", Limits(0.3, 64 * MB, MB), "TLE"),
        ("for _ in range(200): print('x' * 100000)", LIMITS, "OLE"),
    ],
    ids=["time", "output"],
)
def test_the_problems_limits_hold_all_the_same(program, code, limits, verdict):
    runs = runs_in_every_way(program("a.py", PYTHON + code), limits)
    assert {verdict_of(run, limits) for run in runs} == {verdict}
