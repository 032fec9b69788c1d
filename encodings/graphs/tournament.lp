% There is exactly one arc between any two vertices.
:- edge(U, V), edge(V, U).
:- node(U), node(V), U != V, not edge(U, V), not edge(V, U).
