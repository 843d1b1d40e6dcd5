"""The commands for use in a contest: `test`, `test --watch` and `listen`."""
