"""Each step waits for what the command prints, so none depends on how fast it is."""

import os
import signal
from contextlib import contextmanager
from subprocess import STDOUT
from threading import Timer

import pytest

from harness.commands.contest.test_files import files_used
from harness.commands.stressing.request import Request

IDLE = "watching for changes"


@pytest.fixture
def watching(ojstress):
    """In `with watching(*flags) as until`, until(text) is all that is printed up to `text`."""

    @contextmanager
    def watching(*flags):
        with ojstress.start("test", "--watch", "-j", 1, *flags, stderr=STDOUT) as process:

            def until(text):
                seen = ""
                while text not in seen:
                    line = process.stdout.readline()
                    assert line, f"no {text!r} in {seen!r}"
                    seen += line
                return seen

            (patience := Timer(200, process.terminate)).start()
            try:
                yield until
            finally:
                patience.cancel()
                process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert not list(ojstress.scratch.iterdir())

    return watching


def save_by_renaming(path, text):
    path.with_name(".draft").write_text(text)
    path.with_name(".draft").replace(path)


def test_it_follows_renames_new_samples_modules_and_other_solutions(watching, write, sample):
    solution = write("a.py", "print(0)")
    module = write("utils.py", "total = sum")
    with watching() as until:
        assert "found nothing to test it with" in until(IDLE)
        sample("a_1")
        until("expected 3, got 0")
        save_by_renaming(solution, "import utils\nprint(utils.total(map(int, input().split())))")
        until("passed 1 case")
        sample("more/a_2", "5 5\n", "10\n").parent.rename(solution.with_name("tests"))
        until("passed 2 cases")
        module.rename(module.with_suffix(".py~"))
        module.write_text("total = max")
        until("expected 3, got 2")
        sample("b_1")
        os.utime(write("b.py", "print(3)"), (0, solution.stat().st_mtime + 1))
        until("b.py: passed 1 case")


def test_an_edit_drops_a_search_and_ctrl_c_leaves_nothing(
    watching, ojstress, running, adder, sample, generator
):
    solution, _, _, _ = adder("a.py"), adder("brute.py"), sample(), generator()
    with watching("--time", 600, "--no-shrink") as until:
        until("AC")
        save_by_renaming(solution, "print(3)")
        assert "passed" not in until("wrong answer")
        save_by_renaming(solution, "print(3)  # not mended")
        until("on case 1 (remembered)")
        adder("a.py")
        until("AC")
    assert not running(str(ojstress.scratch))


def test_headers_count_but_not_what_a_run_or_an_editor_writes(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("problem.yaml", "format: 1\nreferences: ref.py\n")
    write("a.cpp", '#include "lib/tree.hpp"')
    for name in ("ref.py", "lib/tree.hpp", "cases/1.in", "log.txt", "r.html", ".a.cpp.swp", "a.o"):
        write(name, "")
    names = {file.name for file in files_used(Request(("a.cpp",))).files}
    assert names == {"a.cpp", "tree.hpp", "problem.yaml", "ref.py", "1.in", "defaults.yaml"}
