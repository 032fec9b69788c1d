% A player with no move stays put instead of losing.
passes_when_stuck(bob; alice).
