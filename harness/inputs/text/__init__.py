"""Editing the text itself. The format is only guessed: the validator refutes wrong guesses."""
