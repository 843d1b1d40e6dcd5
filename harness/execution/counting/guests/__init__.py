"""Code that runs inside a measured program."""
