% No cycle has fewer than `girth` vertices, whichever way its edges point. An edge and its reverse are not a cycle.
#const girth = 4.

% Refuse a value of the constant that is out of range.
error("girth must be a whole number from 0 to 1000") :- not 0 <= girth <= 1000.

% Two vertices are linked if an edge joins them in either direction.
linked(From, To; To, From) :- edge(From, To).

% walk(Origin, Previous, End, Edges): a walk that never turns straight back leads from Origin to End in that many
% edges, the last of them from Previous. A walk is extended only while it stays shorter than `girth`.
vertices(Count) :- Count = #count { Vertex : node(Vertex) }.
walk(Origin, Origin, End, 1) :- linked(Origin, End).
walk(Origin, End, Next, Edges + 1) :-
    walk(Origin, Previous, End, Edges), linked(End, Next), Next != Previous,
    Edges + 1 < girth, vertices(Count), Edges < Count.

% Such a walk may not return to its origin, since it would then contain a cycle.
:- walk(Origin, Previous, Origin, Edges).
