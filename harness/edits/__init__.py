"""Small edits to a program's source, and programs that hold many of them. It starts no process."""
