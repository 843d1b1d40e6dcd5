"""Hints and facts that help to explain a failure. None of them changes a verdict."""
