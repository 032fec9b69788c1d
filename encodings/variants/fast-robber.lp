% Bob runs along up to `robber_speed` edges, but never through a cop.
#include "cops-and-robber.lp".
#include "../occupies.lp".
#const robber_speed = 2.

valid_robber_speed :- 1 <= robber_speed <= 1000000.
error("robber_speed must be a whole number from 1 to 1000000") :- not valid_robber_speed.

% Each edge uses up one of his speed. If that would take him along any path, there is no need to count.
edge_uses(0) :- valid_robber_speed, #count { V : node(V) } <= robber_speed + 1.
edge_uses(1) :- valid_robber_speed, #count { V : node(V) } >  robber_speed + 1.

sprint(Cops, From, To, robber_speed - Used) :- occupies(Cops, _), edge(From, To), edge_uses(Used).
sprint(Cops, From, To, Left - Used) :-
    sprint(Cops, From, Via, Left), Left > 0, not occupies(Cops, Via), edge(Via, To), edge_uses(Used).

% The cops block him together, so the veto is about their whole team.
may_sprint(From, To) :- sprint(Cops, From, To, Left), From != To.
step(bob, From, To)  :- may_sprint(From, To).
banned(bob, From, Cops, To) :- may_sprint(From, To), occupies(Cops, _), #false : sprint(Cops, From, To, Left).
