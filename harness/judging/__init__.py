"""Turns an input and a submission into an outcome. Only this package tells warm runs from cold."""
