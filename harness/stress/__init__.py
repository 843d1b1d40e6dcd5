"""Tests one submission: search, confirm, shrink, diagnose and save."""
