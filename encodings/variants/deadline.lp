% Bob wins if he is still free after Alice's move number `rounds`.
#include "../memory.lp".
#const rounds = 10.

% Refuse a value of the constant that is out of range.
valid_rounds :- 0 <= rounds <= 100000.
error("rounds must be a whole number from 0 to 100000") :- not valid_rounds.

% Alice has a counter that begins at `rounds`, and goes down by one at the end of each of her moves.
remembers(alice, "rounds left", rounds).
ticks("rounds left", Left, Left - 1) :- valid_rounds, Left = 1..rounds.

% When it reaches 0, Bob has won, unless that move has caught him.
decides("rounds left", 0, bob).
