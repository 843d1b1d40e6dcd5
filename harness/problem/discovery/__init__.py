"""Finds a problem in the files that lie beside a solution."""
