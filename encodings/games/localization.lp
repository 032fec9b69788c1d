% Alice probes `cops` vertices and learns Bob's distance from each. She wins if that tells where he is.
#include "../move.lp".
#const cops = 1.

error("cops must be a whole number from 1 to 100") :- not 1 <= cops <= 100.

% within(From, To, Edges): a path of at most that many edges leads there.
within(V, V, 0..Count)  :- node(V), Count = #count { W : node(W) }.
within(U, W, Edges + 1) :- within(U, V, Edges), edge(V, W), within(U, U, Edges + 1).
tells_apart(Probe, V, W; Probe, W, V) :- within(Probe, V, Edges), node(W), not within(Probe, W, Edges).

% A position has the set of vertices where he may be. First she probes.
first(alice).
init(may_be(V)) :- node(V).
1 { does(probe(V)) : node(V) } cops :- turn(alice).
next(probed(V)) :- turn(alice), does(probe(V)).
next(may_be(V)) :- turn(alice), now(may_be(V)).

% Then he answers as from some vertex that looks like another, and moves or stays.
differ(V, W) :- now(probed(Probe)), tells_apart(Probe, V, W).
alike(V, W)  :- now(may_be(V)), now(may_be(W)), not differ(V, W).
1 { does(answer_from(V)) : alike(V, W), W != V } 1 :- turn(bob).
next(may_be(W)) :- does(answer_from(V)), alike(V, W).
next(may_be(X)) :- does(answer_from(V)), alike(V, W), edge(W, X).

% She wins when her probes tell apart all the vertices where he may be.
ambiguous(V) :- alike(V, W), W != V.
% Ending: Bob is located
wins(alice) :- turn(bob), #false : ambiguous(V).

% The rest is for explanations: the pieces and marks on the board.
stands(alice, V)           :- now(probed(V)).
marked(V, "may be here")   :- now(may_be(V)), turn(alice).
marked(V, "may be here")   :- ambiguous(V).
marked(V, "found if here") :- now(may_be(V)), turn(bob), not ambiguous(V).
