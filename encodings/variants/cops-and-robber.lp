% Alice has `cops` pieces, any of which captures. Each of them, and Bob, moves or stays.
#include "../internal/teams_and_memory/teams.lp".
#const cops = 1.

% Refuse a value of the constant that is out of range.
valid_cops :- 1 <= cops <= 100.
error("cops must be a whole number from 1 to 100") :- not valid_cops.

% Every piece may stay where it is. The steps along edges come from rules.lp, and teams.lp gives them to each cop.
step(Player, Vertex, Vertex) :- player(Player), node(Vertex).

% The cops move first, as in the literature, unless another variant says that Bob does.
first(alice) :- not first(bob).
