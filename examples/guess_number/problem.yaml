# The judge prints n (1 ≤ n ≤ 1,000,000,000), and thinks of a number from 1 to n. Print `? x`, and it
# replies `higher`, `lower` or `correct`. Get `correct` within 30 guesses, and then end.
format: 1
name: Guess the number
time_limit: 1
memory_limit: 256

interactor: interactor.py
spec: secret.spec
