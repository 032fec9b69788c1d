"""Finding a case on which a solver, or a second set of rules, differs; and making that case small."""
