% LeetCode 913: Bob, the mouse, wins at the `hole`, which Alice may not enter.
% Problem: leetcode-913
#const hole = 0.

escaped(hole, Alice)       :- node(hole), node(Alice).
blocked(alice, From, hole) :- node(hole), node(From).

error("the hole is not a vertex; name one with -c hole=VERTEX") :- not node(hole).
