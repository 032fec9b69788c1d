% No vertex has more than `degree` neighbours, whichever way its edges point.
#const degree = 3.

% Refuse a value of the constant that is out of range.
error("degree must be a whole number from 0 to 1000") :- not 0 <= degree <= 1000.

% Reject a graph in which some vertex has too many neighbours.
:- node(Vertex), #count { Other : edge(Vertex, Other); Other : edge(Other, Vertex) } > degree.
