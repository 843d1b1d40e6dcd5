"""Whatever a file holds, nothing but our own error comes out of reading it."""

from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import UsageError
from harness.judging.cases.files import admit
from harness.judging.jury.jury import open_jury
from harness.problem.loading import BUNDLED, load_folder
from harness.problem.recipe import read_recipe

KEYS = ["format", "name", "references", "generators", "time_limit", "compare", "include", "cases"]
KEYS += ["checker", "mistakes", "input", "seed", "family", "codes", "title", "timeLimitMs"]
PIECES = [*KEYS, *"\n\n  :-[]{},|>\"'#?\t\\1", ": ", "&a ", "*a", "!!int ", '"\\0"', '"\\ud800"']
PIECES += ["---", "%TAG", "1e999", "x" * 300, "a:b", '"\\UFFFFFFFF"']

values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=8) | st.just("correct.py"),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4)
    ),
    max_leaves=8,
)
plausible = st.dictionaries(st.sampled_from(KEYS), values, max_size=3).map(
    lambda keys: yaml.safe_dump({"format": 1, **keys})
)
soup = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
yaml_files = st.binary(max_size=40) | (plausible | soup | soup.map("format: 1\n".__add__)).map(
    str.encode
)


@pytest.mark.parametrize("name", ["problem.yaml", "metadata.yaml", "recipe.yaml"])
@settings(max_examples=150)
@given(content=yaml_files)
def test_yaml_readers_give_a_result_or_name_the_file(tmp_path_factory, name, content):
    folder = tmp_path_factory.getbasetemp() / f"fuzz-{name}"
    folder.mkdir(exist_ok=True)
    (folder / "correct.py").touch()
    extra = b"references: correct.py\n" * (name == "problem.yaml" and content.endswith(b"\n"))
    (folder / name).write_bytes(content + extra)
    try:
        read_recipe(folder / name) if name == "recipe.yaml" else load_folder(folder)
    except UsageError as error:
        assert name in str(error)


@pytest.fixture(scope="module")
def jury():
    with open_jury(load_folder(BUNDLED).without_solvers()) as jury:
        yield jury


BOARD = "2 1\n7 20\n13 99\n3 2\n"
edits = st.tuples(
    st.integers(0, len(BOARD)), st.integers(0, 3), st.text("019 \n\r\t-+.\0٣\ufeff", max_size=3)
)


@settings(max_examples=200)
@given(
    st.binary(max_size=30)
    | edits.map(lambda e: (BOARD[: e[0]] + e[2] + BOARD[e[0] + e[1] :]).encode())
)
def test_a_board_is_refused_or_cleaned_into_a_valid_one(jury, content):
    with suppress(UsageError):
        assert jury.validate([admit(jury, content, "board.txt").data]) == [None]
