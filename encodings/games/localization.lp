% Alice probes `cops` vertices and learns Bob's distance from each. She wins if that tells where he is.
#include "../move.lp".
#const cops = 1.

% Refuse a value of the constant that is out of range.
error("cops must be a whole number from 1 to 100") :- not 1 <= cops <= 100.

% within(From, To, Edges): a path of at most that many edges leads from one vertex to the other.
% The last condition stops the recursion when Edges reaches the number of vertices.
within(From, From, 0..Count) :- node(From), Count = #count { Vertex : node(Vertex) }.
within(From, To, Edges + 1)  :- within(From, Via, Edges), edge(Via, To), within(From, From, Edges + 1).

% A probe tells two vertices apart if they are at different distances from it.
tells_apart(Probe, Near, Far; Probe, Far, Near) :- within(Probe, Near, Edges), node(Far), not within(Probe, Far, Edges).

% A position has the set of vertices where he may be, which at first is all of them. She moves first.
first(alice).
init(may_be(Vertex)) :- node(Vertex).

% She chooses from 1 to `cops` vertices to probe. Her move does not change where he may be.
1 { does(probe(Vertex)) : node(Vertex) } cops :- turn(alice).
next(probed(Vertex)) :- turn(alice), does(probe(Vertex)).
next(may_be(Vertex)) :- turn(alice), now(may_be(Vertex)).

% Two vertices where he may be are alike if none of her probes tells them apart.
differ(Vertex, Other) :- now(probed(Probe)), tells_apart(Probe, Vertex, Other).
alike(Vertex, Other)  :- now(may_be(Vertex)), now(may_be(Other)), not differ(Vertex, Other).

% He answers with the distances of one vertex that is like some other, so he may be on any vertex like it.
% From there he stays or moves along an edge.
1 { does(answer_from(Vertex)) : alike(Vertex, Other), Other != Vertex } 1 :- turn(bob).
next(may_be(Other)) :- does(answer_from(Vertex)), alike(Vertex, Other).
next(may_be(Next))  :- does(answer_from(Vertex)), alike(Vertex, Other), edge(Other, Next).

% She wins when her probes tell apart all the vertices where he may be, so that none is ambiguous.
ambiguous(Vertex) :- alike(Vertex, Other), Other != Vertex.
% Ending: Bob is located
wins(alice) :- turn(bob), #false : ambiguous(Vertex).

% The remaining rules are only for `chase explain`. These add the distances that he answers to the name of his move.
distance(From, To, Edges) :- within(From, To, Edges), not within(From, To, Edges - 1).
does(("distance", Edges, "from", Probe)) :- does(answer_from(Vertex)), now(probed(Probe)), distance(Probe, Vertex, Edges).

% These say where to draw the pieces and marks.
stands(alice, Vertex)           :- now(probed(Vertex)).
marked(Vertex, "may be here")   :- now(may_be(Vertex)), turn(alice).
marked(Vertex, "may be here")   :- ambiguous(Vertex).
marked(Vertex, "found if here") :- now(may_be(Vertex)), turn(bob), not ambiguous(Vertex).
