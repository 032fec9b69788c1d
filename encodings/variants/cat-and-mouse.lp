% LeetCode 913: Bob, the mouse, wins at the `hole`, which Alice may neither enter nor start in.
% Problem: leetcode-913
#include "../openings.lp".
#const hole = 0.

% Bob wins on the hole, wherever Alice is.
escaped(hole, Alice) :- node(hole), node(Alice).

% Alice may not step onto the hole from anywhere, and may not begin on it.
blocked(alice, From, hole) :- node(hole), node(From).
cannot_open(alice, hole)   :- node(hole).

% Refuse a board that has no such vertex.
error("the hole is not a vertex; name one with -c hole=VERTEX") :- not node(hole).
