% Alice, or each of her cops, must step along a shortest path to Bob, if there is one.
% Contradicts: alice-may-pass
#include "../distances.lp".

% A step of hers is banned unless it brings her one step closer to Bob.
% distances.lp derives distance/3, and shamble(From, To) for each step that one of her pieces has.
banned(alice, Bob, Alice, To) :-
    distance(Alice, Bob, Steps), Steps > 0, shamble(Alice, To), not distance(To, Bob, Steps - 1).
