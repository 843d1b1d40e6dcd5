"""Runs the examples of the manual as a reader would. In their output, `…` stands for any text."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("benchmarks/*/README.md")]

BLOCK = re.compile(
    r"(?:as\s`(?P<file>[\w.]+)`:\n\n)?^```(?P<language>\w*)\n(?P<body>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^\$ (.*)\n", re.MULTILINE)


def follow(page, ojstress):
    """Saves the page's files and runs its console blocks, in order. Returns the exit codes."""
    codes = []
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        if block["file"]:
            (ojstress.folder / block["file"]).write_text(block["body"], encoding="utf-8")
        if block["language"] != "console":
            continue
        _, *session = COMMAND.split(block["body"])
        for command, shown in zip(session[::2], session[1::2], strict=True):
            run = subprocess.run(
                command,
                shell=True,
                cwd=ojstress.folder,
                env=ojstress.environment(),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=240,
            )
            pattern = ".*".join(map(re.escape, shown.strip().split("…")))
            assert re.fullmatch(pattern, run.stdout.strip(), re.DOTALL), f"{command}\n{run.stdout}"
            codes.append(run.returncode)
    return codes


def test_the_tutorial_leads_from_the_statement_to_a_program_that_passes(ojstress):
    codes = follow(ROOT / "docs/tutorial.md", ojstress)
    assert codes[-4:] == [1, 1, 0, 0]


@pytest.mark.needs("cpp")
def test_the_readme_shows_the_report_that_its_example_gets(ojstress):
    shutil.copy(ROOT / "examples/my.cpp", ojstress.folder)
    assert follow(ROOT / "README.md", ojstress) == [1]


def anchors(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_leads_to_a_file_and_a_heading(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    prose = re.sub(r"`[^`\n]*`", "", prose)
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{name}#{anchor}")
    assert broken == []


def test_each_path_in_the_guide_to_the_source_exists():
    guide = (ROOT / "docs/internals.md").read_text(encoding="utf-8")
    paths = re.findall(r"`([\w/]+(?:/|\.py|\.yaml|\.txt))`", guide)
    files = [path for folder in ROOT.glob("[a-z]*/") for path in (folder, *folder.rglob("*"))]
    known = [path.as_posix() for path in (*files, *ROOT.glob("*.yaml"))]
    assert len(paths) > 50
    assert [p for p in paths if not any(k.endswith(f"/{p.rstrip('/')}") for k in known)] == []
