"""A checker, run as `CHECKER INPUT OUTPUT ANSWER`. Write `check` for your problem."""

import sys
from pathlib import Path
from typing import NoReturn

WRONG, NO_VERDICT = 1, 3  # Exit codes. 0 accepts.


def check(case: "Tokens", output: "Tokens", answer: "Tokens") -> None:
    """Read one test from each, and call `output.reject` if the output is wrong.

    For "YES and two places whose values add up to k, or NO", it would be:

        n, k = case.number(), case.number()
        a = [case.number() for _ in range(n)]
        verdict = answer.word()
        if output.word() != verdict:
            output.reject(f"expected {verdict}")
        if verdict == "YES":
            answer.number(), answer.number()  # Skip the reference's own witness.
            i, j = output.number(1, n), output.number(1, n)
            if i == j or a[i - 1] + a[j - 1] != k:
                output.reject(f"places {i} and {j} do not add up to {k}")
    """
    # Replace the rest of this function. It gives no verdict where it cannot know.
    got, want = output.rest(), answer.rest()
    if got == want:
        return
    if not got:
        output.reject("is empty")
    if {word.upper() for word in got[:1] + want[:1]} == {"YES", "NO"}:
        output.reject(f"expected {want[0]}, got {got[0]}")
    stop(NO_VERDICT, "the outputs differ, and check() is not written yet; write it in the checker")


class Tokens:
    """The words of a file. What is malformed in the output makes it wrong."""

    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self.words = iter(Path(path).read_text(errors="replace").split())

    def word(self) -> str:
        return next(self.words, None) or self.reject("ends too soon")

    def number(self, low: float = float("-inf"), high: float = float("inf")) -> int:
        word = self.word()
        try:
            value = int(word)
        except ValueError:
            self.reject(f"{word[:40]} is not an integer")
        if not low <= value <= high:
            self.reject(f"{value} is not from {low} to {high}")
        return value

    def rest(self) -> "list[str]":
        return list(self.words)

    def reject(self, reason: str) -> NoReturn:
        stop(WRONG if self.name == "output" else NO_VERDICT, f"{self.name}: {reason}")


def stop(code: int, reason: str) -> NoReturn:
    sys.stderr.write(f"{reason}\n")
    sys.exit(code)


def main() -> None:
    case, output, answer = map(Tokens, ("input", "output", "answer"), sys.argv[1:4])
    tests = 1  # If the input starts with the number of tests: case.number()
    for _ in range(tests):
        check(case, output, answer)
    if output.rest():
        output.reject("goes on after the last answer")


if __name__ == "__main__":
    main()
