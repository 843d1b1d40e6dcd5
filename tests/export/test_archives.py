"""What `export` refuses, what it leaves on the disk, and the plain format."""

import shutil
import signal
import time
import zipfile

import pytest

GROUPS = (
    "groups:\n- {name: low, points: 40, cases: 'low*'}\n- {name: high, points: 60, cases: big}\n"
)


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_plain_numbers_the_cases_by_group_and_is_read_back(ojstress, folder, tmp_path):
    files = {
        "cases/low-1.in": "3 4\r\n",
        "cases/low-2.in": "1000 2000\n",
        "cases/low-2.out": "3000",
    }
    problem = folder(GROUPS + "tolerance: 0.01\n", files)
    said = ojstress("export", "My Tests.zip", "--format", "plain", "--problem", problem).stdout
    assert contents(tmp_path / "My Tests.zip") == {
        "1.in": "1 2\n",
        "1.out": "3\n",
        "2.in": "3 4\n",
        "2.out": "7\n",
        "3.in": "1000 2000\n",
        "3.out": "3000\n",
        "4.in": "50 60\n",
        "4.out": "110\n",
    }
    assert "the group low (40 points) is 2 to 3" in said
    assert "the rule for comparing outputs" in said
    shutil.unpack_archive(tmp_path / "My Tests.zip", tmp_path / "unpacked")
    assert (
        ojstress.result("judge", problem / "solutions/sum.py", "--case", "unpacked")["cases"] == 4
    )


def test_a_copy_elsewhere_gives_the_same_bytes(ojstress, folder, tmp_path):
    hook = "def validate(text):\n    return len(text.split()) == 2\n"
    problem = folder("validator: rules:validate\nspec: a b; 0 <= a, b <= 99\n", {"rules.py": hook})
    copy = shutil.copytree(problem, tmp_path / "deep/다른 곳", copy_function=shutil.copyfile)
    ojstress("export", "first/sum.zip", "--problem", problem, env={"PYTHONHASHSEED": "1"})
    ojstress("export", tmp_path / "sum.zip", cwd=copy, env={"PYTHONHASHSEED": "2", "TZ": "XXX-9"})
    assert (tmp_path / "first/sum.zip").read_bytes() == (tmp_path / "sum.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "sum.zip") as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


def test_a_file_is_replaced_only_with_force(ojstress, folder, write):
    out = write("out.zip", "mine")
    command = ("export", out, "--format", "plain", "--problem", folder())
    assert "give --force" in ojstress(*command, code=2).stderr
    assert out.read_text() == "mine"
    ojstress(*command, "--force")
    assert contents(out)["1.out"] == "3\n"


STALE = "format: 1\ncases:\n- {name: big, why: large, input: '5 6'}\n"
NO_CASES = {"cases/sample.in": None, "cases/big.in": None}
NO_REFERENCE = {"problem.yaml": "format: 1\nspec: a b; 0 <= a, b <= 99\n"}


@pytest.mark.parametrize(
    ("out", "manifest", "files", "message"),
    [
        ("My-Sum.zip", "", {}, "call it mysum.zip"),
        ("sum.tar", "", {}, "ends with .zip"),
        ("sum.zip", "", NO_CASES, "has no cases to export"),
        ("sum.zip", "", {"cases/big.in": None}, "has only samples"),
        ("sum.zip", "", {"cases/recipe.yaml": STALE}, "run `ojstress corpus regen`"),
        ("sum.zip", "", NO_REFERENCE, "the case sample has no answer"),
        ("sum.zip", "input_file: in.txt\n", {"cases/big.out": "110"}, "only the standard streams"),
        ("sum.zip", "", {"cases/big.out": "7\n"}, "big.out is not the references' answer"),
    ],
)
def test_what_cannot_be_exported_is_refused(
    ojstress, folder, tmp_path, out, manifest, files, message
):
    problem = folder(manifest, files)
    assert message in ojstress("export", out, "--problem", problem, code=2).stderr
    assert list(tmp_path.iterdir()) == [problem]


def test_an_interrupted_export_leaves_the_old_file_alone(ojstress, folder, write, tmp_path):
    # Random digits take long to compress, so the signal comes while the archive is written.
    answerer = "import random\nrandom.seed(1)\nprint(random.randbytes(15_000_000).hex())\n"
    problem = folder(files={"solutions/sum.py": answerer, "cases/big.in": None})
    out = write("to/out.zip", "old")
    with ojstress.start("export", out, "--force", "--format", "plain", "--problem", problem) as run:
        while run.poll() is None and len(list(out.parent.iterdir())) == 1:
            time.sleep(0.005)
        run.send_signal(signal.SIGINT)
        run.communicate()
    assert run.returncode == 130
    assert list(out.parent.iterdir()) == [out]
    assert out.read_text() == "old"
