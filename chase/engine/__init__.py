"""Find and vet the .lp files, ground and solve in workers, and read the answer set."""
