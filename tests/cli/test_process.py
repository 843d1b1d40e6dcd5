"""How the command behaves as a process: usage, terminals, pipes and signals."""

import json
import os
import pty
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pytest

from harness.cli.main import COMMANDS


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["strss"], "did you mean 'stress'"),
        (["stress", "--sede", "1"], "did you mean '--seed'"),
        (["stress", "nope.py"], "nope.py: no such file"),
        (["stress", "notes.txt"], "notes.txt: cannot tell its language"),
        (["stress", "a.py", "--lang", "cobol"], "unknown language 'cobol'"),
        (["stress", "a.py", "--time", "nan"], "'nan' is not a plain number of seconds"),
        (["stress", "a.py", "--ref", "a.py"], "add --gen"),
        (["stress", "a.py", "--no-corpus", "--cases", "0"], "no cases to run"),
        (["judge", "a.py", "--csv", "a.py"], "name the report's file"),
        (["judge", "a.py", "--case", "notes.txt"], "notes.txt: has no answer"),
        (["judge", "a.py", "--problem", "."], "has no problem.yaml"),
    ],
)
def test_wrong_usage_exits_2_with_the_fix_also_in_json(ojstress, write, words, message):
    write("a.py", "")
    write("notes.txt", "hello")
    done = ojstress(*words, "--json", code=2)
    assert message in done.stderr
    assert message in json.loads(done.stdout)["error"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_imports_nothing_heavy(ojstress, command):
    done = ojstress(command, "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert f"examples:\n  ojstress {command}" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"yaml", "tqdm", "hypothesis", "multiprocessing"}


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_bar_and_colour_unless_it_declines(ojstress, adder, no_color):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = {"NO_COLOR": no_color, "TERM": "xterm"}
    shown = b""
    with ojstress.start(
        "stress", adder(), "--cases", 30, stdout=theirs, stderr=theirs, env=environment
    ):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"/30 cases |" in shown
    assert (b"\x1b[32m" in shown) == (not no_color)


def test_a_closed_pipe_is_quiet_and_keeps_the_exit_code(ojstress, adder):
    reading, writing = os.pipe()
    os.close(reading)
    assert ojstress("gen", "--cases", 10**8, stdout=writing).stderr == ""
    assert ojstress("stress", adder(code="a += 1"), stdout=writing, code=1).stderr == ""
    os.close(writing)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_a_report_loses_only_that_report(ojstress, adder):
    done = ojstress("stress", adder(code="a += 1"), "--csv", "/dev/full", code=2)
    assert ("No space left" in done.stderr, "wrong answer" in done.stdout) == (True, True)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def stuck(ojstress, adder, tmp_path):
    """A run that has finished with one submission, and is in the middle of another."""
    adder("a.py", "a += 1")
    adder("b.py", f"open({str(tmp_path / 'begun')!r}, 'w'); import time; time.sleep(60)")
    words = ("stress", "a.py", "b.py", "-j", 1, "--sandbox", "off", "--time-limit", 60, "--json")
    with ojstress.start(*words, start_new_session=True, stdin=subprocess.DEVNULL) as process:
        wait_for((tmp_path / "begun").exists)
        yield process
        process.kill()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_keeps_what_was_found_and_leaves_nothing(ojstress, stuck, running, number):
    assert running(str(ojstress.scratch))
    os.killpg(stuck.pid, number)
    out, err = stuck.communicate(timeout=30)
    assert (stuck.returncode, err) == (130, "ojstress: interrupted\n")
    assert [result["verdict"] for result in json.loads(out)["results"]] == ["WA", None]
    assert not running(f"{ojstress.scratch}/")
    assert not list(ojstress.scratch.iterdir())


def test_a_submission_under_way_keeps_its_failure_but_gets_no_score(
    ojstress, adder, write, tmp_path
):
    write("t/1.in", "1 1\n"), write("t/2.in", "2 2\n")
    stall = f"open({str(tmp_path / 'begun')!r}, 'w'); import time; time.sleep(60)"
    names = adder("a.py", f"a += 1\nif b == 2: {stall}"), adder("b.py")
    flags = ("--case", "t", "--keep-going", "-j", 1, "--sandbox", "off", "--time-limit", 60)
    with ojstress.start("judge", *names, *flags, "--json") as process:
        wait_for((tmp_path / "begun").exists)
        process.send_signal(signal.SIGINT)
        results = json.loads(process.communicate(timeout=60)[0])["results"]
    assert [(each["verdict"], each["score"]) for each in results] == [("WA", None), (None, None)]
