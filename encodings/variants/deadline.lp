% Bob wins if he is still free after Alice's move number `rounds`.
#include "../memory.lp".
#const rounds = 10.

valid_rounds :- 0 <= rounds <= 100000.
error("rounds must be a whole number from 0 to 100000") :- not valid_rounds.

remembers(alice, "rounds left", rounds).
ticks("rounds left", Left, Left - 1) :- valid_rounds, Left = 1..rounds.
decides("rounds left", 0, bob).
