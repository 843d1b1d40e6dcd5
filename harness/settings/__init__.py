"""What a user can set, as plain data: limits, budgets and options."""
