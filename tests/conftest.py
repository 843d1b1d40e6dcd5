import json
import os
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from harness.errors import MissingToolchain
from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder
from harness.execution.languages import language_named
from harness.execution.runner import Runnable, Runner
from harness.execution.sandbox_probe import NoSandbox, working_sandbox
from harness.execution.source import read_source
from harness.execution.toolchains import toolchain_for
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.submission import BuiltSubmission, RunOptions, Submission
from harness.judging.jury.jury import open_jury
from harness.problem.model import Generator, HookPart, Problem, ProgramPart
from tests.forked_command import run_forked

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

IN_CI = os.environ.get("CI", "").lower() not in ("", "0", "false")
TIMEOUT_SECONDS = 240
REQUIRED_IN_CI = {"c", "cpp", "python", "java", "javascript", "rust"}


@cache
def why_missing(language):
    try:
        toolchain_for(language_named(language))
    except MissingToolchain as error:
        return str(error)
    return None


def pytest_runtest_setup(item):
    for language in (name for mark in item.iter_markers("needs") for name in mark.args):
        if reason := why_missing(language):
            (pytest.fail if IN_CI and language in REQUIRED_IN_CI else pytest.skip)(reason)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for all of a run's workers, so that each program is compiled once."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(shared / "config"))
        patch.setenv("OJSTRESS_NO_PRECOMPILE", "1")
        yield


@pytest.fixture(scope="session")
def sandbox(tmp_path_factory):
    try:
        return working_sandbox(tmp_path_factory.mktemp("probe"), [])
    except NoSandbox as reason:
        (pytest.fail if IN_CI else pytest.skip)(str(reason))


@pytest.fixture
def write(tmp_path):
    """write(name, text or bytes) makes a file in the test's folder, and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def program(write, tmp_path_factory):
    """program(name, text, sandbox=None, **build options) is that source, built."""

    def program(name, content, sandbox=None, **options):
        builder = Builder(tmp_path_factory.mktemp("scratch"), sandbox)
        return build(read_source(write(name, content)), BuildOptions(**options), builder)

    return program


@pytest.fixture
def part(write):
    """part(name, text or function) is a program or a hook of a problem."""

    def part(name, code):
        return HookPart(name, code) if callable(code) else ProgramPart(write(name, code))

    return part


@pytest.fixture
def jury_of(part):
    """jury_of(generator, validator) is open on a problem whose answer is always "ok"."""
    with ExitStack() as stack:

        def jury_of(generator, validator=None, reference=lambda text: "ok\n", **fields):
            problem = Problem(
                "test",
                "test",
                references=(part("reference.py", reference),) if reference else (),
                generators=(Generator("only", "", part("gen.py", generator)),),
                validators=(part("validator.py", validator),) if validator else (),
                **fields,
            )
            return stack.enter_context(open_jury(problem))

        yield jury_of


@pytest.fixture
def evaluator_of(jury_of, write, tmp_path_factory):
    """evaluator_of(solution, generator, ...) tests that Python solution, with no allowance."""
    with ExitStack() as stack:

        def evaluator_of(solution, *parts, limits=None, **fields):
            jury = jury_of(*parts, **fields)
            stream = Stream(jury.problem.corpus, jury.problem.generators, seed=1)
            submission = Submission(write("sol.py", solution), "sol.py")
            scratch = tmp_path_factory.mktemp("scratch")
            built = BuiltSubmission(submission, jury.problem, RunOptions(stream), scratch)
            runnable = Runnable.prepare(built.program, limits or jury.problem.limits, warm=True)
            runner = stack.enter_context(closing(Runner(runnable)))
            return Evaluator(jury, runner, built.trust, stream)

        yield evaluator_of


class Command:
    """The installed `ojstress`, run in a test's own folder with a scratch folder of its own."""

    def __init__(self, folder, scratch):
        self.folder = folder
        self.scratch = scratch
        self.executable = Path(sys.executable).with_name("ojstress")
        self.has_run = False
        self.default_jobs = None

    def arguments(self, words):
        arguments = list(map(str, words))
        if self.default_jobs and arguments[0] in ("stress", "judge", "verify", "corpus"):
            # It goes first, so that a test's own `-j` overrides it.
            return [arguments[0], "-j", str(self.default_jobs), *arguments[1:]]
        return arguments

    def environment(self, env=None):
        path = f"{self.executable.parent}{os.pathsep}{os.environ['PATH']}"
        environment = {**os.environ, "PATH": path, "TMPDIR": str(self.scratch), **(env or {})}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        return environment

    def start(self, *words, cwd=None, env=None, **options):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            [self.executable, *self.arguments(words)],
            cwd=cwd or self.folder,
            env=self.environment(env),
            encoding="utf-8",
            **{**streams, **options},
        )

    def __call__(self, *words, code=0, input="", **options):
        """What it printed. It must exit with `code`, show no traceback and leave no scratch."""
        # Only a test's first command is forked, which is quicker. Forks share one hash seed, and
        # a test that compares two runs must notice if the result depends on that seed.
        if self.has_run or options:
            with self.start(*words, **options) as process:
                out, err = process.communicate(input, timeout=TIMEOUT_SECONDS)
            exit_code = process.returncode
        else:
            exit_code, out, err = run_forked(
                self.arguments(words), self.folder, self.environment(), input, TIMEOUT_SECONDS
            )
        self.has_run = True
        assert exit_code == code, f"{out}\n{err}"
        assert "harness/" not in err
        assert "internal error" not in err
        assert not list(self.scratch.iterdir())
        return subprocess.CompletedProcess(words, code, out, err)

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options).stdout)

    def result(self, *words, **options):
        (result,) = self.json(*words, **options)["results"]
        return result


@pytest.fixture
def ojstress(tmp_path, tmp_path_factory):
    return Command(tmp_path, tmp_path_factory.mktemp("tmp"))


@pytest.fixture
def running():
    """running(word) lists the processes that have `word` on their command line."""

    def running(word):
        listing = subprocess.check_output(["ps", "-A", "-ww", "-o", "args="], errors="replace")
        return [line for line in listing.splitlines() if word in line]

    return running
