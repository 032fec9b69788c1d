"""A solver under test: building it, running it, and judging what it prints."""
