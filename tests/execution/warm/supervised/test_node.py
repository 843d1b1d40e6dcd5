import pytest

from harness.execution.server import Job, Refused
from harness.execution.warm.runner import plan_for
from harness.settings.limits import MB, Limits

pytestmark = pytest.mark.needs("javascript")


@pytest.fixture
def habits(zoo):
    return zoo("node/habits.js")


def test_right_programs_pass_whatever_their_habits(habits, assert_endings):
    names = [
        *("platform test", "descriptor 0", "readSync", "readline events", "readline closed early"),
        *("for await", "stdin events", "async read", "closed streams", "main guard"),
        *("timers and promises", "exit listener", "caught exit", "unreferenced timer"),
        *("handled crash", "leaves a file", "deep recursion", "debugging"),
    ]
    assert_endings(
        habits,
        {
            **dict.fromkeys(names, (0, "5\n")),
            "formatting": (0, "5% [ 1, [ 2 ] ] Map(1) { 1n => -0 } { '합': null }\n"),
        },
    )


def test_wrong_programs_fail_as_they_do_cold(habits, assert_endings):
    assert_endings(
        habits,
        {
            "exit code": (3, "5\n"),
            "exitCode": (4, "5\n"),
            "crash after the answer": (1, "5\n"),
            "crash in a callback": (1, "5\n"),
            "crash in a promise": (1, "5\n"),
            "crash before a timer": (1, ""),
            "input.txt": (1, ""),
        },
    )


def test_a_recursion_that_overflows_cold_does_so_warm(habits, warm_runs, cold_run):
    job = Job(b"", ("greatest depth",))
    depths = [int(run.stdout) for run in warm_runs(habits, [job] * 3)]
    assert 200_000 < max(depths) < int(cold_run(habits, job).stdout)


def test_a_program_that_races_its_input_loses(habits, warm_runs):
    runs = warm_runs(habits, [Job(b"2 3\n", ("does not wait for input",))] * 50)
    assert {run.stdout for run in runs} == {b"0\n"}


def test_no_case_sees_what_another_did_to_globals_prototypes_or_modules(habits, assert_endings):
    untouched = "undefined undefined undefined 2 undefined undefined undefined function  0\n"
    assert_endings(habits, {"pollutes": (0, untouched), "timers and promises": (0, "5\n")})


def test_descriptors_left_open_do_not_pile_up(habits, warm_runs):
    runs = warm_runs(habits, [Job(b"", ("leaves a descriptor",))] * 400)
    assert max(int(run.stdout) for run in runs) < 200


@pytest.mark.parametrize(
    ("habit", "reason"),
    [
        ("subprocess", "it uses the module child_process"),
        ("chdir", "it uses process.chdir"),
        ("beforeExit", "it uses process.on('beforeExit')"),
        ("channel", "it uses MessageChannel"),
        ("freezes", "it changes a built-in object for good"),
    ],
)
def test_what_cannot_be_undone_is_refused_with_the_reason(habits, warm_runs, habit, reason):
    with pytest.raises(Refused) as refusal:
        warm_runs(habits, [Job(b"", (habit,))])
    assert str(refusal.value) == reason


def test_a_dynamic_import_is_refused_before_it_runs(program):
    with pytest.raises(Refused, match="import"):
        plan_for(program("main.js", "import('fs').catch(() => {});"), Limits(1, 256 * MB))
