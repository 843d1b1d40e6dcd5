"""The description of a warm server, from which each worker starts its own."""

from dataclasses import dataclass

from harness.execution.server import RunEnvironment


@dataclass(frozen=True)
class Plan:
    """The command that starts a warm server, and what to use if that server will not do."""

    command: tuple[str, ...]
    """Starts a process that speaks servers/protocol.md."""
    environment: RunEnvironment
    overhead_bytes: int = 0
    """The server is killed if it outgrows the memory limit by more than this."""
    fallback: "Plan | None" = None
    """A slower server that imitates a new process more closely. After the last come cold runs."""
    why_slower: str | None = None
    """The reason why the language's faster server does not suit this program, if it does not."""
