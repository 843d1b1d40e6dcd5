"""Making a failing input smaller, while it stays valid and fails in the same way."""
