"""Every language gives every verdict for the same reasons."""

from pathlib import Path

import pytest

from harness.execution.builder import BuildFailed
from harness.execution.languages import fill, language_of
from harness.results.error_output import compiler_excerpt, error_excerpt
from harness.settings.limits import MB

HABITS = Path(__file__).with_name("habits")
EXTENSIONS = {"c": "c", "cpp": "cpp", "python": "py", "java": "java", "javascript": "js"}
EXTENSIONS |= {"rust": "rs", "go": "go"}

each_language = pytest.mark.parametrize(
    "extension", [pytest.param(e, marks=pytest.mark.needs(name)) for name, e in EXTENSIONS.items()]
)


@pytest.fixture
def habits(program, extension):
    source = HABITS / f"habits.{extension.replace('cpp', 'c')}"
    return lambda sandbox=None: program(f"sol.{extension}", source.read_text(), sandbox)


@each_language
def test_each_habit_gets_its_verdict(habits, run_cold):
    built = habits()
    verdict, run = run_cold(built, "recurse\n", megabytes=256)
    assert (verdict, run.stdout) == ("AC", b"1000000\n")

    assert run_cold(built, "hog\n", seconds=20)[0] == "MLE"

    verdict, run = run_cold(built, "flood\n", seconds=20, megabytes=512)
    assert verdict == "OLE"
    assert len(run.stdout) < MB

    verdict, run = run_cold(built, "crash\n")
    assert verdict == "RE"
    assert any("gave up" in line for line in error_excerpt(run.stderr.decode()))


@each_language
def test_it_builds_and_runs_in_the_sandbox(program, extension, run_cold, sandbox):
    language = language_of(Path(f"sol.{extension}"))
    assert run_cold(program(f"sol.{extension}", language.sample, sandbox))[0] == "AC"


@each_language
def test_a_compile_error_names_the_users_file_and_line(program, extension):
    with pytest.raises(BuildFailed) as failure:
        program(f"내 풀이.{extension}", "\n\n) broken (\n")
    excerpt = "\n".join(compiler_excerpt(str(failure.value)))
    assert f"내 풀이.{extension}:3" in excerpt or f'내 풀이.{extension}", line 3' in excerpt


@pytest.mark.needs("java")
@pytest.mark.parametrize("extension", ["java"])
def test_the_allowance_lets_java_through_a_tight_limit(habits, run_cold):
    assert run_cold(habits(), "hello\n", seconds=0.1)[0] == "AC"


@pytest.mark.parametrize(
    ("name", "language"),
    [("a.C", "cpp"), ("a.c", "c"), ("a.CPP", "cpp"), ("a.PY", "python"), ("a.kt", "kotlin")],
)
def test_extensions_ignore_case_except_for_c(name, language):
    assert language_of(Path(name)).name == language


def test_only_a_real_executable_counts_as_one(write):
    script, notes = write("run", "#!/bin/sh\n"), write("notes", "hello\n")
    assert language_of(script) is None
    for path in (script, notes):
        path.chmod(0o755)
    assert (language_of(script).name, language_of(notes)) == ("executable", None)


def test_a_template_splices_lists_and_leaves_braces_in_values():
    values = {"flags": ["-DA={1}", "-g"], "dir": "/{x}"}
    assert fill(["{flags}", "{dir}/Main"], values) == ("-DA={1}", "-g", "/{x}/Main")
