"""Each guard is tried without the sandbox too, which shows that the test can fail."""

import os
import socket
import sys
import uuid
from dataclasses import replace
from pathlib import Path

import pytest

from harness.execution.builder import BuildFailed
from harness.execution.sandbox import PROCESS_CAP


@pytest.fixture
def both(program, run_cold, sandbox):
    """The verdicts of a Python program outside the sandbox, and inside it."""

    def both(code, box=sandbox):
        return [run_cold(program("a.py", code, each))[0] for each in (None, box)]

    return both


def test_there_is_no_network(both):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()}, 5)"
        assert both(code) == ["AC", "RE"]


def test_our_files_can_be_neither_read_nor_written(both, write, tmp_path):
    tmp_path.chmod(0o777)
    assert both(f"open({str(write('answer.out', '3'))!r})") == ["AC", "RE"]
    assert both(f"open({str(tmp_path / 'litter')!r}, 'w')") == ["AC", "RE"]


def test_only_the_scratch_folder_is_writable(program, run_cold, sandbox):
    code = "import os\nfor d in '.', '/', '/tmp', '/usr', '/dev', '/dev/shm', __file__[:-8]:\n"
    code += "    if os.access(d, os.W_OK): print(d)"
    assert run_cold(program("a.py", code, sandbox))[1].stdout == b".\n"


def test_a_hidden_folder_stays_hidden_inside_a_toolchain(program, run_cold, sandbox, write):
    answer = write("tools/lib/cases/1.out", "3")
    built = program("a.py", f"open({str(answer)!r})", sandbox)
    built = replace(
        built, toolchain=replace(built.toolchain, roots=(*built.toolchain.roots, answer.parents[2]))
    )
    assert run_cold(built)[0] == "AC"
    hiding = replace(sandbox, hidden=(*sandbox.hidden, answer.parent))
    assert run_cold(replace(built, builder=replace(built.builder, sandbox=hiding)))[0] == "RE"


def test_scratch_space_is_capped(both):
    assert both("for n in range(4): open(str(n), 'wb').write(bytes(40 << 20))") == ["AC", "RE"]


def test_processes_are_capped_and_none_is_left(program, run_cold, sandbox, running):
    if not sandbox.caps_processes:
        pytest.skip("this system cannot cap processes")
    mark = uuid.uuid4().hex
    code = f"from subprocess import Popen\nfor n in range({PROCESS_CAP + 20}):\n"
    code += "    print(n, flush=True)\n"
    code += f"    Popen(['{mark}', '20'], executable='/bin/sleep', start_new_session=True)"
    verdict, run = run_cold(program("a.py", code, sandbox), megabytes=1024)
    assert verdict == "RE"
    assert PROCESS_CAP - 10 < int(run.stdout.split()[-1]) < PROCESS_CAP
    assert not running(mark)


def test_other_processes_are_out_of_sight(both):
    assert both(f"open('/proc/{os.getpid()}/stat')") == ["AC", "RE"]


@pytest.mark.needs("c")
def test_the_compiler_is_confined_too(program, sandbox, write):
    code = f'#include "{write("secret.h", "int main(void) {}")}"\n'
    with pytest.raises(BuildFailed, match="No such file"):
        program("a.c", code, sandbox)
    assert (program("a.c", code).folder / "Main").exists()


def test_a_toolchain_in_the_home_folder_works_and_brings_nothing_else(ojstress, sandbox, write):
    home = write("home/diary.txt", "private").parent
    python = home / "bin" / "python3"
    python.parent.mkdir()
    python.symlink_to(Path(sys.executable).resolve())
    write("t/1.in", "")
    write("t/1.out", "True False")
    code = (
        f"import os, sys; print(sys.executable == '{python}', os.path.exists('{home}/diary.txt'))"
    )
    environment = {"HOME": str(home), "PATH": f"{python.parent}:{os.environ['PATH']}"}
    words = ("judge", write("a.py", code), "--case", "t", "--sandbox")
    assert ojstress.result(*words, "require", env=environment)["verdict"] == "AC"
    assert ojstress.result(*words, "off", env=environment, code=1)["verdict"] == "WA"
