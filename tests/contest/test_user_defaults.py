import pytest

from harness import assert_survives
from harness.errors import UsageError
from harness.problem.user_defaults import UserDefaults, load_defaults


@pytest.fixture
def defaults(write, tmp_path, monkeypatch):
    """defaults(text) makes that the user's file."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda text: write("config/ojstress/defaults.yaml", text)


def test_format_1_still_opens(defaults, write, tmp_path):
    write("acl/dsu", "")
    path = defaults(
        "format: 1\njudge: AtCoder\ninclude: [~/acl]\npython: pypy3\n"
        "cflags:\n  c++: -DLOCAL -DNAME='a b'\n  rust: [-C, overflow-checks]\n"
    )
    flags = {"cpp": ("-DLOCAL", "-DNAME=a b"), "rust": ("-C", "overflow-checks")}
    assert load_defaults() == UserDefaults(path, "atcoder", (tmp_path / "acl",), flags, "pypy")


def test_plain_flags_are_for_c_and_cpp_alone(defaults):
    defaults("format: 1\ncflags: -DLOCAL\xa0-g\n")
    assert load_defaults().cflags == dict.fromkeys(("c", "cpp"), ("-DLOCAL", "-g"))


@pytest.mark.usefixtures("defaults")
def test_with_no_file_there_are_no_defaults():
    assert load_defaults() == UserDefaults()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("judge: kattis", ":1: .*no value for 'format'"),
        ("format: 2\nnew: 1", ":1: .*upgrade ojstress"),
        ("format: 1\njudge: codeforce", ":2: .*did you mean 'codeforces'"),
        ("format: 1\nflags: -g", ":2: .*did you mean 'cflags'"),
        ("format: 1\ninclude: gone", ":2: .*gone is not a folder"),
        ("format: 1\ncflags: -D'a", ":2: .*mend its quotes"),
        ("format: 1\ncflags:\n  cobol: -g", ":3: unknown language 'cobol'"),
        ("format: 1\npython: java", ":2: python cannot be 'java'"),
    ],
)
def test_a_mistake_is_told_with_its_line(defaults, text, complaint):
    defaults(text)
    with pytest.raises(UsageError, match=rf"defaults\.yaml{complaint}"):
        load_defaults()


@pytest.mark.needs("c")
def test_the_report_names_the_settings_that_had_an_effect_and_flags_win(
    ojstress, defaults, write, sample
):
    sample(), write("lib/three.h", "#define THREE 3"), write("unused/x.h", "")
    write("a.c", '#include <stdio.h>\n#include <three.h>\nint main() { printf("%d", THREE * N); }')
    defaults("format: 1\njudge: luogu\ninclude: [~/unused, ~/lib]\ncflags: -DN=1\npython: pypy\n")
    shown = " ".join(ojstress("test").stdout.split())
    used = f"judge luogu, cflags -DN=1, include {ojstress.folder / 'lib'} "
    assert f"from ~/config/ojstress/defaults.yaml: {used}" in shown
    flags = ("--judge", "none", "--cflags", "-DN=2", "--include", ojstress.folder / "lib")
    document = ojstress.json("judge", "a.c", "--case", "test", *flags, code=1)
    assert (document["defaults"], document["results"][0]["counterexample"]["actual"]) == (None, "6")


@pytest.mark.needs("pypy")
def test_the_language_of_py_files_is_a_default_too(ojstress, defaults, adder, sample):
    adder("a.py"), sample(), defaults("format: 1\npython: pypy\n")
    document = ojstress.json("test")
    assert document["results"][0]["language"] == "PyPy"
    assert document["defaults"]["settings"] == ["python pypy"]


def test_the_api_never_reads_the_file(defaults, adder, generator):
    defaults("not: [even yaml")
    with pytest.raises(AssertionError, match="wrong answer"):
        assert_survives(adder("a.py", "b += 1"), ref=adder("r.py"), gen=generator(), cases=1)
