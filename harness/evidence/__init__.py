"""Proving a failure, explaining it, and keeping it."""
