"""Turning files and compiler commands into a folder of results, through the cache."""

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

BUILD_LIMITS = Limits(60, 2000 * MB, 256 * MB)
STOPPED = "the compiler was stopped"
_WARNINGS = "warnings.txt"
_BUILD_SCRATCH_BYTES = 1024 * MB
# Pages of warnings may come before the first error.
_STDERR_END_BYTES = 480 << 10


class BuildFailed(Exception):
    """A program does not compile. The message is what the compiler said."""


@dataclass(frozen=True)
class Built:
    """The folder that a build made."""

    folder: Path

    @property
    def warnings(self) -> str:
        path = self.folder / _WARNINGS
        if not path.exists():
            return ""
        return path.read_text(errors="replace")


@dataclass(frozen=True)
class Extras:
    """What a build gets beyond its files and steps. It is no part of the cache's key."""

    readable: tuple[Path, ...] = ()
    flags: tuple[str, ...] = ()
    """For the first step, which they may only speed up."""
    files_read: tuple[str, ...] = ()
    """What the compiler will not list, because of `flags`."""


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
        """A new folder that holds `files` and whatever `steps`, run in it, have made of them."""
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
        # Outside the sandbox, a compiler may read what it must not read inside.
        identity = toolchain.identity_with([word for step in steps for word in step])
        key = key_of(identity, repr((steps, bool(self.sandbox))), *contents)
        if not (cached and build_cache.restore(key, folder)):
            for name, content in files.items():
                if (path := (folder / name).resolve()).is_relative_to(folder):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
            _open_up(folder, 0o777)
            began = time.time_ns()
            read = self._run(steps, toolchain, folder, extras) if steps else set()
            if cached and not dependencies.touched_since(read, began):
                build_cache.store(key, folder, read)
        _open_up(folder, 0o755)
        return Built(folder)

    def _run(
        self, steps: Sequence[Sequence[str]], toolchain: Toolchain, folder: Path, extras: Extras
    ) -> set[str]:
        """The files outside `folder` that the steps read."""
        environment = RunEnvironment(
            self.scratch,
            self.sandbox,
            toolchain.roots,
            extras.readable,
            writable=folder,
            scratch_bytes=_BUILD_SCRATCH_BYTES,
            stderr_end_bytes=_STDERR_END_BYTES,
        )
        warnings = printed = b""
        with closing(ColdRunner((), environment, BUILD_LIMITS)) as runner:
            for step in ((*steps[0], *extras.flags), *steps[1:]):
                try:
                    run = runner.run(Job(b"", tuple(step)))
                except Refused as error:
                    raise BuildFailed(f"{step[0]}: {error}") from None
                # A compiler quotes the source, so only what was measured says why it ended.
                verdict = verdict_of(run._replace(stderr=b""), BUILD_LIMITS)
                if verdict is Verdict.RE:
                    said = (run.stderr or run.stdout[:MB]).decode(errors="backslashreplace")
                    raise BuildFailed(said.replace(f"{folder}/", "") or run.ending)
                if verdict is not Verdict.AC:
                    raise BuildFailed(f"{STOPPED}: {verdict.meaning}")
                warnings += run.stderr
                printed += run.stdout
        # A build script may have left a link under this name.
        (folder / _WARNINGS).unlink(missing_ok=True)
        (folder / _WARNINGS).write_bytes(warnings)
        read = dependencies.of_build(folder, printed) | dependencies.named_in(steps)
        return (read | set(extras.files_read)) - set(extras.flags)


def _open_up(folder: Path, mode: int) -> None:
    """The sandbox's spare user needs its way in. The scratch folder above keeps others out."""
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(mode)
