"""Builds inputs that obey a spec: a style wishes for values, and a plan makes them fit."""
