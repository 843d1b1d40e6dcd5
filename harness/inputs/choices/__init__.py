"""Shrinking through the generator: replaying it with fewer and smaller random choices."""
