"""The commands `stress` and `judge`, and their flag `--fix`."""
