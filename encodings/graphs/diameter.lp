% A path of at most `diameter` edges joins any two vertices, whichever way its edges point.
#const diameter = 2.

% Refuse a value of the constant that is out of range.
error("diameter must be a whole number from 0 to 1000") :- not 0 <= diameter <= 1000.

% Two vertices are linked if an edge joins them in either direction.
linked(From, To; To, From) :- edge(From, To).

% walk(From, To, Edges): a walk of that many edges, at most `diameter`, leads from one vertex to the other.
% A shortest walk has fewer edges than there are vertices, so longer ones are left out.
vertices(Count) :- Count = #count { Vertex : node(Vertex) }.
walk(From, From, 0) :- node(From).
walk(From, To, Edges + 1) :-
    walk(From, Via, Edges), linked(Via, To), Edges < diameter, vertices(Count), Edges + 1 < Count.

% Every pair of vertices must have such a walk.
near(From, To) :- walk(From, To, Edges).
:- node(From), node(To), not near(From, To).
