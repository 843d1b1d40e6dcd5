import random
from dataclasses import replace

import pytest

from harness.execution.server import Job, Refused
from harness.execution.warm.jvm.classfile import ClassFile
from harness.execution.warm.jvm.hierarchy import Hierarchy
from harness.execution.warm.jvm.screening import screen

pytestmark = pytest.mark.needs("java")

RIGHT = (0, "5\n")


def test_right_programs_pass_whatever_their_habits(zoo, assert_endings):
    habits = [
        *("statics", "scanner and lambda", "closed streams", "descriptors", "device paths"),
        *("replaced streams", "exit", "leaves a file", "deep recursion"),
    ]
    assert_endings(
        zoo("java/Habits.java"), {**dict.fromkeys(habits, RIGHT), "korean": (0, "합: 5\n")}
    )


def test_wrong_programs_fail_as_they_do_cold(zoo, assert_endings):
    assert_endings(
        zoo("java/Habits.java"),
        {
            "exit code": (3, "5\n"),
            "unflushed writer": (0, ""),
            "unflushed byte": (0, ""),
            "crash after the answer": (1, "5\n"),
            "input.txt": (1, ""),
        },
    )


def test_classes_are_initialised_anew_and_in_the_order_of_a_cold_run(zoo, warm_runs, cold_run):
    program = zoo("java/Initialisers.java")
    steps = [*range(10), 100, 200, 300, 400] * 2
    orders = [random.Random(seed).sample(steps, len(steps)) for seed in range(8)]
    jobs = [Job(" ".join(map(str, order)).encode()) for order in orders]
    cold = [cold_run(program, job) for job in jobs]
    assert {run.status for run in cold} == {0}
    # Often enough for the later rounds to run compiled code.
    assert [run.stdout for run in warm_runs(program, jobs * 100)] == [
        run.stdout for run in cold
    ] * 100


def test_a_case_with_threads_ends_when_a_jvm_would(zoo, assert_endings):
    assert_endings(
        zoo("java/Threads.java"),
        {
            **dict.fromkeys(["big stack", "outlives main", "pool", "interrupts itself"], RIGHT),
            "thread crashes": (0, ""),
            "main crashes": (1, "5\n"),
            "thread exits": (4, "5\n"),
            "daemon is awaited": RIGHT,
        },
    )


def test_the_work_of_other_threads_is_charged_too(zoo, warm_runs):
    sizes = [100_000_000, *[1] * 30]
    runs = warm_runs(zoo("java/Threads.java"), [Job(b"%d" % size, ("work",)) for size in sizes])
    assert runs[0].cpu_seconds > 5 * min(run.cpu_seconds for run in runs) > 0


@pytest.mark.parametrize("kilobytes", ["1024", "0"], ids=["own stack", "default stack"])
def test_a_recursion_that_overflows_cold_does_so_warm(zoo, warm_runs, cold_run, kilobytes):
    def with_stack(built, *options):
        java, *rest = built.language.run
        rest.remove("{run_flags}")  # The judge's, which set the stack.
        language = replace(built.language, run=(java, *options, *rest))
        return replace(built, source=replace(built.source, language=language))

    program, job = zoo("java/Depth.java"), Job(b"", (kilobytes,))
    # The interpreter has the largest frames, so no cold run gets less far than this one.
    least_cold = int(cold_run(with_stack(program, "-Xss1m", "-Xint"), job).stdout)
    warm = warm_runs(with_stack(program, "-Xss1m"), [job] * 200)
    assert 100 < max(int(run.stdout) for run in warm) < least_cold


def test_a_thread_that_would_run_into_the_next_case_is_refused(zoo, warm_runs):
    with pytest.raises(Refused, match="leaves a thread running"):
        warm_runs(zoo("java/Threads.java"), [Job(b"", ("daemon stays",))])


def test_a_main_that_java_would_not_start_is_refused(zoo, warm_runs):
    with pytest.raises(Refused, match="no `public static void main"):
        warm_runs(zoo("java/PrivateMain.java"), [Job(b"")])


def test_a_program_that_changes_the_jdk_is_refused_before_it_runs(zoo, warm_runs):
    with pytest.raises(Refused, match=r"^it uses java\."):
        warm_runs(zoo("java/Lasting.java"), [Job(b"")])


@pytest.mark.parametrize(
    ("name", "culprit"),
    [
        ("Main", "java.util.Locale.setDefault"),
        ("Hook", "java.lang.Runtime.addShutdownHook"),
        ("Halt", "java.lang.Runtime.halt"),
        ("Property", "java.lang.System.setProperty"),
        ("Reflection", "java.lang.Class.forName"),
        ("Subprocess", "java.lang.ProcessBuilder"),
        ("Logging", "java.util.logging.Logger.getGlobal"),
        ("Inherited", "java.lang.Thread.setDefaultUncaughtExceptionHandler"),
    ],
)
def test_a_refusal_names_what_would_outlast_a_case(zoo, name, culprit):
    (path,) = zoo("java/Lasting.java").folder.rglob(f"{name}.class")
    with pytest.raises(Refused) as refusal:
        screen(Hierarchy([ClassFile(path.read_bytes())]).library_references())
    assert str(refusal.value) == f"it uses {culprit}"
