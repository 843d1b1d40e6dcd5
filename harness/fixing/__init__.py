"""Searching for a small edit that mends a failing program."""
