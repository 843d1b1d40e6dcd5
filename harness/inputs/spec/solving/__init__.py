"""Works out what a spec allows: the order of its fields, their bounds, and repairs for rules."""
