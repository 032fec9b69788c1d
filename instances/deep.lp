% A legal contest case that Alice needs 4,804 plies to win. She circles a ring of 49, and Bob
% one of 50, until the link between them brings her to him.
edge(V, V \ 49 + 1) :- V = 1..49.
edge(50 + V, 50 + (V + 1) \ 50) :- V = 0..49.
edge(1, 100). edge(100, 50).
start(bob, 98). start(alice, 2).
