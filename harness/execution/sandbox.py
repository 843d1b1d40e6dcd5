"""Builds the bubblewrap command line that confines a program. See docs/class.md for its scope."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

# The folder that a confined program starts in and may write to.
SCRATCH = Path("/scratch")
# The most processes and threads in one sandbox, which stops a fork bomb.
PROCESS_CAP = 256

_SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")
# The files in /etc that the sandbox shows.
_ETC_PATTERNS = (
    "ld.so.*",
    "alternatives",
    "localtime",
    "java*",
    "python3*",
    "pypy*",
    "crypto-policies",
)
# What is mounted of a toolchain's folder, if that also holds private files.
_TOOLCHAIN_PARTS = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")
# Under root, programs run as a user id from here on, far above those of ordinary accounts.
_FIRST_SPARE_UID = 1 << 24


@dataclass(frozen=True)
class Sandbox:
    """A way of calling bubblewrap that works on this machine."""

    bwrap: str
    hidden: tuple[Path, ...]
    """Files and folders that stay out of sight even if they lie inside something mounted."""
    drops_root: bool
    """Whether programs run as a spare user. No cap on processes holds for root."""
    sized: bool = True
    """Whether scratch space is capped, which takes a bubblewrap of 0.7 or later, not setuid."""

    @property
    def uid(self) -> int | None:
        """The user id to run as, or None to keep ours. Workers differ, so each has its own cap."""
        if not self.drops_root:
            return None
        return _FIRST_SPARE_UID + os.getpid()

    @property
    def caps_processes(self) -> bool:
        """Whether a limit on the number of processes would apply to this sandbox alone."""
        if os.geteuid() == 0:
            return self.drops_root
        # Older kernels count all of the user's processes, not just those in the sandbox.
        kernel_version = [int(part) for part in re.findall(r"\d+", os.uname().release)[:2]]
        return kernel_version >= [5, 14]

    def command(
        self,
        toolchains: Iterable[Path],
        readable: Sequence[Path],
        writable: Path | None,
        scratch_bytes: int,
    ) -> list[str]:
        """Returns the words to put before a command, to run it as process 1 of a bare system."""
        words = [self.bwrap, "--die-with-parent", "--new-session", "--as-pid-1"]
        words += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
        words += ["--cap-drop", "ALL"]
        if self.drops_root:
            words += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]

        mounted = self._paths_to_mount(toolchains)
        for path in mounted:
            if path.is_symlink() and str(path) in _SYSTEM_FOLDERS:
                words += ["--symlink", os.readlink(path), str(path)]
            else:
                words += _bind("--ro-bind", path)

        # Later mounts lie on top. So private paths are covered, and then what is needed from
        # inside them is mounted again.
        covered = self._paths_to_cover(mounted)
        for path in covered:
            if path.is_dir():
                cover = ["--tmpfs"]
            else:
                cover = ["--ro-bind", os.devnull]
            words += [*cover, str(path)]
        uncovered = [path for path in mounted if _is_inside(path, covered)]
        for path in (*uncovered, *readable):
            words += _bind("--ro-bind", path)
        if writable:
            words += _bind("--bind", writable)

        words += ["--proc", "/proc", "--dev", "/dev"]
        if self.drops_root:
            words += ["--perms", "0777"]
        if self.sized:
            words += ["--size", str(scratch_bytes)]
        words += ["--tmpfs", str(SCRATCH)]
        for folder in ("/dev", *(str(path) for path in covered if path.is_dir()), "/"):
            words += ["--remount-ro", folder]
        return [*words, "--chdir", str(SCRATCH), "--"]

    def _paths_to_mount(self, toolchains: Iterable[Path]) -> list[Path]:
        """Returns the system's and the toolchains' paths, which are mounted read-only."""
        system = [Path(name) for name in _SYSTEM_FOLDERS]
        paths = system + [path for pattern in _ETC_PATTERNS for path in Path("/etc").glob(pattern)]
        for root in sorted(set(toolchains)):
            if root == Path("/") or _is_inside(root, paths):
                continue
            if root.name == ".local" or any(path.is_relative_to(root) for path in self.hidden):
                # A tool in ~/bin must not bring the whole home folder with it.
                paths += [root / part for part in _TOOLCHAIN_PARTS]
            else:
                paths.append(root)
        return [path for path in paths if path.exists()]

    def _paths_to_cover(self, mounted: Sequence[Path]) -> list[Path]:
        """Returns each place where a hidden path would show through a mount."""
        covered: list[Path] = []
        for mount in mounted:
            real = mount.resolve()
            if real != mount and str(mount) in _SYSTEM_FOLDERS:
                continue
            for path in sorted(self.hidden):
                if path != real and path.is_relative_to(real) and path.exists():
                    place = mount / path.relative_to(real)
                    if not _is_inside(place, covered):
                        covered.append(place)
        return covered


def _bind(option: str, path: Path) -> list[str]:
    # Left to itself, bubblewrap may make parents that the spare user cannot enter.
    parents = [word for parent in path.parents[-2::-1] for word in ("--dir", str(parent))]
    return [*parents, option, str(path), str(path)]


def _is_inside(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)
