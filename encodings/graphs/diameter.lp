% A path of at most `diameter` edges joins any two vertices, whichever way its edges point.
#const diameter = 2.

error("diameter must be a whole number from 0 to 1000") :- not 0 <= diameter <= 1000.

% walk(U, V, Edges): a walk of that many edges leads from U to V. No shortest one has as many edges as there are vertices.
linked(U, V; V, U) :- edge(U, V).
vertices(Count) :- Count = #count { V : node(V) }.
walk(V, V, 0) :- node(V).
walk(U, W, Edges + 1) :- walk(U, V, Edges), linked(V, W), Edges < diameter, vertices(Count), Edges + 1 < Count.

near(U, V) :- walk(U, V, Edges).
:- node(U), node(V), not near(U, V).
