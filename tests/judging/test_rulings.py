import pytest

from harness.errors import CheckerFault, ProblemFault
from harness.judging.cases.stream import Stream
from harness.judging.jury.jury import open_jury
from harness.judging.sanity.checker import try_checker
from harness.judging.sanity.validator import try_validators
from harness.problem.model import FixedCase, InlineText, Problem, ProgramPart

OBEYS_TESTLIB = "import sys\nexec(open(sys.argv[2]).read())"
OBEYS_ICPC = """import sys
def leave(name, text): open(sys.argv[3] + name, "w").write(text)
exec(sys.stdin.read())"""


def says(words, code):
    return f"print({words!r}, file=sys.stderr); exit({code})".encode()


@pytest.fixture
def rule(write):
    """rule(convention, outputs, answer) has a checker do what each output tells it to."""

    def rule(convention, outputs, answer=b"exit(0)"):
        code = OBEYS_ICPC if convention == "icpc" else OBEYS_TESTLIB + "  # partially correct"
        checker = ProgramPart(write("check.py", code), convention=convention)
        with open_jury(Problem("test", "test", checker=checker)) as jury:
            reasons = jury.check_all([(b"", output, answer) for output in outputs], False)
        return [(reason, getattr(reason, "points", None)) for reason in reasons]

    return rule


def test_testlibs_ways_to_accept_refuse_and_give_points(rule):
    outputs = [
        says("ok fine", 0),
        says("wrong answer 1st numbers differ", 1),
        says("wrong output format Unexpected end of file", 2),
        says("partially correct (0) none", 0),
        says("partially correct (3) few", 3),
        says("points 0.5 half", 7),
        says("points 5 in all", 0),
    ]
    assert rule("testlib", outputs) == [
        (None, None),
        ("wrong answer 1st numbers differ", None),
        ("wrong output format Unexpected end of file", None),
        ("only 0 of 1: partially correct (0) none", 0),
        ("only 3 of 100: partially correct (3) few", 0.03),
        ("only 0.5 of 1: points 0.5 half", 0.5),
        (None, None),
    ]


def test_quitpi_gives_points_or_a_grade_that_must_be_the_answers(rule):
    outputs = [says(f"points points_info={info} so", 7) for info in ("10", "4", "gold")]
    assert rule("testlib", outputs[:2], outputs[0]) == [
        (None, None),
        ("only 4 of 10: points points_info=4 so", 0.4),
    ]
    silver = says("points points_info=silver", 7)
    assert rule("testlib", [outputs[2], silver], outputs[2]) == [
        (None, None),
        ("points points_info=silver, but the answer gets points points_info=gold so", None),
    ]
    with pytest.raises(CheckerFault, match="no answer to compare that with"):
        rule("testlib", [silver], b"exit(1)")


def test_testlib_built_for_another_judge_refuses_with_other_codes(rule):
    outputs = [says("wrong answer no", 5), says("wrong output format no", 0xAA)]
    assert rule("testlib", outputs) == [("wrong answer no", None), ("wrong output format no", None)]


def test_cphs_checker_refuses_by_any_code_or_exception(rule):
    outputs = [b"assert len(sys.argv) == 3", says("no", 3), b"assert 0, 'wrong sum'"]
    assert [reason for reason, _ in rule("cph", outputs)] == [
        None,
        "no",
        "AssertionError: wrong sum",
    ]
    for bug in (b"typo", b"''.splt()", b"open('answer.txt')"):
        with pytest.raises(CheckerFault, match=r"crashed.*Error"):
            rule("cph", [bug])


def test_a_message_that_is_appended_comes_once(rule):
    appends = b"open(sys.argv[3] + 'judgemessage.txt', 'a').write('too long\\n'); exit(43)"
    assert rule("icpc", [appends] * 2) == [("too long", None)] * 2


def test_hooks_that_refuse_by_assert(jury_of, part):
    def never(*texts):
        raise AssertionError("no")

    jury = jury_of(print, never, checker=part("check", never))
    assert "AssertionError: no" in jury.validate([b""])[0].rule
    with pytest.raises(CheckerFault, match="must return why the output is wrong"):
        jury.check(b"", b"", b"")


def test_full_marks_are_what_the_answer_earns(rule):
    outputs = [says(f"points {points}", 7) for points in (8, 9, 2)]
    expected = [(None, None), (None, None), ("only 2 of 8: points 2", 0.25)]
    assert rule("testlib", outputs, outputs[0]) == expected


def test_icpcs_ways_to_accept_refuse_and_give_points(rule):
    outputs = [
        b"exit(42)",
        b"leave('judgemessage.txt', 'too\\nlong'); exit(43)",
        b"exit(43)",
        b"leave('score.txt', '5'); exit(42)",
        b"leave('score_multiplier.txt', '0.1'); exit(42)",
    ]
    assert rule("icpc", outputs, b"leave('score.txt', '20'); exit(42)") == [
        (None, None),
        ("too long", None),
        ("refused with exit code 43", None),
        ("", 0.25),
        ("", 0.1),
    ]


@pytest.mark.parametrize(
    ("convention", "output", "said"),
    [
        ("testlib", says("FAIL the jury's path is longer", 3), "gave up.*jury's path is longer"),
        ("testlib", b"exit(43)", "exit code 43, but a checker is run as"),
        ("testlib", b"1 / 0", "crashed.*ZeroDivisionError"),
        ("testlib", b"assert 0", "assert is no refusal.* 0 to accept and 1 to refuse"),
        ("testlib", b"import os; os.abort()", "SIGABRT.*assert is no refusal"),
        ("testlib", says("panic: no\n\ngoroutine 1 [running]:", 2), "crashed"),
        ("icpc", b"assert 0", "assert is no refusal.* 43 to refuse"),
        ("icpc", b"exit(0)", "exit code 0, but .* 42 to accept"),
        ("icpc", b"leave('judgeerror.txt', 'bad .ans'); exit(1)", "bad .ans"),
        ("icpc", b"leave('score.txt', 'many'); exit(42)", "score.txt with 'many'"),
    ],
)
def test_a_checkers_own_fault_is_no_verdict(rule, convention, output, said):
    fine = b"exit(42)" if convention == "icpc" else b"exit(0)"
    with pytest.raises(CheckerFault, match=said) as fault:
        rule(convention, [fine, output])
    assert fault.value.outputs["output"] == output


def test_a_validators_ways_to_accept_and_refuse(write):
    path = write("v.py", "import os, sys\nexec(input())")
    inputs = [b"exit(0)", b"exit(42)", says("FAIL n is 0", 3), b"os.abort()"]
    with open_jury(Problem("test", "test", validators=(ProgramPart(path),))) as jury:
        found = [objection and objection.rule for objection in jury.validate(inputs)]
        assert found == [None, None, "v.py says: FAIL n is 0", "v.py says: refused with SIGABRT"]
        with pytest.raises(ProblemFault, match=r"crashed \(SIGSEGV\)\nto refuse an input"):
            jury.validate([b"os.kill(os.getpid(), 11)"])
    icpc = ProgramPart(path, convention="icpc")
    with open_jury(Problem("test", "test", validators=(icpc,))) as jury:
        assert [jury.seems_valid(input) for input in inputs[:3]] == [False, True, False]
        with pytest.raises(ProblemFault, match="42 means valid"):
            jury.validate(inputs[:1])


def test_a_validator_that_never_refuses_gets_a_warning(jury_of):
    (warning,) = try_validators(jury_of(print, "print('invalid')"))
    assert "validator.py accepts junk" in warning
    assert try_validators(jury_of(print, lambda text: text.isdigit())) == ()


def trial(jury_of, checker):
    jury = jury_of(lambda rng: f"{rng.randint(0, 3)}\n", checker=checker)
    return try_checker(jury, Stream((), jury.problem.generators))


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print(0.0)", "accepts both 'banana' and an empty output.*exit with 0 to accept"),
        (lambda input, output, answer: None, "accepts both.*must return why"),
        ("print('no path'); exit(1)", "rejects the reference's own output: no path"),
    ],
)
def test_a_checker_that_cannot_tell_right_from_wrong_is_refused(jury_of, part, code, said):
    with pytest.raises(ProblemFault, match=said):
        trial(jury_of, part("check.py", code))


def test_a_crash_on_junk_does_not_vouch_for_a_checker_that_only_prints(jury_of, part):
    case = FixedCase("one", InlineText("one", b"1\n"))

    def tried(ending):
        code = f"import sys\nmine, right = (int(open(p).read()) for p in sys.argv[2:])\n{ending}"
        jury = jury_of(print, reference=str, checker=part("check.py", code))
        return try_checker(jury, Stream((case, case)))

    assert tried("assert mine == right") == tried("assert mine <= right") == ()
    with pytest.raises(ProblemFault, match=r"refuses nothing.*whatever it prints"):
        tried("print('AC' if mine == right else 'WA')")


@pytest.mark.parametrize(
    ("is_right", "warns"),
    [
        (lambda input, output: bool(output), False),
        (lambda input, output: "banana" not in output, True),
        (lambda input, output: input != "3\n" or output == "ok\n", False),
        (lambda input, output: output == "ok\n" or int(output) > 0, False),
    ],
)
def test_a_lenient_or_brittle_checker_is_trusted(jury_of, part, is_right, warns):
    seen = set()

    def check(input, output, answer):
        seen.add(output)
        return None if is_right(input, output) else "no"

    warnings = trial(jury_of, part("check", check))
    assert "" in seen
    assert ["accepts an empty output" in warning for warning in warnings] == [True] * warns
