"""The `corpus` commands: `regen`, `check`, `add`, `harden` and `fill`."""
