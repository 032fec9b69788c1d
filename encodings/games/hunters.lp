% Alice fires at `hunters` vertices, and then an unseen rabbit must hop along an edge.
#include "../move.lp".
#const hunters = 1.

% Refuse a value of the constant that is out of range.
error("hunters must be a whole number from 1 to 100") :- not 1 <= hunters <= 100.

% She never sees the rabbit, so a position is the set of vertices where he may be. At first he may be anywhere.
first(alice).
init(may_be(Vertex)) :- node(Vertex).

% She chooses at most `hunters` of those vertices to fire at. If he survives, he is on one of the others.
{ does(shoot(Vertex)) : now(may_be(Vertex)) } hunters :- turn(alice).
next(may_be(Vertex)) :- turn(alice), now(may_be(Vertex)), not does(shoot(Vertex)).

% On his turn, he may hop from any vertex where he may be to any of its neighbours.
next(may_be(Next)) :- turn(bob), now(may_be(Vertex)), edge(Vertex, Next).

% She wins when there is no vertex where he may be. `#false : now(...)` means that there is no such fact.
% Ending: Bob has nowhere left to hide
wins(alice) :- #false : now(may_be(Vertex)).

% The remaining rules only give `chase explain` names for the other moves, and marks to draw.
does("holds fire") :- turn(alice), not does(shoot(_)).
does("hops")       :- turn(bob).
marked(Vertex, "may be here") :- now(may_be(Vertex)).
