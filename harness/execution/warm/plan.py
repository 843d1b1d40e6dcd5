"""How to start a warm server."""

from dataclasses import dataclass

from harness.execution.server import Setting


@dataclass(frozen=True)
class Plan:
    command: tuple[str, ...]
    """Speaks servers/protocol.md."""
    setting: Setting
    overhead_bytes: int = 0
    """The server is killed if it outgrows the memory limit by more than this."""
