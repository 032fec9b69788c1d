% The graph is in one piece, whichever way its edges point.
linked(U, V; V, U) :- edge(U, V).

% Any vertex may be the root. Naming one would prevent symmetry breaking for it, and slow the search.
1 { root(V) : node(V) } 1.
joined(V) :- root(V).
joined(V) :- joined(U), linked(U, V).
:- node(V), not joined(V).
