"""What to tell the author of a solution that waits for an interactor which waits for it."""

from harness.results.dialogue import Dialogue

_CALLS = {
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
    if not (dialogue.deadlocked or dialogue.stalled):
        return None
    if dialogue.deadlocked:
        finding = "both sides were waiting"
    else:
        finding = "both sides seemed to wait"
    call = f" ({_CALLS[language]})" if language in _CALLS else ""
    hint = (
        f"{finding} for input: end each query with a newline and flush it{call}, "
        "and read no more than the reply"
    )
    if dialogue.lines and not dialogue.lines[-1].by_solution:
        return hint
    return f"{hint}. If it was the interactor's turn, see that it flushes too"
