% The graph can be drawn without crossings, whichever way its edges point.
%
% By Schnyder's theorem, that holds if and only if there are three total orders of the vertices such that,
% for each edge and each other vertex, the vertex is above both ends of the edge in one of the orders.

% In each of the three orders, choose which vertices are above which.
order(1..3).
{ above(Order, High, Low) } :- order(Order), node(High), node(Low), High != Low.

% Each order must be total: of any two vertices exactly one is above the other, and no three form a cycle.
:- above(Order, One, Other), above(Order, Other, One).
:- order(Order), node(One), node(Other), One != Other, not above(Order, One, Other), not above(Order, Other, One).
:- above(Order, High, Middle), above(Order, Middle, Low), above(Order, Low, High).

% Each vertex that is not on an edge must be above both its ends in some order.
above_both(Vertex, From, To) :- above(Order, Vertex, From), above(Order, Vertex, To).
:- edge(From, To), From != To, node(Vertex), Vertex != From, Vertex != To, not above_both(Vertex, From, To).
