"""Reads a spec from a problem's statement."""
