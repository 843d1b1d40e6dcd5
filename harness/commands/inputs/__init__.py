"""The commands about inputs alone: `spec`, `gen`, `validate` and `explain`."""
