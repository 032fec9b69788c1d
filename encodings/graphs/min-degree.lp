% No vertex has fewer than `min_degree` neighbours, whichever way its edges point.
#const min_degree = 2.

% Refuse a value of the constant that is out of range.
error("min_degree must be a whole number from 0 to 1000") :- not 0 <= min_degree <= 1000.

% Reject a graph in which some vertex has too few neighbours.
:- node(Vertex), #count { Other : edge(Vertex, Other); Other : edge(Other, Vertex) } < min_degree.
