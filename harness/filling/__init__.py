"""Choosing a small, strong set of tests from many generated cases."""
