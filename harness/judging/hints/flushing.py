"""The hint for a deadlock with the interactor, which usually means a missing flush."""

from harness.results.dialogue import Dialogue

_FLUSH_CALLS = {
    "c": "fflush(stdout)",
    "cpp": "cout << endl, or fflush(stdout) after printf",
    "python": "print(..., flush=True)",
    "pypy": "print(..., flush=True)",
    "java": "out.flush()",
    "kotlin": "out.flush()",
    "rust": "out.flush()",
    "go": "writer.Flush()",
    "javascript": "console.log at once, not when the input ends",
}


def deadlock_hint(dialogue: Dialogue, language: str) -> str | None:
    """Returns advice on flushing in `language`, or None if the dialogue did not get stuck."""
    if not (dialogue.deadlocked or dialogue.stalled):
        return None
    if dialogue.deadlocked:
        finding = "both sides were waiting"
    else:
        finding = "both sides seemed to wait"
    call = ""
    if language in _FLUSH_CALLS:
        call = f" ({_FLUSH_CALLS[language]})"
    hint = (
        f"{finding} for input: end each query with a newline and flush it{call}, "
        "and read no more than the reply"
    )
    if dialogue.lines and not dialogue.lines[-1].by_solution:
        return hint  # The interactor spoke last, so it was the solution's turn.
    return f"{hint}. If it was the interactor's turn, see that it flushes too"
