% The graph can be drawn without crossings, whichever way its edges point.
%
% By Schnyder's theorem, that holds if and only if there are three total orders of the vertices such that,
% for each edge and each other vertex, the vertex is above both ends of the edge in one of the orders.
order(1..3).
{ above(Order, U, V) } :- order(Order), node(U), node(V), U != V.
:- above(Order, U, V), above(Order, V, U).
:- order(Order), node(U), node(V), U != V, not above(Order, U, V), not above(Order, V, U).
:- above(Order, U, V), above(Order, V, W), above(Order, W, U).

above_both(W, U, V) :- above(Order, W, U), above(Order, W, V).
:- edge(U, V), U != V, node(W), W != U, W != V, not above_both(W, U, V).
