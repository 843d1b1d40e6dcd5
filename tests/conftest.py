import os
from functools import cache

import pytest
from hypothesis import settings

from harness.errors import MissingToolchain
from harness.execution.build import BuildOptions, build
from harness.execution.isolation import NoSandbox, working_sandbox
from harness.execution.languages import language_named
from harness.execution.source import read_source
from harness.execution.toolchains import toolchain_for
from harness.execution.workshop import Workshop

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

IN_CI = os.environ.get("CI", "").lower() not in ("", "0", "false")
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
        workshop = Workshop(tmp_path_factory.mktemp("scratch"), sandbox)
        return build(read_source(write(name, content)), BuildOptions(**options), workshop)

    return program
