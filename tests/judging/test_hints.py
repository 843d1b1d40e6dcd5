"""A hint is given when a run bears it out, and not because the source could be read that way."""

import pytest

HEAD = "#include <stdio.h>\n"
READ = 'int a = 0, b = 0; scanf("%d %d", &a, &b);'
FREOPEN = 'freopen("a.in", "r", stdin); freopen("a.out", "w", stdout);'
ADDER = "print(sum(map(int, input().split())))"
FILES = ("--input-file", "sum.in", "--output-file", "sum.out")


def adder(above="", first="", answer="a + b"):
    return f'{HEAD}{above}\nint main(void) {{ {first} {READ} printf("%d", {answer}); }}'


@pytest.fixture
def facts(ojstress, write):
    """facts(name, code, *flags) is what is said of a program that fails on `1 2`."""

    def facts(name, code, *flags, reference=None):
        write(name, code), write("1.in", "1 2\n")
        if reference:
            flags += ("--ref", write(*reference))
        else:
            write("1.out", "3\n")
        result = ojstress.result("judge", name, "--case", "1.in", "--problem", ".", *flags, code=1)
        return "\n".join(result["counterexample"]["facts"])

    write("problem.yaml", "format: 1\n"), write("cases/0.in", "0 0"), write("cases/0.out", "0")
    return facts


@pytest.mark.needs("c")
@pytest.mark.parametrize(
    "unused",
    [
        {"above": f"void never(void) {{ {FREOPEN} }}\n#define UNUSED {FREOPEN}"},
        {"first": f'if (fopen("a.in", "r")) {{ {FREOPEN} }}'},
    ],
    ids=["uncalled", "guarded"],
)
def test_a_freopen_that_did_not_run_is_not_blamed(facts, unused):
    assert facts("a.c", adder(**unused, answer="a - b"), reference=("ref.c", adder(**unused))) == ""


@pytest.mark.needs("c")
def test_nor_is_it_in_a_program_that_crashes_before_it_reads(facts):
    code = adder(
        f'void never(void) {{ {FREOPEN} fopen("C:/x/in.txt", "r"); }}', "__builtin_trap();"
    )
    assert "opens" not in facts("a.c", code)


@pytest.mark.needs("c")
@pytest.mark.parametrize(
    ("first", "said"),
    [
        (FREOPEN, ["--input-file a.in", "--output-file a.out"]),
        ('char s[9] = "sum"; freopen(__builtin_strcat(s, ".in"), "r", stdin);', ["opens sum.in"]),
        ('freopen("/home/me/in.txt", "r", stdin);', ["opens /home/me/in.txt"]),
    ],
    ids=["both", "joined", "elsewhere"],
)
def test_a_freopen_that_ran_is_named(facts, first, said):
    told = facts("a.c", adder(first=first))
    assert [words for words in said if words not in told] == []


@pytest.mark.needs("c")
def test_a_reference_that_reads_a_missing_file_is_doubted(facts):
    reference = ("ref.c", adder(first='freopen("a.in", "r", stdin);'))
    told = facts("a.py", ADDER, reference=reference)
    assert "ref.c may be the one at fault: it opens a.in" in told


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("open('add.in')", "it opens add.in, but the judge's input is in sum.in"),
        ("open('sum.in').read(); print(3)", "it prints to standard output, but the judge reads"),
        ("open('sum.in').read(); open('add.out', 'w').write('3')", "it writes add.out, but"),
    ],
)
def test_a_slip_with_the_judges_files_is_named(facts, code, said):
    assert said in facts("a.py", code, *FILES)


def test_a_pass_without_the_judges_files_gets_a_note(ojstress, write):
    write("a.py", ADDER), write("1.in", "1 2"), write("1.out", "3")
    (note,) = ojstress.result("test", "a.py", *FILES)["notes"]
    assert "standard input for sum.in, and standard output for sum.out" in note


@pytest.mark.parametrize(("call", "notes"), [("table()", 1), ("", 0)])
def test_a_data_file_gets_a_note_only_if_the_run_needs_it(ojstress, write, call, notes):
    write("a.py", f"def table(): open('primes.dat')\n{call}\n{ADDER}"), write("primes.dat", "2")
    write("1.in", "1 2"), write("1.out", "3")
    told = ojstress.result("test", "a.py")["notes"]
    assert sum("it opens primes.dat" in note for note in told) == notes


def test_a_classmates_module_is_named_only_if_its_import_fails(ojstress, write):
    write("class/al.py", f"import util\n{ADDER}"), write("class/util.py", ADDER)
    write("class/bo.py", f"def never(): import util\n{ADDER}")
    write("cases/1.in", "1 2"), write("cases/1.out", "3")
    al, bo, _ = ojstress.json("judge", "class", "--case", "cases", code=1)["results"]
    assert "util.py is not part of this submission" in al["counterexample"]["facts"][0]
    assert (bo["verdict"], bo["notes"]) == ("AC", [])


HARMLESS = "int sign(int x) { if (x < 0) return -1; if (x >= 0 && x < 99) return 1; }\n"
LACKING = "int total;\nint add(int a, int b) {\n    total = a + b;\n}"


@pytest.mark.needs("cpp")
def test_the_function_that_ended_without_its_return_is_named(facts):
    code = adder(HARMLESS + LACKING, answer="sign(a) + add(a, b) + 99")
    assert "a.cpp:6:1: warning: no return statement" in facts("a.cpp", code)


@pytest.mark.needs("c")
def test_in_c_too(facts):
    code = adder("int add(int a, int b) {\n    int sum = a + b;\n}", answer="add(a, b)")
    assert "a.c:4:1: warning: control reaches end" in facts("a.c", code)


@pytest.mark.parametrize(
    "name", [pytest.param(f"a.{kind}", marks=pytest.mark.needs(kind)) for kind in ("c", "cpp")]
)
def test_an_end_that_is_never_reached_is_not_blamed(facts, name):
    assert facts(name, adder(HARMLESS, answer="sign(a)")) == ""


@pytest.mark.needs("cpp")
def test_a_reference_that_lacks_its_return_is_told_so(ojstress, write):
    write("ref.cpp", adder('int stop(int a) { if (a) __builtin_printf(""); }', answer="stop(a)"))
    write("a.py", ADDER), write("1.in", "1 2")
    with ojstress.start("test", "a.py", "--ref-time-limit", 1) as process:
        said = "".join(process.communicate())
    assert "ref.cpp:2:" in said
    assert "ends without its `return`" in said
