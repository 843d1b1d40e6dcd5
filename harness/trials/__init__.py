"""Submissions on their way from a file to a result."""
