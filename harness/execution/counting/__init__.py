"""Counting a program's work, in a build apart from the one that gives verdicts."""
