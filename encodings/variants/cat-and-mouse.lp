% LeetCode 913: Bob, the mouse, wins at the `hole`, which Alice may neither enter nor start in.
% Problem: leetcode-913
#include "../openings.lp".
#const hole = 0.

escaped(hole, Alice)       :- node(hole), node(Alice).
blocked(alice, From, hole) :- node(hole), node(From).
cannot_open(alice, hole)   :- node(hole).

error("the hole is not a vertex; name one with -c hole=VERTEX") :- not node(hole).
