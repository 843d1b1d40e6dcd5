"""Hints and facts that help to explain a failure. None of them changes a verdict.

Start with `general.py`, which gathers most of them. Each other module covers one kind.
"""
