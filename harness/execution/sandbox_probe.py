"""Finds a way of calling bubblewrap that works on this machine, by trying each."""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import product
from pathlib import Path

from harness.execution.cold import ColdRunner
from harness.execution.dependencies import stamp
from harness.execution.sandbox import Sandbox
from harness.execution.server import SERVERS, Job, Refused, RunEnvironment, is_portable
from harness.settings.limits import MB, Limits
from harness.system.files import write_whole
from harness.system.folders import cache_folder, make_private
from harness.system.hashing import key_of

# The limits of the trial run, which is an empty shell command.
_PROBE_LIMITS = Limits(10, 256 * MB)
_NO_USER_NAMESPACE = re.compile("uid map|RTM_NEWADDR|new namespace")
_APPARMOR_REMEDY = (
    "on Ubuntu 24.04 and later, give bwrap an AppArmor profile that allows `userns`, or run "
    "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`"
)
# The files under /proc that decide whether bubblewrap may do its work.
_PROC_SETTINGS = (
    "sys/kernel/random/boot_id",
    "sys/kernel/apparmor_restrict_unprivileged_userns",
    "sys/kernel/unprivileged_userns_clone",
    "sys/user/max_user_namespaces",
    "self/attr/current",
    "self/limits",
    "self/uid_map",
)
_PRIVILEGES = re.compile(r"^(?:Uid|Cap|Seccomp|NoNewPrivs).*", re.MULTILINE)


class NoSandbox(Exception):
    """No sandbox works here. The message says why."""


def working_sandbox(scratch: Path, hidden: Iterable[Path]) -> Sandbox:
    """Returns a sandbox that hides `hidden`, the home folder, the cache and `scratch`.

    Raises NoSandbox if none works.
    """
    if is_portable():
        raise NoSandbox("the sandbox needs Linux")
    bwrap = shutil.which("bwrap")
    if bwrap is None:
        raise NoSandbox("bubblewrap is not installed (`apt install bubblewrap`)")

    private = (Path(os.path.expanduser("~")), cache_folder(), scratch, *hidden)
    paths = tuple(dict.fromkeys(path.resolve() for path in private))
    record = cache_folder() / "tools-v1" / "sandbox"
    if os.geteuid() == 0:
        root_choices = [True, False]
    else:
        root_choices = [False]

    # The strictest variant comes first.
    reason = None
    for drops_root, sized in product(root_choices, (True, False)):
        sandbox = Sandbox(bwrap, paths, drops_root, sized)
        # Only a success is remembered, so the record can never turn the sandbox off.
        fingerprint = _fingerprint(sandbox)
        if _read(record) == fingerprint:
            return sandbox
        reason = _trial_error(sandbox, scratch)
        if reason is None:
            with suppress(OSError):
                write_whole(make_private(record.parent) / record.name, fingerprint.encode())
            return sandbox

    if _NO_USER_NAMESPACE.search(reason or ""):
        reason = f"{reason}; {_APPARMOR_REMEDY}"
    raise NoSandbox(f"bubblewrap does not work here ({reason})")


def _trial_error(sandbox: Sandbox, scratch: Path) -> str | None:
    """Runs an empty command in the sandbox. Returns what went wrong, or None if it worked."""
    runner = ColdRunner(["/bin/sh", "-c", ":"], RunEnvironment(scratch, sandbox), _PROBE_LIMITS)
    try:
        with closing(runner):
            run = runner.run(Job(b""))
    except (Refused, OSError) as error:
        return str(error)
    if run.status:
        return run.ending
    return None


def _fingerprint(sandbox: Sandbox) -> str:
    """Returns a hash of everything that the result of a trial depends on."""
    return key_of(
        *sandbox.command([Path(sys.base_prefix)], [SERVERS], None, 0),
        *map(stamp, (sandbox.bwrap, sys.executable)),
        *(_read(Path("/proc", name)) for name in _PROC_SETTINGS),
        *_PRIVILEGES.findall(_read(Path("/proc/self/status"))),
        os.path.realpath("/proc/self/ns/mnt").rpartition("/")[2],
    )


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
