from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.errors import UsageError
from harness.problem.recipe import parse_recipe, with_entry

PATH = Path("recipe.yaml")
LAYOUTS = [
    "format: 1\ncases:\n",
    "cases: []  # none yet\nformat: 1",
    "format: 1\ncases:\n- name: a  # first\n  input: |\n    1\n\n# the end\n",
    "# top\ncases:\n    -   name: a\n        family: f\n        seed: 3\nformat: 1\n",
    "format: 1\ncases:\n  - {name: a, input: '1'}",
]


@given(st.sampled_from(LAYOUTS), st.text(" \n#:-1가\t", max_size=12), st.text("a: #'", max_size=6))
def test_adding_keeps_the_other_cases_and_all_comments(layout, input, why):
    text = with_entry(layout, PATH, "007", why, input)
    *old, new = parse_recipe(text, PATH)
    assert (old, new.name, new.input) == (parse_recipe(layout, PATH), "007", input)
    assert all(line[line.index("#") :] in text for line in layout.split("\n") if "#" in line)


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("{name: ../x, input: '1'}", "'../x' cannot name a case"),
        ("{name: A, input: '1'}", "two cases are called 'A'"),
        ("{name: b, family: f}", "case 'b' needs either `input`, `file`, or both"),
        ("{name: b, family: f, seed: 1.5}", "seed is '1.5'; write a whole number"),
        ("{name: b, imput: '1'}", "unknown key 'imput'; did you mean 'input'"),
    ],
)
def test_a_bad_case_is_reported_on_its_line(case, message):
    with pytest.raises(UsageError, match=f"recipe.yaml:4: {message}"):
        parse_recipe(f"format: 1\ncases:\n- {{name: a, input: '1'}}\n- {case}\n", PATH)
