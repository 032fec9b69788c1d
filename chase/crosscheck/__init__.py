"""Look for a case on which a solver or a rule set differs from chase, and shrink it."""
