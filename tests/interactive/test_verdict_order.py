import pytest

from harness.errors import CheckerFault, ProblemFault
from harness.settings.limits import MB, Limits

RIGHT = "print(2 * int(input()), flush=True)\n"
WRONG = "print(input(), flush=True)\n"
SPIN = "while True: pass\n"
SHORT = Limits(0.3, 256 * MB)
SLOW = "time.sleep(0.3)"


def test_a_right_dialogue_is_accepted_and_recorded(talk):
    outcome = talk(RIGHT)
    assert outcome.verdict == "AC"
    assert [*outcome.dialogue.shown()] == ["< 21", "> 42"]


@pytest.mark.parametrize(("delay", "then"), [(SLOW, "exit(5)"), ("", "input()"), ("", SPIN)])
def test_a_refusal_of_what_was_said_comes_first_whoever_is_faster(talk, doubling, delay, then):
    outcome = talk(WRONG + then, doubling(after=delay))
    assert (outcome.verdict, outcome.reason) == ("WA", "got 21")


@pytest.mark.parametrize(
    ("delay", "crash"),
    [(SLOW, "exit(5)"), ("", "import os, time; os.close(1); time.sleep(0.2); os._exit(5)")],
)
def test_a_crash_is_not_hidden_by_the_refusal_that_it_causes(talk, doubling, delay, crash):
    outcome = talk(crash, doubling(before=delay))
    assert (outcome.verdict, outcome.run.status) == ("RE", 5)


@pytest.mark.parametrize(("then", "verdict"), [("exit(5)", "RE"), (SPIN, "TLE"), ("input()", "RE")])
def test_acceptance_does_not_excuse_what_follows(talk, then, verdict):
    assert talk(RIGHT + then, limits=SHORT).verdict == verdict


def test_what_the_interactor_never_read_is_not_shown(talk, doubling):
    interactor = doubling(after=f"print('no', flush=True); {SLOW}")
    outcome = talk(WRONG + "input(); print('again')", interactor)
    assert [*outcome.dialogue.shown()] == ["< 21", "> 21", "< no"]


def test_ending_early_is_a_wrong_answer(talk):
    assert talk("pass").reason == "got nothing"


def test_printing_after_the_interactor_has_gone_is_no_crash(talk):
    assert talk(RIGHT + "import sys; sys.stdin.read(); print('bye' * 99999)").verdict == "AC"


@pytest.mark.parametrize(
    ("code", "limits", "verdict"),
    [
        (SPIN, SHORT, "TLE"),
        ("import time; time.sleep(99)", Limits(5, 256 * MB, own_wall_seconds=0.2), "TLE"),
        ("x = bytearray(b'x') * (90 << 20); input(); input()", Limits(5, 64 * MB), "MLE"),
        ("while True: print('x' * 999, end='')", Limits(5, 256 * MB, MB), "OLE"),
    ],
)
def test_limits_hold(talk, code, limits, verdict):
    outcome = talk(code, limits=limits)
    assert (outcome.verdict, outcome.dialogue.deadlocked) == (verdict, False)


def test_the_interactors_time_is_not_the_solutions(talk, doubling):
    limits = Limits(5, 256 * MB, own_wall_seconds=0.2)
    assert talk(RIGHT, doubling(before="time.sleep(0.6)"), limits=limits).verdict == "AC"


def test_both_may_say_more_than_a_pipe_holds(talk):
    interactor = "print('x' * 3_000_000, flush=True); exit(input() != 'x' * 3_000_000)"
    assert talk("print(input())", interactor).verdict == "AC"


@pytest.mark.parametrize("solution", [RIGHT, "exit(5)"])
@pytest.mark.parametrize(
    ("fault", "said"),
    [({"after": "sys.exit(3)"}, "gave up"), ({"before": "1 / 0"}, "crashed.*ZeroDivisionError")],
)
def test_the_interactors_own_fault_comes_before_all(talk, doubling, solution, fault, said):
    with pytest.raises(CheckerFault, match=f"the interactor judge.py {said}"):
        talk(solution, doubling(**fault))


def test_an_interactor_that_dies_of_a_crash_does_not_hide_it(talk):
    assert talk("exit(5)", "input()").verdict == "RE"


def test_a_backlog_that_a_slow_interactor_cannot_clear_is_not_its_fault(talk):
    interactor = "import sys, time\nfor line in sys.stdin: time.sleep(0.5)"
    assert talk("while True: print(1, flush=True)", interactor, limits=SHORT).verdict == "TLE"


def test_an_interactor_that_dies_of_nonsense_is_shown_the_dialogue(talk):
    with pytest.raises(CheckerFault, match=r"(?s)must refuse, and not crash.*\n> hello"):
        talk("print('hello')", "int(input())")


@pytest.mark.parametrize(("wanted", "reason"), [("42", None), ("43", "not 43")])
def test_the_checker_rules_on_what_the_interactor_wrote(talk, doubling, part, wanted, reason):
    checker = f"import sys; exit(0 if open(sys.argv[2]).read() == '{wanted}' else 'not {wanted}')"
    interactor = doubling(after="open(sys.argv[2], 'w').write(reply)")
    assert talk(RIGHT, interactor, checker=part("check.py", checker)).reason == reason


def test_a_references_answer_is_what_the_interactor_wrote_for_it(talk, part):
    interactor = "import sys; print(5, flush=True); open(sys.argv[2], 'w').write(input())"
    checker = "import sys; a, b = (open(f).read() for f in sys.argv[2:]); exit(f'{a} for {b}')"
    parts = {"checker": part("check.py", checker), "references": (part("ref.py", RIGHT),)}
    assert talk(WRONG, interactor, **parts).reason == "5 for 10"


def test_a_reference_that_the_interactor_refuses_is_the_problems_fault(talk, part):
    with pytest.raises(ProblemFault, match=r"the reference ref\.py fails .*: got 21"):
        talk(RIGHT, references=(part("ref.py", WRONG),))


ICPC = """import sys
print(open(sys.argv[1]).read() + open(sys.argv[2]).read(), end="", flush=True)
if input() != "42":
    open(sys.argv[3] + "judgemessage.txt", "w").write("not twice")
    sys.exit(43)
"""


def test_icpcs_convention(talk):
    assert talk(RIGHT, ICPC + "sys.exit(42)", convention="icpc").verdict == "AC"
    assert talk(WRONG, ICPC, convention="icpc").reason == "not twice"
    with pytest.raises(CheckerFault, match="must exit with 42"):
        talk(RIGHT, ICPC, convention="icpc")


def test_points_short_of_full_marks_are_kept(talk, doubling):
    outcome = talk(RIGHT, doubling(after="print('points 0.25', file=sys.stderr); sys.exit(7)"))
    assert (outcome.verdict, outcome.reason.points) == ("WA", 0.25)


def test_the_sandbox_hides_the_secret_and_the_interactor(talk, sandbox):
    interactor = """import sys
print(sys.argv[1], sys.argv[0], flush=True)
exit(0 if input() == "False False" else "seen")"""
    solution = "import os; print(*map(os.path.exists, open('/dev/stdin').readline().split()))"
    assert talk(solution, interactor).reason == "seen"
    assert talk(solution, interactor, sandbox=sandbox).verdict == "AC"


def test_neither_side_leaves_a_process_behind(talk, doubling, running, tmp_path):
    stray = (
        "import subprocess, sys; subprocess.Popen([sys.executable, '-c', "
        f"'import time; time.sleep(60)', '{tmp_path}/stray'], start_new_session=True)\n"
    )
    assert talk(stray + RIGHT, doubling(before=stray)).verdict == "AC"
    assert not running(f"{tmp_path}/stray")
