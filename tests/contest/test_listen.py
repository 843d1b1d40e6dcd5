"""Every request here goes to a port that the test's own server has just been given."""

import http.client
import json
import os
import re
import signal
import socket
from contextlib import closing

import pytest

from harness.commands.contest import listen_server
from harness.commands.contest.listen import listening, store
from harness.errors import UsageError
from harness.problem.companion import parse_problem
from harness.problem.statement import Statement, statement_in

CHROME = "chrome-extension://abcdefghijklmnopabcdefghijklmnop"
PROBLEM = {
    "name": "A. Add Them",
    "group": "Codeforces - Round 1",
    "url": "https://codeforces.com/contest/1/problem/A",
    "memoryLimit": 64,
    "timeLimit": 1500,
    "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5\n", "output": "10\n"}],
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "batch": {"id": "1", "size": 1},
}


def post(port, body=None, headers=None, method="POST", **fields):
    sent = {"Content-Type": "application/json", "Origin": CHROME, "Host": f"localhost:{port}"}
    sent = {key: value for key, value in (sent | (headers or {})).items() if value is not None}
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(
            method, "/", json.dumps(PROBLEM | fields) if body is None else body, sent
        )
        return connection.getresponse()


@pytest.fixture
def parent(tmp_path):
    return tmp_path / "contest"


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def port(parent, warnings):
    with listening(parent, [0], lambda _: None, warnings.append) as port:
        yield port


def test_a_problem_gets_a_folder_with_its_samples_limits_and_judge(port, parent):
    assert post(port).status == 200
    folder = parent / "a-add-them"
    assert (folder / "test/sample-2.in").read_text() == "5 5\n"
    assert (folder / "test/sample-2.out").read_text() == "10\n"
    assert (folder / "statement.yaml").read_text().splitlines()[1:] == [
        "format: 1",
        "name: A. Add Them",
        "url: https://codeforces.com/contest/1/problem/A",
        "judge: codeforces",
        "time_limit: 1.5",
        "memory_limit: 64",
    ]


@pytest.mark.parametrize("origin", [CHROME, "moz-extension://0a1b-2c3d", None])
def test_the_extension_of_each_browser_is_accepted(port, origin):
    assert post(port, headers={"Origin": origin}).status == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://example.com"}, 403),
        ({"Origin": "http://localhost:8000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": None, "Referer": "https://example.com/page"}, 403),
        ({"Origin": None, "Host": "rebound.example.com"}, 403),
        ({"Origin": None, "Host": "localhost.example.com:80"}, 403),
        ({"Origin": None, "Content-Type": "text/plain"}, 415),
        ({"Content-Length": str(listen_server.BODY_LIMIT_BYTES + 1)}, 413),
        ({"Content-Length": "-1"}, 411),
    ],
)
def test_pages_and_oversized_requests_are_refused(port, parent, warnings, headers, status):
    assert post(port, headers=headers).status == status
    assert not list(parent.iterdir())
    assert len(warnings) == 1


def test_a_pages_preflight_is_not_granted(port):
    reply = post(port, "", {"Origin": "https://example.com"}, method="OPTIONS")
    assert reply.status >= 400
    assert not reply.getheader("Access-Control-Allow-Origin")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff\xfe{",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"name": 1, "tests": []}',
        b'{"name": "a", "tests": [1]}',
        b'{"name": "a", "tests": [{"input": "1"}]}',
        pytest.param(json.dumps(PROBLEM | {"tests": PROBLEM["tests"] * 501}), id="many"),
    ],
)
def test_a_body_that_is_no_problem_is_refused_and_the_next_is_served(port, parent, body):
    assert post(port, body).status == 400
    assert not list(parent.iterdir())
    assert post(port).status == 200


def test_a_stalled_request_is_hung_up_on(port, parent, monkeypatch):
    monkeypatch.setattr(listen_server, "REQUEST_SECONDS", 0.2)
    with socket.create_connection(("127.0.0.1", port), timeout=60) as stalled:
        stalled.sendall(b"POST / HTTP/1.1\r\nHost: loc")
        assert stalled.recv(100) == b""
    assert not list(parent.iterdir())


def test_a_stalled_request_holds_up_no_other(port, monkeypatch):
    monkeypatch.setattr(listen_server, "REQUEST_SECONDS", 600)
    with socket.create_connection(("127.0.0.1", port)) as stalled:
        stalled.sendall(b"POST / HTTP/1.1\r\n")
        assert post(port).status == 200


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("../../up", "up"),
        ("/tmp/x", "tmp-x"),
        ("..", "problem"),
        ("", "problem"),
        ("-rf $(x) `y`; z", "rf-x-y-z"),
        ("a\nformat: 9\n# b", "a-format-9-b"),
        ("Brain's Photos", "brains-photos"),
        ("뱀과 사다리 게임", "뱀과-사다리-게임"),
        pytest.param("𝒳" * 10 + "𠀀" * 400, "x" * 10 + "𠀀" * 38, id="long"),
        ("no", "no"),
    ],
)
def test_a_name_is_only_text(port, parent, name, folder):
    assert post(port, name=name).status == 200
    assert os.listdir(parent) == [folder]
    assert os.listdir(parent.parent) == [parent.name]
    assert statement_in(parent / folder).name == (" ".join(name.split()) or None)


def test_control_characters_in_a_name_are_stored_visibly(port, parent):
    assert post(port, name="a\x1b[2J\0\ud800").status == 200
    (folder,) = parent.iterdir()
    assert statement_in(folder).name == r"a\x1b[2J\x00\ud800"


@pytest.mark.parametrize("limit", [0, -1, None, "2 s", True, float("nan"), 10**400])
def test_a_senseless_limit_is_left_out(port, parent, limit):
    assert post(port, timeLimit=limit, memoryLimit=limit).status == 200
    stored = statement_in(parent / "a-add-them")
    assert (stored.time_limit, stored.memory_limit_mb) == (None, None)


def test_nothing_is_overwritten(port, parent, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (parent / "a-add-them").symlink_to(elsewhere)
    (parent / "a-add-them-2").write_text("mine")
    post(port)
    (sample := parent / "a-add-them-3/test/sample-1.in").write_text("edited")
    post(port)
    post(port, url="https://codeforces.com/contest/2/problem/A")
    assert sorted(os.listdir(parent)) == [f"a-add-them{end}" for end in ("", "-2", "-3", "-4")]
    assert not list(elsewhere.iterdir())
    assert (parent / "a-add-them-2").read_text() == "mine"
    assert sample.read_text() == "edited"


def test_a_port_in_use_is_passed_over_or_else_named(port, parent):
    with listening(parent, [port, 0], print, print) as other:
        assert other != port
    with (
        pytest.raises(UsageError, match=f"port {port}: .* --port"),
        listening(parent, [port], print, print),
    ):
        pass


def test_it_binds_to_loopback_alone(port):
    def addresses(table):
        with open(table) as lines:
            sockets = (line.split()[1].split(":") for line in list(lines)[1:])
            return {address for address, own in sockets if int(own, 16) == port}

    assert addresses("/proc/net/tcp") == {"0100007F"}
    if os.path.exists("/proc/net/tcp6"):
        assert addresses("/proc/net/tcp6") <= {"0" * 24 + "01000000"}


def test_format_1_of_the_statement_still_opens(write, tmp_path):
    path = write(
        "statement.yaml",
        "format: 1\nname: Loto\nurl: https://example.com/loto\njudge: luogu\ntime_limit: 0.05\n"
        "memory_limit: 5\ntolerance: 1e-6\ninteractive: true\ninput_file: a.in\noutput_file: b\n",
    )
    assert statement_in(tmp_path) == Statement(
        "Loto", "https://example.com/loto", "luogu", 0.05, 5, 1e-6, True, "a.in", "b", path
    )


def test_a_statement_from_a_later_release_says_so(write, tmp_path):
    write("statement.yaml", "format: 2\nnew_key: 1\n")
    with pytest.raises(UsageError, match="upgrade ojstress"):
        statement_in(tmp_path)


def test_a_judges_files_come_with_the_click(ojstress, write, tmp_path):
    files = {key: {"type": "file", "fileName": f"{key}.txt"} for key in ("input", "output")}
    store(parse_problem(json.dumps(PROBLEM | files).encode()), tmp_path)
    total = "sum(map(int, open('input.txt').read().split()))"
    write("a-add-them/a.py", f"print({total}, file=open('output.txt', 'w'))")
    assert "passed 2 " in ojstress("test").stdout


def test_from_a_click_to_a_verdict(ojstress, write):
    with ojstress.start("listen", "--port", 0) as listener:
        try:
            post(int(re.search(r"localhost:(\d+)", listener.stdout.readline())[1]))
            told = listener.stdout.readline()
        finally:
            listener.send_signal(signal.SIGINT)
        assert listener.wait(60) == 130
    assert told == "a-add-them/: 2 samples, 1.5 s, 64 MB, codeforces\n"
    write("a-add-them/a.py", "print(sum(map(int, input().split())))")
    shown = ojstress("test").stdout
    assert "passed 2 " in shown
    assert "of 1.5 s, 64 MB" in shown
