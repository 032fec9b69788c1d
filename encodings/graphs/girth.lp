% No cycle has fewer than `girth` vertices, whichever way its edges point. An edge and its reverse are not a cycle.
#const girth = 4.

error("girth must be a whole number from 0 to 1000") :- not 0 <= girth <= 1000.

% A walk that never turns straight back, and yet returns to its origin, contains a cycle.
% walk(Origin, U, V, Edges): such a walk leads from Origin to V in that many edges, the last of them from U.
linked(U, V; V, U) :- edge(U, V).
vertices(Count) :- Count = #count { V : node(V) }.
walk(Origin, Origin, V, 1) :- linked(Origin, V).
walk(Origin, V, W, Edges + 1) :-
    walk(Origin, U, V, Edges), linked(V, W), W != U, Edges + 1 < girth, vertices(Count), Edges < Count.
:- walk(Origin, Last, Origin, Edges).
