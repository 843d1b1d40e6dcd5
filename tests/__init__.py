"""A package, so that no installed one named `tests` hides it from the forked commands."""
