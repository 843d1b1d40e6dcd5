"""The ways to say that the judge uses files."""

IN_FILES = "a, b = map(int, open('sum.in').read().split())\nprint({}, file=open('sum.out', 'w'))\n"
RIGHT, WRONG = IN_FILES.format("a + b"), IN_FILES.format("a + b + (a > 2)")
FLAGS = ("--input-file", "sum.in", "--output-file", "sum.out")
KEYS = "format: 1\ninput_file: sum.in\noutput_file: sum.out\n"


def test_a_statement_names_them_and_a_brute_force_need_not_use_them(
    ojstress, write, sample, adder, generator
):
    write("statement.yaml", KEYS), write("a.py", RIGHT), sample(), adder("brute.py"), generator()
    report = ojstress.json("test", "a.py", "--cases", 10, "-j", 1)
    assert (report["warnings"], report["results"][0]["notes"]) == ([], [])


def test_flags_name_them_for_the_reference_too(ojstress, write, generator):
    write("a.py", WRONG), write("ref.py", RIGHT), generator()
    words = ("--ref", "ref.py", "--gen", "gen.py", "-j", 1, *FLAGS)
    shown = ojstress("stress", "a.py", *words, code=1).stdout
    assert "wrong answer" in shown
    assert "expected 3, got 4" in shown


def test_a_problem_folder_names_them_beside_a_programs_own_data(ojstress, write, sample):
    write("problem.yaml", KEYS), sample("cases/1"), write("zero.dat", "0")
    write("a.py", "zero = int(open('zero.dat').read())\n" + IN_FILES.format("a + b + zero"))
    assert ojstress.result("judge", "a.py")["verdict"] == "AC"


def test_a_name_with_a_folder_is_refused_with_its_place(ojstress, write, sample):
    write("problem.yaml", "format: 1\ninput_file: ../x\n"), sample("cases/1"), write("a.py", "")
    assert "problem.yaml:2: '../x' cannot be" in ojstress("judge", "a.py", code=2).stderr


def test_a_statement_with_such_a_name_still_opens(ojstress, write, sample, adder):
    write("statement.yaml", "format: 1\ninput_file: in/x\n"), sample(), adder("a.py")
    assert "statement.yaml: 'in/x' cannot be" in ojstress("test").stderr
