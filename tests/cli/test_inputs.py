"""`gen`, `validate` and `explain`."""

from xml.etree import ElementTree

from snakes_and_ladders.oracle import answer

BOARD = "2 1\n2 60\n35 98\n65 30\n"
FORMS = {
    "CRLF": BOARD.replace("\n", "\r\n").encode(),
    "byte-order mark": BOARD.encode("utf-8-sig"),
    "UTF-16": BOARD.encode("utf-16"),
    "blank lines": BOARD.replace("\n", "\n\n").encode(),
    "extra spaces": BOARD.replace(" ", "   ").encode(),
    "unusual spaces": BOARD.replace(" ", "\xa0").encode(),
    "no newline": BOARD.strip().encode(),
}


def test_validate_tells_legality_from_formatting(ojstress, write):
    files = [write(f"{n}.txt", content).name for n, content in enumerate(FORMS.values())]
    clean, *lines = ojstress("validate", "-", *files, input=BOARD).stdout.splitlines()
    assert clean == "✓ -: legal"
    assert lines[::2] == [f"✓ {file}: legal" for file in files]
    assert all(flaw in line for flaw, line in zip(FORMS, lines[1::2], strict=True))


def test_validate_names_the_line_in_the_file_as_it_was_saved(ojstress, write):
    write("b.txt", "\n1 1\r\n\r\n2 60\r\n30 65\r\n")
    assert ojstress("validate", "b.txt", code=1).stdout.startswith(
        "✗ b.txt:5: snake 30 → 65 goes up"
    )


def test_explain_reads_a_messy_file_as_the_clean_one(ojstress, write, tmp_path):
    clean = ojstress("explain", "-", "--svg", "b.svg", input=BOARD).stdout
    assert clean.startswith("answer: 4\nbest route: 1 → 2 ↑ 60")
    assert ElementTree.parse(tmp_path / "b.svg").getroot().tag.endswith("svg")
    messy = "\r\n " + BOARD.replace("\n", " \r\n\r\n").replace(" ", "\t ")
    assert ojstress("explain", write("b.txt", messy.encode("utf-16"))).stdout == clean


def test_a_reported_origin_replays_its_case(ojstress, wrong, write):
    write("echo.py", "import sys; print(sys.stdin.read())")
    words = ("--no-corpus", "--fresh", "--family", "largest")
    origin = ojstress.result("stress", "echo.py", *words, code=1)["case_results"][0]["origin"]
    board = ojstress(*origin.split()).stdout
    assert board == ojstress(*origin.split()).stdout
    assert board.startswith("15 15\n")


def test_gen_writes_cases_with_their_answers(ojstress, tmp_path):
    ojstress("gen", "--cases", 4, "--out", "t")
    inputs = list((tmp_path / "t").glob("*.in"))
    assert len(inputs) == 4
    assert all(answer(path.read_text()) == path.with_suffix(".out").read_text() for path in inputs)
    assert "snake_beneficial\n    " in ojstress("gen", "--list").stdout
