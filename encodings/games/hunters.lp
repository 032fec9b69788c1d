% Alice fires at `hunters` vertices, and then an unseen rabbit must hop along an edge.
#include "../move.lp".
#const hunters = 1.

error("hunters must be a whole number from 1 to 100") :- not 1 <= hunters <= 100.

% She never sees him, so a position is the set of vertices where he may be.
first(alice).
init(may_be(V)) :- node(V).

% He is not where she fired. From anywhere else, he may have hopped to any neighbour.
{ does(shoot(V)) : now(may_be(V)) } hunters :- turn(alice).
next(may_be(V)) :- turn(alice), now(may_be(V)), not does(shoot(V)).
next(may_be(W)) :- turn(bob), now(may_be(V)), edge(V, W).

% Ending: Bob has nowhere left to hide
wins(alice) :- #false : now(may_be(V)).

% The rest is for explanations: names for the other moves, and marks on the board.
does("holds fire") :- turn(alice), not does(shoot(_)).
does("hops")       :- turn(bob).
marked(V, "may be here") :- now(may_be(V)).
