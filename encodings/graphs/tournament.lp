% There is exactly one arc between any two vertices.

% No edge goes both ways, and any two vertices have an edge one way or the other.
:- edge(From, To), edge(To, From).
:- node(From), node(To), From != To, not edge(From, To), not edge(To, From).
