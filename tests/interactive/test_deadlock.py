import sys

import pytest

from harness.settings.limits import MB, Limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who waits")

PATIENT = Limits(20, 1024 * MB)
C = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); BODY }'
JAVA = """import java.io.*;
public class Main {
    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);
        out.println(2 * Integer.parseInt(in.readLine()));
        BODY
        in.readLine();
    }
}"""
JAVA_TIMER = "new Thread(() -> { try { Thread.sleep(400); } catch (Exception e) {} out.flush(); })"
NODE = "require('readline').createInterface({input: process.stdin}).on('line', n => { BODY });"
PYTHON = "import os, signal, sys, threading, time\nn = int(input())\nBODY\nsys.stdin.read()"


def case(language, name, template, body):
    code = template.replace("BODY", body)
    return pytest.param(name, code, marks=pytest.mark.needs(language), id=f"{name}: {body[:25]}")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        case("c", "sol.c", C, 'scanf("%d", &n);'),
        case("python", "sol.py", PYTHON, "print(2 * n)"),
        case("python", "sol.py", PYTHON, "print(2 * n, end='', flush=True)"),
        case("python", "sol.py", PYTHON, "threading.Thread(target=input).start(); exit()"),
        case("java", "Main.java", JAVA, ""),
        case("javascript", "sol.js", NODE, ""),
        case("javascript", "sol.js", "BODY", "require('fs').readFileSync(0)"),
    ],
)
def test_two_sides_that_wait_for_each_other_are_stopped(talk, name, code):
    outcome = talk(code, name=name, limits=PATIENT)
    assert (outcome.verdict, outcome.dialogue.deadlocked) == ("TLE", True)


def test_a_deadlock_is_seen_in_the_sandbox(talk, sandbox):
    assert talk("input(); input()", sandbox=sandbox).dialogue.deadlocked


REPLY = "lambda *_: os.write(1, b'42\\n')"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        case("python", "sol.py", PYTHON, "time.sleep(0.4); print(42, flush=True)"),
        case("python", "sol.py", PYTHON, "sum(range(10**7)); print(42, flush=True)"),
        case("python", "sol.py", PYTHON, f"threading.Timer(0.4, {REPLY}).start()"),
        case("python", "sol.py", PYTHON, "os.system('(sleep 0.4; echo 42) &')"),
        case("python", "sol.py", PYTHON, f"signal.signal(14, {REPLY}); signal.setitimer(0, 0.4)"),
        case("java", "Main.java", JAVA, f"{JAVA_TIMER}.start();"),
        case("javascript", "sol.js", NODE, "setTimeout(() => console.log(2 * n), 400)"),
    ],
)
def test_a_program_that_will_go_on_by_itself_is_not_stopped(talk, name, code):
    assert talk(code, name=name, limits=PATIENT).verdict == "AC"


def test_closing_the_output_ends_the_other_sides_input(talk):
    solution = "import os, sys; os.close(1); sys.stdin.read()"
    assert talk(solution, "import sys; sys.stdin.read()").verdict == "AC"
    assert talk("import sys; sys.stdin.read()", solution).verdict == "AC"


def test_where_waits_cannot_be_seen_the_wall_limit_ends_them(talk, monkeypatch):
    monkeypatch.setenv("OJSTRESS_PORTABLE", "1")
    outcome = talk("input(); input()", limits=Limits(5, 256 * MB, own_wall_seconds=0.3))
    assert (outcome.verdict, outcome.dialogue.stalled) == ("TLE", True)
    assert talk("print(2 * int(input()))").verdict == "AC"
