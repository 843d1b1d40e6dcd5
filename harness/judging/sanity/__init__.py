"""Checks that a problem's own parts work, before a verdict rests on them."""
