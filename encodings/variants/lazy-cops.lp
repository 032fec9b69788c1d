% At most one cop changes vertex in a move.
% Contradicts: zombie
#include "cops-and-robber.lp".
#include "../memory.lp".

remembers(alice, "cops moved", 0).
changes("cops moved", 0, From, To, 1) :- tries("cops moved", 0, From, To), From != To.
forbids("cops moved", 1, From, To)    :- tries("cops moved", 1, From, To), From != To.
ticks("cops moved", 1, 0).
