from contextlib import closing

import pytest

from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job
from harness.results.verdict import verdict_of
from harness.settings.limits import MB, Limits

PRINTS_MEGABYTES = {
    "a.py": "import sys\nfor _ in range(int(input())): sys.stdout.buffer.write(bytes(1 << 20))",
    "a.c": """#include <stdio.h>
        char b[1 << 20];
        int main(void) { int n; scanf("%d", &n); while (n--) fwrite(b, 1, sizeof b, stdout); }""",
    "a.js": """const fs = require("fs");
        for (let n = +fs.readFileSync(0); n--; ) fs.writeSync(1, Buffer.alloc(1 << 20));""",
    "a.java": """class Main { public static void main(String[] a) {
        for (int n = new java.util.Scanner(System.in).nextInt(); n-- > 0; )
            System.out.write(new byte[1 << 20], 0, 1 << 20);
        } }""",
}
LANGUAGES = {"a.py": "python", "a.c": "c", "a.js": "javascript", "a.java": "java"}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.needs(it)) for name, it in LANGUAGES.items()]
)
def test_a_raised_output_limit_holds_in_warm_runs(program, name):
    limits = Limits(30, 512 * MB, output_bytes=80 * MB)
    runnable = Runnable.prepare(program(name, PRINTS_MEGABYTES[name]), limits, warm=True)
    with closing(Runner(runnable)) as runner:
        within, over = runner.quick([Job(b"79\n"), Job(b"81\n")])
        assert (runner.is_warm, runner.fallbacks) == (True, [])
    assert (verdict_of(within, limits), len(within.stdout)) == ("AC", 79 * MB)
    assert verdict_of(over, limits) == "OLE"
