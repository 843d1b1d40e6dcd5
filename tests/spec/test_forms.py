"""Each typed form keeps its whole meaning, or gets a warning. The table is in forms.txt."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from harness.hooks import InvalidInput
from harness.inputs.spec import parse_spec
from harness.inputs.spec.lint import spelling

ROOT = Path(__file__).parents[2]


class Form(NamedTuple):
    text: str
    accepted: list
    refused: list
    warning: str | None


def read_forms():
    table = (Path(__file__).parent / "forms.txt").read_text(encoding="utf-8")
    for text, details in re.findall(r"^([^#\s].*)\n((?:  .*\n)+)", table, re.MULTILINE):
        said = {line[2]: line[4:] for line in details.splitlines()}
        accepted, refused = (said[mark].split(" | ") if mark in said else [] for mark in "+-")
        yield Form(text.replace("⏎", "\n"), accepted, refused, said.get("!"))


def is_valid(spec, data):
    try:
        spec.validate(data)
    except InvalidInput:
        return False
    return True


def assert_judges(spec, form):
    inputs = [*form.accepted, *form.refused]
    valid = [text for text in inputs if is_valid(spec, text.replace("/", "\n").encode() + b"\n")]
    assert valid == form.accepted


@pytest.mark.parametrize("form", list(read_forms()), ids=lambda form: form.text[-40:])
def test_a_form_keeps_its_meaning_or_gets_a_warning(form):
    spec = parse_spec(form.text, "my.spec")
    assert_judges(spec, form)
    warnings = "\n".join(spec.warnings)
    if form.warning:
        assert form.warning in warnings
    else:
        assert not warnings
    assert is_valid(spec, spec.small_case())
    assert_judges(parse_spec(spec.plain_form(), "plain"), form)


def test_plain_specs_get_no_warning_and_their_plain_form_makes_the_same_cases(written_specs):
    files = [*ROOT.glob("examples/specs/*.spec"), *ROOT.glob("benchmarks/k*/*/*.spec")]
    for text in [*written_specs, *(path.read_text(encoding="utf-8") for path in files)]:
        spec = parse_spec(text, "spec")
        plain = parse_spec(spec.plain_form(), "plain")
        assert spec.warnings == plain.warnings == [], text
        assert plain.bounds == spec.bounds, text
        assert is_valid(spec, plain.small_case()), text
        assert is_valid(plain, spec.small_case()), text


def test_a_large_case_keeps_to_a_range_and_is_free_outside_it(family):
    text = "n k; a[n]; 1 <= n <= 5e4; k = n // 2; -1e9 <= a <= 1e9; 5 <= a_i <= 9 (k < i <= n)"
    n, k, *a = map(int, family(parse_spec(text, "spec"), "largest").generate(0).split())
    assert n == 50_000
    assert set(a[k:]) <= {5, 6, 7, 8, 9}
    assert min(a[:k]) < -(10**8)


def test_a_range_that_covers_its_list_changes_no_case(family):
    text = "n; a[n]; 1 <= n <= 999; 1 <= a_i <= 1e9 {}; a_i < a_{{i+1}} {}"
    specs = [text.format("", ""), text.format("(1 <= i <= n)", "(1 <= i <= n - 1)")]
    bare, ranged = (family(parse_spec(each, "spec"), "largest") for each in specs)
    assert ranged.generate(1) == bare.generate(1)


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        ("1 <= a <= 1e9; a_i < a_{i+1} (2 <= i < n)", 19_000),
        ("1 <= a <= 3; a_i != a_{i+1} (2 <= i < n)", 3),
        ("1 <= a <= 1e9; a_i <= a_{i+1} (1 <= i < 99); a_i >= a_{i+1} (99 <= i < n)", 19_000),
    ],
)
def test_a_range_on_neighbours_leaves_a_large_case_its_size_and_variety(family, rules, values):
    spec = parse_spec(f"n; a[n]; 1 <= n <= 2e4; {rules}", "spec")
    data = family(spec, "largest").generate(0)
    n, *a = map(int, data.split())
    assert is_valid(spec, data)
    assert n == 20_000
    assert len(set(a)) >= values


@pytest.mark.parametrize(
    ("slips", "lint"),
    [
        (spelling.IN_A_BOUND, spelling.slips_in_count),
        (spelling.IN_A_RULE, spelling.slips_in_count),
        (spelling.AS_TYPED, lambda typed: spelling.slips_in_rule(typed, "")),
        (spelling.IN_A_PATTERN, spelling.slips_in_pattern),
        (spelling.IN_A_CLASS, lambda letters: spelling.slips_in_pattern(f"[{letters}]")),
    ],
)
def test_each_doubtful_spelling_gets_its_own_warning(slips, lint):
    for slip in slips:
        words = max(re.split(r"[{}]", slip.warning), key=len)
        assert any(words in warning for warning in lint(slip.example)), slip.example
