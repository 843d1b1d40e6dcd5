"""Commands that write cases, when a signal comes between two of their files."""

import signal

import pytest

RIGHT = "print(abs(int(input())))\n"
POLYGON = """<problem><judging><testset name="tests">
<time-limit>9000</time-limit><memory-limit>268435456</memory-limit>
<tests><test method="manual"/></tests></testset></judging>
<assets><solutions><solution tag="main"><source path="right.py"/></solution></solutions></assets>
</problem>"""
PROBLEMS = {
    "folder": {
        "problem.yaml": "format: 1\nreferences: right.py\n",
        "cases/1.in": "1\n",
        "cases/1.out": "1\n",
    },
    "icpc": {
        "problem.yaml": "limits: {time_limit: 9}\n",
        "data/secret/1.in": "1\n",
        "data/secret/1.ans": "1\n",
        "submissions/accepted/right.py": RIGHT,
    },
    "polygon": {"problem.xml": POLYGON, "tests/01": "1\n", "tests/01.a": "1\n"},
}
HARDEN = ("corpus", "harden", "wrong.py", "--problem", "p", "--gen", "gen.py", "-j", 1, "--seed", 1)
SIGNALLER = """import os, sys
def hook(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith({file!r}):
        os.kill(os.getpid(), {number})
sys.addaudithook(hook)
"""


@pytest.fixture
def problem(write, tmp_path):
    def problem(kind):
        write("wrong.py", "print(input())\n")
        write("gen.py", "import sys; print(-(int(sys.argv[1]) % 9))\n")
        for name, text in {"right.py": RIGHT, **PROBLEMS[kind]}.items():
            write(f"p/{name}", text)
        return tmp_path / "p"

    return problem


@pytest.fixture
def signalled(ojstress, write, tmp_path_factory):
    """signalled(number, file, words) gets the signal just before that file takes its place."""

    def signalled(number, file, *words):
        hook = write("site/sitecustomize.py", SIGNALLER.format(file=file, number=int(number)))
        env = {"PYTHONPATH": str(hook.parent), "TMPDIR": str(tmp_path_factory.mktemp("killed"))}
        with ojstress.start(*words, env=env) as process:
            said = process.communicate(timeout=100)[0]
        assert process.returncode == (130 if number == signal.SIGINT else -number)
        return said

    return signalled


def test_ctrl_c_during_a_write_does_not_hide_what_was_written(problem, signalled, write):
    problem("folder")
    assert "added 1 case" in signalled(signal.SIGINT, "hardened-1.in", *HARDEN)
    add = ("corpus", "add", write("new.txt", "77\n"), "--problem", "p")
    assert "added found-1" in signalled(signal.SIGINT, "found-1.in", *add)
    regen = ("corpus", "regen", "--problem", "p", "--out", "copy")
    assert "wrote 2 cases" in signalled(signal.SIGINT, "found-1.in", *regen)


@pytest.mark.parametrize(
    ("kind", "file", "caught"),
    [
        ("folder", "plan.json", 0),
        ("folder", "hardened-1.out", 1),
        ("icpc", "hardened-1.in", 1),
        ("polygon", "problem.xml", 1),
    ],
)
def test_the_next_run_finishes_or_clears_a_killed_write(
    ojstress, problem, signalled, kind, file, caught
):
    folder = problem(kind)
    signalled(signal.SIGKILL, file, *HARDEN)
    assert list(folder.rglob(".*"))
    assert f"catch 1 of 1 program; they caught {caught} before" in ojstress(*HARDEN).stdout
    assert not list(folder.rglob(".*"))
    if kind == "folder":
        ojstress("corpus", "check", "--problem", "p")


def test_a_file_that_was_edited_after_the_kill_is_kept(ojstress, problem, signalled, write):
    problem("folder")
    signalled(signal.SIGKILL, "recipe.yaml", *HARDEN)
    recipe = write("p/cases/recipe.yaml", "format: 1\ncases: []  # mine\n")
    ojstress("corpus", "regen", "--problem", "p")
    assert "# mine" in recipe.read_text()


def test_a_new_case_joins_a_group_or_is_said_to_earn_nothing(ojstress, problem, write):
    problem("folder")
    manifest = PROBLEMS["folder"]["problem.yaml"] + "groups: [{name: g, points: 5, cases: [%s]}]"
    write("p/problem.yaml", manifest % "1")
    assert "worth nothing: hardened-1" in ojstress(*HARDEN).stdout
    assert "wrong.py fails only cases that are worth nothing" in ojstress(*HARDEN).stdout
    add = ("corpus", "add", "-", "--problem", "p")
    assert "worth nothing: found-1" in ojstress(*add, input="-70").stderr
    write("p/problem.yaml", manifest % "1, found-*, hardened-*")
    assert ojstress(*add, input="-80").stderr == ""
    assert "worth nothing" not in ojstress(*HARDEN).stdout
