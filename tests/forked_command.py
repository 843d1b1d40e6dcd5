"""Runs `ojstress` in a process that is forked from a server, which has made the imports already.

Those imports take 0.3 s, and most commands in the tests take less than that to do their work.
"""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

from harness.cli.main import main

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        "harness.cli.main",
        "harness.commands.contest.test",
        "harness.commands.corpora.harden",
        "harness.commands.inputs.draft",
        "harness.commands.verifying.verify",
        "harness.reports.test_report",
    ]
)


def run_forked(words, folder, environment, input, timeout):
    """Returns the command's exit code, standard output and standard error."""
    with tempfile.TemporaryDirectory() as streams:
        paths = [Path(streams, name) for name in ("stdin", "stdout", "stderr")]
        for path, text in zip(paths, (input, "", ""), strict=True):
            path.write_text(text, encoding="utf-8")
        process = _CONTEXT.Process(target=_child, args=(words, folder, environment, paths))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.terminate()
            process.join()
            raise TimeoutError(words)
        return process.exitcode, *(path.read_text(encoding="utf-8") for path in paths[1:])


def _child(words, folder, environment, paths):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None  # It is read from TMPDIR again.
    for descriptor, path in enumerate(paths):
        with path.open("r+b") as file:
            os.dup2(file.fileno(), descriptor)
    with open(0, encoding="utf-8", closefd=False) as sys.stdin:
        sys.exit(main(words))
