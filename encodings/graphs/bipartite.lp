% The vertices fall into two parts, and every edge joins one part to the other.
{ left(V) } :- node(V).
:- edge(U, V), left(U), left(V).
:- edge(U, V), not left(U), not left(V).
