% Alice has `cops` pieces, any of which captures. Each of them, and Bob, moves or stays.
#include "../internal/teams_and_memory/teams.lp".
#const cops = 1.

valid_cops :- 1 <= cops <= 100.
error("cops must be a whole number from 1 to 100") :- not valid_cops.

step(Player, Vertex, Vertex) :- player(Player), node(Vertex).

% The cops move first, as in the literature.
first(alice) :- not first(bob).
