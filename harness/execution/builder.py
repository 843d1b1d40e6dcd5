"""Runs compiler commands on a set of files in a new folder, and caches the result."""

import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UsageError
from harness.execution import build_cache, dependencies
from harness.execution.cold import ColdRunner
from harness.execution.sandbox import Sandbox
from harness.execution.server import Job, Refused, RunEnvironment
from harness.execution.toolchains import Toolchain
from harness.results.verdict import Verdict, verdict_of
from harness.settings.limits import MB, Limits
from harness.system.hashing import key_of
from harness.system.inherited import limit_behind_build

# The CPU seconds, memory and output that each step of a build may use.
BUILD_LIMITS = Limits(60, 2000 * MB, 256 * MB)
# How the message of a BuildFailed begins if a step hit one of those limits.
STOPPED = "the compiler was stopped"
_WARNINGS = "warnings.txt"
# The room in the sandbox for a compiler's temporary files.
_BUILD_SCRATCH_BYTES = 1024 * MB
# How much is kept of each end of a compiler's error output. Pages of warnings may come before the
# first error.
_STDERR_END_BYTES = 480 << 10


class BuildFailed(Exception):
    """A program does not compile. The message is what the compiler said."""


@dataclass(frozen=True)
class Built:
    """The folder that holds a build's results."""

    folder: Path

    @property
    def warnings(self) -> str:
        path = self.folder / _WARNINGS
        if not path.exists():
            return ""
        return path.read_text(errors="replace")


@dataclass(frozen=True)
class Extras:
    """Further inputs to a build, which are no part of the cache's key."""

    readable: tuple[Path, ...] = ()
    """Folders that the compiler may read in the sandbox."""
    flags: tuple[str, ...] = ()
    """Flags for the first step. They may speed it up, but must not change its result."""
    files_read: tuple[str, ...] = ()
    """Files that the build depends on, but that `flags` keep the compiler from listing."""


@dataclass(frozen=True)
class Builder:
    """Runs compilers in a scratch folder and, if there is one, in the sandbox."""

    scratch: Path
    sandbox: Sandbox | None = None

    def make(
        self,
        files: Mapping[str, bytes],
        steps: Sequence[Sequence[str]],
        toolchain: Toolchain,
        cached: bool = True,
        extras: Extras | None = None,
    ) -> Built:
        """Writes `files` to a new folder and runs `steps` there, or restores that from the cache.

        Raises BuildFailed if a step fails.
        """
        try:
            return self._make(files, steps, toolchain, cached and bool(steps), extras or Extras())
        except OSError as error:
            if limit := limit_behind_build(str(error)):
                raise UsageError(f"{error.strerror}, under {limit}") from None
            raise

    def _make(
        self,
        files: Mapping[str, bytes],
        steps: Sequence[Sequence[str]],
        toolchain: Toolchain,
        cached: bool,
        extras: Extras,
    ) -> Built:
        folder = Path(tempfile.mkdtemp(prefix="build-", dir=self.scratch))
        contents = (part for item in sorted(files.items()) for part in item)
        identity = toolchain.identity_with([word for step in steps for word in step])
        # The sandbox is in the key: outside it, a compiler may read what it must not read inside.
        key = key_of(identity, repr((steps, bool(self.sandbox))), *contents)

        if not (cached and build_cache.restore(key, folder)):
            for name, content in files.items():
                path = (folder / name).resolve()
                if path.is_relative_to(folder):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
            _chmod_tree(folder, 0o777)

            began_ns = time.time_ns()
            files_read: set[str] = set()
            if steps:
                files_read = self._run_steps(steps, toolchain, folder, extras)
            # A file that changed during the build may have been read in either state.
            if cached and not dependencies.touched_since(files_read, began_ns):
                build_cache.store(key, folder, files_read)
        _chmod_tree(folder, 0o755)
        return Built(folder)

    def _run_steps(
        self, steps: Sequence[Sequence[str]], toolchain: Toolchain, folder: Path, extras: Extras
    ) -> set[str]:
        """Runs the steps in `folder`, and returns the files outside it that they read."""
        environment = RunEnvironment(
            self.scratch,
            self.sandbox,
            toolchain.roots,
            extras.readable,
            writable=folder,
            scratch_bytes=_BUILD_SCRATCH_BYTES,
            stderr_end_bytes=_STDERR_END_BYTES,
        )
        warnings = stdout = b""
        with closing(ColdRunner((), environment, BUILD_LIMITS)) as runner:
            for step in ((*steps[0], *extras.flags), *steps[1:]):
                try:
                    run = runner.run(Job(b"", tuple(step)))
                except Refused as error:
                    raise BuildFailed(f"{step[0]}: {error}") from None
                # Errors quote the source, so their text must not count as evidence of a limit.
                verdict = verdict_of(run._replace(stderr=b""), BUILD_LIMITS)
                if verdict is Verdict.RE:
                    output = (run.stderr or run.stdout[:MB]).decode(errors="backslashreplace")
                    raise BuildFailed(output.replace(f"{folder}/", "") or run.ending)
                if verdict is not Verdict.AC:
                    raise BuildFailed(f"{STOPPED}: {verdict.meaning}")
                warnings += run.stderr
                stdout += run.stdout

        # A build script may have left a link under this name.
        (folder / _WARNINGS).unlink(missing_ok=True)
        (folder / _WARNINGS).write_bytes(warnings)
        read = dependencies.of_build(folder, stdout) | dependencies.named_in(steps)
        return (read | set(extras.files_read)) - set(extras.flags)


def _chmod_tree(folder: Path, mode: int) -> None:
    """Sets the mode of all in `folder`, so that the sandbox's spare user can get at it.

    The scratch folder above it keeps other users out.
    """
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(mode)
