"""An ICPC input validator: `run [RULES] < INPUT` exits with 42 if the input is valid.

settings.json maps each RULES name to a list of checks. A check is a spec, a hook or a program.
"""

import subprocess
import sys
from importlib import import_module

from harness.commands.exporting.shipped import parts
from harness.hooks import InvalidInput


def main() -> int:
    checks = parts.read_settings()
    rules = " ".join(sys.argv[1:])
    if rules not in checks:
        sys.exit(f"there are no rules called {rules!r}; settings.json has {list(checks)}")
    input = sys.stdin.buffer.read()
    try:
        for entry in checks[rules]:
            _check(entry, input)
    except InvalidInput as objection:
        place = f"line {objection.line}: " if objection.line else ""
        sys.stderr.write(f"{place}{objection.rule}\n")
        return parts.REFUSED
    return parts.ACCEPTED


def _check(entry: parts.Entry, input: bytes) -> None:
    """Runs one check, and raises InvalidInput if it rejects the input."""
    if "spec" in entry:
        # Imported by a string, which the exporter does not follow, so that a problem without a
        # spec is exported without the spec's modules.
        import_module("harness.commands.exporting.shipped.spec_check").check_spec(entry, input)
    elif "hook" in entry:
        if parts.call_hook(entry, input) is False:
            raise InvalidInput(f"{entry['hook']} returned False")
    else:
        command = [*parts.command_of(entry), *entry["arguments"]]
        run = subprocess.run(command, input=input, capture_output=True, cwd=parts.folder_of(entry))
        if run.returncode not in entry["valid"]:
            message = (run.stderr or run.stdout).decode(errors="replace").strip()
            raise InvalidInput(message or f"{entry['program']} exited with {run.returncode}")


if __name__ == "__main__":
    sys.exit(main())
