"""Whether a sandbox works on this machine, found out by trying it."""

import os
import shutil
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from harness.execution.cold import ColdRunner
from harness.execution.sandbox import Sandbox
from harness.execution.server import Job, Refused, Setting, is_portable
from harness.folders import cache_folder
from harness.limits import MB, Limits

_PROBE_LIMITS = Limits(10, 256 * MB)


class NoSandbox(Exception):
    """The message says why there is none."""


def working_sandbox(scratch: Path, hidden: Iterable[Path]) -> Sandbox:
    """A sandbox that hides `hidden`, the home folder, the cache and `scratch`."""
    if is_portable():
        raise NoSandbox("the sandbox needs Linux")
    bwrap = shutil.which("bwrap")
    if bwrap is None:
        raise NoSandbox("bubblewrap is not installed (`apt install bubblewrap`)")
    private = (Path(os.path.expanduser("~")), cache_folder(), scratch, *hidden)
    paths = tuple(dict.fromkeys(path.resolve() for path in private))
    command = ["/bin/sh", "-c", ":"]
    reason = ""
    for drops_root in (True, False) if os.geteuid() == 0 else (False,):
        sandbox = Sandbox(bwrap, paths, drops_root)
        try:
            with closing(ColdRunner(command, Setting(scratch, sandbox), _PROBE_LIMITS)) as runner:
                run = runner.run(Job(b""))
        except (Refused, OSError) as error:
            reason = str(error)
            continue
        if run.status == 0:
            return sandbox
        reason = run.ending
    raise NoSandbox(f"bubblewrap does not work here ({reason})")
