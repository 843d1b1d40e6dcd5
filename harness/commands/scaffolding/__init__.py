"""The `init` command (init.py), and what it copies: template/ and starter_checker.py."""
