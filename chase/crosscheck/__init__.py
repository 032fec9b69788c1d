"""Find a case that a judge rejects, and shrink it. search.py has the loop that check and compare share."""
