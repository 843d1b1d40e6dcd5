"""Turning files and compiler commands into a folder of results, through the cache."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from harness.execution import build_cache
from harness.execution.cold import ColdRunner
from harness.execution.sandbox import Sandbox
from harness.execution.server import Job, Refused, Setting
from harness.execution.toolchains import Toolchain
from harness.limits import MB, Limits
from harness.verdict import Verdict, verdict_of

BUILD_LIMITS = Limits(60, 2000 * MB, 256 * MB)
_WARNINGS = "warnings.txt"
_BUILD_SCRATCH_BYTES = 1024 * MB


class BuildFailed(Exception):
    """The message is what the compiler said."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


@dataclass(frozen=True)
class Built:
    folder: Path
    seconds: float
    """The compiler's own wall time: 0 for a build from the cache."""

    @property
    def warnings(self) -> str:
        path = self.folder / _WARNINGS
        return path.read_text(errors="replace") if path.exists() else ""


@dataclass(frozen=True)
class Workshop:
    scratch: Path
    sandbox: Sandbox | None = None

    def make(
        self,
        files: Mapping[str, bytes],
        steps: Sequence[Sequence[str]],
        toolchain: Toolchain,
        cached: bool = True,
    ) -> Built:
        """A new folder that holds `files` and whatever `steps`, run in it, have made of them."""
        folder = Path(tempfile.mkdtemp(prefix="build-", dir=self.scratch))
        contents = (part for item in sorted(files.items()) for part in item)
        key = build_cache.key_of(toolchain.identity, repr(steps), *contents)
        seconds = 0.0
        if not (cached and steps and build_cache.restore(key, folder)):
            for name, content in files.items():
                if (path := (folder / name).resolve()).is_relative_to(folder):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
            _open_up(folder, 0o777)
            seconds = self._run(steps, toolchain, folder)
            if cached and steps:
                build_cache.store(key, folder)
        _open_up(folder, 0o755)
        return Built(folder, seconds)

    def _run(self, steps: Sequence[Sequence[str]], toolchain: Toolchain, folder: Path) -> float:
        setting = Setting(
            self.scratch,
            self.sandbox,
            toolchain.roots,
            writable=folder,
            scratch_bytes=_BUILD_SCRATCH_BYTES,
        )
        seconds = 0.0
        with closing(ColdRunner((), setting, BUILD_LIMITS)) as runner:
            for step in steps:
                try:
                    run = runner.run(Job(b"", tuple(step)))
                except Refused as error:
                    raise BuildFailed(f"{step[0]}: {error}") from None
                seconds += run.wall_seconds
                if run.stderr:
                    (folder / _WARNINGS).write_bytes(run.stderr)
                verdict = verdict_of(run, BUILD_LIMITS)
                if verdict is Verdict.RE:
                    said = (run.stderr + run.stdout[:MB]).decode(errors="backslashreplace")
                    raise BuildFailed(said.replace(f"{folder}/", "") or run.ending, seconds)
                if verdict is not Verdict.AC:
                    raise BuildFailed(f"the compiler was stopped: {verdict.meaning}", seconds)
        return seconds


def _open_up(folder: Path, mode: int) -> None:
    """The sandbox's spare user needs its way in. The scratch folder above keeps others out."""
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(mode)
