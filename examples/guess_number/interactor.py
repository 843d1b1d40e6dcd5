"""Run as `interactor.py INPUT OUTPUT ANSWER`. It exits with 0 to accept and 1 to refuse."""

import sys

GUESSES = 30

with open(sys.argv[1]) as case:
    n, secret = map(int, case.read().split())

print(n, flush=True)
for _ in range(GUESSES):
    match sys.stdin.buffer.readline().split():
        case [b"?", word] if word.isdigit() and len(word) < 20 and 1 <= int(word) <= n:
            guess = int(word)
        case []:
            sys.exit("expected a guess, and got none")
        case _:
            sys.exit(f"a guess must be `? x`, with x from 1 to {n}")
    if guess == secret:
        print("correct", flush=True)
        sys.exit(0)
    print("higher" if secret > guess else "lower", flush=True)
sys.exit(f"{GUESSES} guesses did not find {secret}")
