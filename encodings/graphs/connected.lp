% The graph is in one piece, whichever way its edges point.

% Two vertices are linked if an edge joins them in either direction.
linked(From, To; To, From) :- edge(From, To).

% Choose any vertex as the root. Naming one would prevent symmetry breaking for it, and slow the search.
1 { root(Vertex) : node(Vertex) } 1.

% Every vertex must be joined to the root by a chain of links.
joined(Vertex) :- root(Vertex).
joined(To)     :- joined(From), linked(From, To).
:- node(Vertex), not joined(Vertex).
