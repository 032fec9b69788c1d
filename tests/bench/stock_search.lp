% The plain way to ask stock clingo for a connected graph of n vertices on which Bob gets away. Name main.lp too.
node(1..n).
{ edge(U, V) } :- node(U), node(V), U < V.
edge(V, U) :- edge(U, V).

seen(1).
seen(V) :- seen(U), edge(U, V).
:- node(V), not seen(V).

% Of any two vertices, the lower has the greater row of the matrix, leaving their own columns aside.
differs(U, V, W) :- node(U), node(V), U < V, edge(U, W), not edge(V, W), W != V.
:- node(U), edge(V, W), U < V, W != U, not edge(U, W), #false : differs(U, V, Earlier), Earlier < W.

:- not verdict("Yes").
