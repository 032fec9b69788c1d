% At most one cop changes vertex in a move.
% Contradicts: zombie
#include "cops-and-robber.lp".
#include "../memory.lp".

% Alice counts the cops that have changed vertex in this move.
% tries/4 lists each value of the counter together with each step that a cop has.
remembers(alice, "cops moved", 0).
changes("cops moved", 0, From, To, 1) :- tries("cops moved", 0, From, To), From != To.

% Once one cop has changed vertex, the others may only stay.
forbids("cops moved", 1, From, To) :- tries("cops moved", 1, From, To), From != To.

% At the end of her move, the counter goes back to 0.
ticks("cops moved", 1, 0).
