"""What runs and commands found, as plain data that the reports render."""
