"""Shrinks a failing input, through any `View` of it."""
