import pytest

SAMPLES = ("3\n2 3 1\n", "5\n4 1 5 2 3\n")


@pytest.fixture
def samples(write):
    for number, text in enumerate(SAMPLES, 1):
        write(f"test/sample-{number}.in", text)
        write(f"test/sample-{number}.out", "an answer, which is no sample\n")


@pytest.mark.usefixtures("samples")
def test_a_folder_gives_the_draft_that_its_inputs_give(ojstress):
    draft = ojstress("spec", "test").stdout
    assert "\nn\na[n]\n" in draft
    assert "\npermutation(a)\n" in draft
    assert ojstress("spec", "test/sample-2.in", "test/sample-1.in").stdout == draft


def test_a_sample_as_windows_saves_it_gives_the_same_draft(ojstress, tmp_path):
    (tmp_path / "1.in").write_bytes("5 \r\n\r\n4\t1  5 2 3".encode("utf-16"))
    assert ojstress("spec", "1.in").stdout == ojstress("spec", "-", input=SAMPLES[1]).stdout


@pytest.mark.usefixtures("samples")
def test_out_writes_a_new_file_and_spares_an_old_one(ojstress, tmp_path):
    ojstress("spec", "test", "--out", "input.spec")
    assert (tmp_path / "input.spec").read_text() == ojstress("spec", "test").stdout
    (tmp_path / "input.spec").write_text("edited")
    assert "exists already" in ojstress("spec", "test", "--out", "input.spec", code=2).stderr
    assert (tmp_path / "input.spec").read_text() == "edited"


@pytest.mark.usefixtures("samples")
def test_inputs_too_large_to_read_quickly_are_named(ojstress, write):
    write("test/huge.in", "1 " * 2_500_000)
    assert "left out 1 input, from test/huge.in" in ojstress("spec", "test").stderr
    assert "test/huge.in: too large" in ojstress("spec", "test/huge.in", code=2).stderr


def test_a_missing_file_and_a_program_are_refused(ojstress, write):
    assert "1.in: no such file" in ojstress("spec", "1.in", code=2).stderr
    write("sol.cpp", "int main() {}\n")
    assert "sol.cpp: this is a program" in ojstress("spec", "sol.cpp", code=2).stderr
