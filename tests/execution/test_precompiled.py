"""Precompiled headers, tried on a small stand-in for testlib.h so that they are quick to make."""

import fcntl

import pytest

from harness.execution import precompiled
from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder
from harness.execution.source import read_source
from harness.system.folders import cache_folder

pytestmark = pytest.mark.needs("cpp")

# The warning is given only where the text is read, which shows whether it was.
TESTLIB = """#ifndef _TESTLIB_H_
#define _TESTLIB_H_
#warning text
extern "C" int printf(const char *, ...);
#ifndef N
#define N %d
#endif
inline int n() { return N; }
#endif
"""


@pytest.fixture
def outcome(write, run_cold, sandbox, tmp_path, tmp_path_factory, monkeypatch):
    """outcome(above, flags) is what a new program prints, and whether the header was compiled."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("OJSTRESS_NO_PRECOMPILE", raising=False)
    write("testlib.h", TESTLIB % 1)

    def outcome(above="", flags=()):
        scratch = tmp_path_factory.mktemp("scratch")
        code = f'{above}#include "testlib.h"\nint main() {{ printf("%d", n()); }} // {scratch}'
        source = read_source(write("a.cpp", code), own=True)
        built = build(source, BuildOptions(flags), Builder(scratch, sandbox))
        for path in cache_folder().glob("headers-v1/lock"):
            with path.open() as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)  # Waits for the one in the making.
        read = "#warning text" in (built.folder / "warnings.txt").read_text()
        return int(run_cold(built)[1].stdout), "text" if read else "precompiled"

    return outcome


def made():
    return list(cache_folder().glob("headers-v1/*/*.gch"))


def test_it_serves_the_next_build_unless_that_would_change_the_meaning(outcome, write):
    assert outcome() == (1, "text")
    assert outcome("// a\n/* b */\n") == (1, "precompiled")
    assert outcome("#define N 2\n") == (2, "text")
    assert outcome('#pragma GCC optimize("O3")\n') == (1, "text")
    assert outcome(flags=("-DN=3",)) == (3, "text")
    write("testlib.h", TESTLIB % 4)
    assert [outcome(), outcome()] == [(4, "text"), (4, "precompiled")]


def test_a_damaged_one_is_dropped_and_accuses_nobody(outcome):
    outcome()
    (header,) = made()
    header.write_bytes(header.read_bytes()[: header.stat().st_size // 2])
    assert outcome() == (1, "text")
    assert made() == []


def test_only_a_few_are_kept_and_none_if_turned_off(outcome, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("OJSTRESS_NO_PRECOMPILE", "1")
        outcome()
    assert made() == []
    monkeypatch.setattr(precompiled, "MOST_KEPT", 2)
    for value in "123":
        outcome(flags=(f"-DN={value}",))
    assert len(made()) == 2
