% The graph can be drawn without crossings, whichever way its edges point.
%
% By Schnyder's theorem that is so exactly if the vertices have three orders such that
% each vertex stands above both ends of each other edge in one of them.
order(1..3).
{ above(Order, U, V) } :- order(Order), node(U), node(V), U != V.
:- above(Order, U, V), above(Order, V, U).
:- order(Order), node(U), node(V), U != V, not above(Order, U, V), not above(Order, V, U).
:- above(Order, U, V), above(Order, V, W), above(Order, W, U).

clears(W, U, V) :- above(Order, W, U), above(Order, W, V).
:- edge(U, V), U != V, node(W), W != U, W != V, not clears(W, U, V).
