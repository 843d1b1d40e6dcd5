"""Each typed form keeps its whole meaning, or gets a warning. The table is in forms.txt."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from harness.hooks import InvalidInput
from harness.inputs.spec import parse_spec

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
    warnings = "\n".join(spec.warnings("my.spec"))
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
        assert spec.warnings("spec") == plain.warnings("plain") == [], text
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
