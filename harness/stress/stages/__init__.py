"""The ways of looking for failures. `schedule.py` has their order and their allowances."""
