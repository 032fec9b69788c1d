% Bob runs along up to `robber_speed` edges, but never through a cop.
#include "cops-and-robber.lp".
#include "../occupies.lp".
#const robber_speed = 2.

% Refuse a value of the constant that is out of range.
valid_robber_speed :- 1 <= robber_speed <= 1000000.
error("robber_speed must be a whole number from 1 to 1000000") :- not valid_robber_speed.

% Each edge uses up one unit of his speed. If he is fast enough for any path on the board, edges are free,
% which gives the same moves without counting.
edge_uses(0) :- valid_robber_speed, #count { V : node(V) } <= robber_speed + 1.
edge_uses(1) :- valid_robber_speed, #count { V : node(V) } >  robber_speed + 1.

% sprint(Cops, From, To, Left): with the team on Cops, he can run from From to To and have Left units to spare.
% He may run on from a vertex only if no cop stands on it.
sprint(Cops, From, To, robber_speed - Used) :- occupies(Cops, _), edge(From, To), edge_uses(Used).
sprint(Cops, From, To, Left - Used) :-
    sprint(Cops, From, Via, Left), Left > 0, not occupies(Cops, Via), edge(Via, To), edge_uses(Used).

% He gets a step for every run that some placing of the cops allows.
may_sprint(From, To) :- sprint(Cops, From, To, Left), From != To.
step(bob, From, To)  :- may_sprint(From, To).

% That step is banned against each team that leaves him no such run. The ban names the whole team, because
% cops can block him together where none does alone. `#false : sprint(...)` means that there is no such atom.
banned(bob, From, Cops, To) :- may_sprint(From, To), occupies(Cops, _), #false : sprint(Cops, From, To, Left).
