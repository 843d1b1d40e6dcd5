import pytest

from harness.errors import ProblemFault, UsageError
from harness.problem.manifest import load_manifest
from harness.settings.limits import MB, Limits

CLEAN = "format: 1\nname: 007\ntime_limit: 1.5\nmemory_limit: 64\nreferences:\n  - sub/ref.py\n"


@pytest.fixture
def load(write, tmp_path):
    write("sub/ref.py", "")

    def load(content):
        write("problem.yaml", content)
        return load_manifest(tmp_path)

    return load


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        f"# 문제\n{CLEAN}".encode("cp949"),
        f"---\n{CLEAN}\n\n---\n",
        CLEAN.replace("1.5", '"1.5"').replace("/", "\\").rstrip(),
        CLEAN.replace("\n  - ", " ") + "checker:\n",
    ],
)
def test_every_way_of_saving_it_reads_the_same(load, tmp_path, content):
    problem = load(content)
    assert (problem.name, problem.limits) == ("007", Limits(1.5, 64 * MB))
    assert [part.path for part in problem.references] == [tmp_path / "sub/ref.py"]


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("genrators: g.py", r":7: unknown key 'genrators'; did you mean 'generators'\?"),
        ("compare: line", r":7: compare cannot be 'line'; did you mean 'lines'\?"),
        ("tolerance: 1,5", ":7: tolerance is '1,5'; write a plain number"),
        ("name: again", ":7: 'name' is given twice"),
        ("checker: nope.py", ":7: 'nope.py' is not in "),
        ("checker: [a, b]", ":7: checker must be one value"),
        ("checker: nope:check", ":7: nope:check: there is no nope.py"),
        ("shrinker: sub/ref.py", ":7: shrinker is 'sub/ref.py'; name a Python hook"),
        ("include:\n\t- x", ":8: not valid YAML: .* not tabs"),
        ("compare:\xa0lines\nchecker: x", ":7: not valid YAML: it has a no-break"),
        ("```", ":7: not valid YAML: remove the ```"),
        ("include: \x07", ":7: holds control character 0x7"),
        ("include: " + "[" * 100_000, ":7: nested deeper than 20"),
        ("include: [&a x" + ", *a" * 101 + "]", ":7: more than 100 aliases"),
        ("include: &a [*a]", ":7: each item of include must be one value"),
        ("#" * MB, ": larger than 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_reported_with_its_file_line_and_fix(load, addition, message):
    with pytest.raises(UsageError, match=rf"problem\.yaml{message}"):
        load(CLEAN + addition)


def test_a_later_format_asks_for_an_upgrade_before_its_keys_are_judged(load):
    with pytest.raises(UsageError, match=r"format 2 .* upgrade ojstress"):
        load("format: 2\nnovelty: 1\n")


def test_a_kattis_package_is_told_apart(load):
    with pytest.raises(UsageError, match="Kattis"):
        load("name: Hello\nlicense: cc0\nlimits:\n  memory: 512\n")


def test_a_hook_may_not_take_a_library_modules_name(load, write):
    write("queue.py", "def check(text): pass")
    with pytest.raises(UsageError, match="'queue' is taken"):
        load(CLEAN + "validator: queue:check")


def test_a_hook_that_breaks_on_import_is_the_problems_fault(load, write):
    write("broken_hooks.py", "\n1 / 0")
    with pytest.raises(ProblemFault, match=r"ZeroDivisionError.*broken_hooks\.py:2"):
        load(CLEAN + "validator: broken_hooks:check")


def test_two_problems_may_use_the_same_module_names(write, tmp_path):
    for name in "ab":
        write(f"{name}/my_hooks.py", "from my_sibling import NAME\ndef solve(text): return NAME")
        write(f"{name}/my_sibling.py", f"NAME = '{name}'")
        write(f"{name}/problem.yaml", "format: 1\nreferences: my_hooks:solve")
    problems = [load_manifest(tmp_path / name) for name in "ab"]
    assert [problem.references[0].function("") for problem in problems] == ["a", "b"]
    assert not list(tmp_path.rglob("__pycache__"))


def test_a_header_narrows_what_a_wrong_program_may_get(load, write):
    write("solutions/wrong/a.cpp", "// expect: TLE, MLE\n// sanitize: yes\n")
    write("solutions/wrong/b.py", "")
    narrowed, open_ = load(CLEAN).known_wrong
    assert (narrowed.verdicts, narrowed.sanitize) == ({"TLE", "MLE"}, True)
    assert open_.verdicts == {"WA", "TLE", "MLE", "RE", "OLE"}
    write("solutions/wrong/b.py", "\n# expect: WRONG\n")
    with pytest.raises(UsageError, match=r"b\.py:2: 'WRONG' is not a failing verdict"):
        load(CLEAN)
