% Alice moves first.
first(alice).
