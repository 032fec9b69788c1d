% Alice, or each of her cops, must step along a shortest path to Bob, if there is one.
% Contradicts: alice-may-pass
#include "../distances.lp".

banned(alice, Bob, Alice, To) :-
    distance(Alice, Bob, Steps), Steps > 0, shamble(Alice, To), not distance(To, Bob, Steps - 1).
