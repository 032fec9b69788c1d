% The graph is in one piece, whichever way its edges point.
linked(U, V; V, U) :- edge(U, V).

% Every vertex is a root, since to name one would tell it from the others and slow the search.
joined(Root, Root) :- node(Root).
joined(Root, V)    :- joined(Root, U), linked(U, V).
:- node(Root), node(V), not joined(Root, V).
