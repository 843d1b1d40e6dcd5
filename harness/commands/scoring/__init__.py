"""Scores, from the verdicts on a problem's cases and groups."""
