% The vertices fall into two parts, and every edge joins one part to the other.

% Choose the vertices of the left part. The others are the right part.
{ left(Vertex) } :- node(Vertex).

% No edge may have both ends in the same part.
:- edge(From, To), left(From), left(To).
:- edge(From, To), not left(From), not left(To).
