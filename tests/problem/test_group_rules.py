"""A group's `rules`, from problem.yaml to the spec that they narrow."""

import pickle
import subprocess
import sys

import pytest

from harness.errors import UsageError
from harness.hooks import InvalidInput
from harness.problem.groups import open_rules, within
from harness.problem.loading import load_folder

SPEC = """n x
a[n]
s
op
1 <= n <= 1000
1 <= x <= 9
0 <= a <= 1000
s matches [a-z"\\\\]{1,50}
op matches add|del
if x = 9 then n >= 2
"""
HEAD = "format: 1\nspec: in.spec\ngroups:\n  - name: small\n    points: 40\n    cases: small-*\n"


@pytest.fixture
def load(lay):
    """load(text) is a problem whose group has `rules:` on line 7, and then that text."""

    def load(rules, spec=SPEC, head=HEAD):
        return load_folder(lay({"problem.yaml": f"{head}    rules:{rules}\n", "in.spec": spec}))

    return load


def narrowed(problem):
    return within(problem, problem.groups[0])


@pytest.mark.parametrize(
    "rules",
    [
        " n <= 5; a <= 7",
        " n <= 5; a[i] <= 7  # a comment",
        " |\n      n <= 5  # a comment\n\n        a <= 7",
        " >\n      n <= 5;\n      a <= 7\n",
        "\n      n <= 5;\n      a <= 7",
        "\n      - n <= 5\n      -\n      - a[i] <= 7",
        " [n <= 5, a <= 7]",
        " [n <= 5, 'a[i] <= 7']",
        ' "n <= 5\\na <= 7"',
        " 1 ≤ N ≤ 5; $a_i \\le 7$",
    ],
)
def test_each_way_to_write_rules_gives_the_same_bounds(load, rules):
    problem = load(rules)
    bounds = narrowed(problem).spec.bounds
    assert (bounds["n"], bounds["a"]) == ((1, 5), (0, 7))
    assert open_rules(problem) == []


@pytest.mark.parametrize(
    ("rules", "good", "bad"),
    [
        (" x in {1, 2}", "1 2\n0\nz\nadd\n", "1 3\n0\nz\nadd\n"),
        (' "|s| <= 2"', "1 1\n0\nzz\nadd\n", "1 1\n0\nzzz\nadd\n"),
        (" s matches [ab]+", "1 1\n0\nabba\nadd\n", "1 1\n0\nabc\nadd\n"),
        (" s matches [ab]+", f"1 1\n0\n{'a' * 50}\nadd\n", f"1 1\n0\n{'a' * 51}\nadd\n"),
        (" s matches [a-z]{2,n}; n <= 9", "2 1\n0 0\nab\nadd\n", "2 1\n0 0\nabc\nadd\n"),
        (' s matches [a"\\\\]+', '1 1\n0\na"\\\nadd\n', "1 1\n0\nb\nadd\n"),
        (' op in {"add"}', "1 1\n0\nz\nadd\n", "1 1\n0\nz\ndel\n"),
    ],
)
def test_rules_narrow_what_is_valid_and_what_is_made(load, rules, good, bad):
    small = narrowed(load(rules))
    spec = pickle.loads(pickle.dumps(small.spec))
    spec.validate(good.encode())
    with pytest.raises(InvalidInput):
        spec.validate(bad.encode())
    (largest,) = (family for family in small.generators if family.name == "largest")
    spec.validate(largest.part.function(1))


@pytest.mark.parametrize(
    ("rules", "line", "told"),
    [
        (" m <= 5", 7, "'m' is not in the layout"),
        (" |\n      n <= 5\n\n      a <=", 10, ""),
        ("\n      - n <= 5\n      - n > 2000", 9, "contradicts"),
        (" n > 2000", 7, "1 <= n <= 1000 (in.spec:5); loosen one"),
        (" n", 7, "'n' is a line of the layout, and not a rule; write a condition"),
        (" k (1 <= k <= 5)", 7, "is a line of the layout"),
        (" x has 2 decimals", 7, "only the spec can give x its decimals"),
        (" n matches [12]", 7, "n is not a string in the spec"),
        (" op matches add", 7, 'write rules such as op in {"x", "y"}'),
        (" s matches [01]+", 7, "has no letter of"),
        ("\n      n <= 5\n      a <= 7", 8, "YAML joins these lines into one; write `rules: |`"),
        (" >\n      n <= 5\n      a <= 7", 7, "YAML joins these lines"),
        (" [1 <= n, x <= 5]", 7, "YAML cuts the list at the comma after '1 <= n'"),
        (" [a <= 1,000]", 7, "YAML cuts the list"),
        (" [min(n, x) <= 5]", 7, "YAML cuts the list"),
        (" {n: 5}", 7, "write a condition such as n <= 100"),
    ],
)
def test_a_faulty_rule_is_named_with_its_line_and_its_group(load, rules, line, told):
    with pytest.raises(UsageError) as raised:
        open_rules(load(rules))
    message = str(raised.value)
    assert message.startswith(f"problem.yaml:{line}: in the rules of the group 'small', ")
    assert told in message


@pytest.mark.parametrize("rules", [" |s| <= 5", " [n <= 5, a[i] <= 7]"])
def test_a_rule_that_is_not_yaml_is_told_to_take_quotes(load, rules):
    with pytest.raises(UsageError, match=r"problem.yaml:7: not valid YAML: .* needs quotes"):
        load(rules)


def test_rules_without_a_spec_are_an_error_only_when_they_are_needed(load):
    problem = load(" n <= 5", head=HEAD.replace("spec: in.spec", "name: none"))
    with pytest.raises(UsageError, match=r"problem.yaml:7: the group 'small' .* give --spec"):
        narrowed(problem)


def test_only_the_warnings_about_a_rule_are_the_groups(load):
    """The spec has a doubtful line of its own, and one that never applies within the group."""
    problem = load("\n      - x = 1\n      - n <= 109", SPEC + "a <= 109\n")
    (warning,) = open_rules(problem)
    assert warning.startswith("problem.yaml:9: in the rules of the group 'small', 109 is read")


def test_loading_a_problem_reads_no_rule(load):
    load(" n <= 5", head=HEAD.replace("spec: in.spec", "name: none"))
    code = (
        "import sys, pathlib; from harness.problem.loading import load_folder; "
        "load_folder(pathlib.Path()); sys.exit('harness.inputs.spec' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
