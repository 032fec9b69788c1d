% Endless play counts for Alice, so a draw gives No.
endless(alice).
