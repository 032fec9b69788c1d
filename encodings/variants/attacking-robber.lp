% When Bob steps onto a cop, that cop is removed. With none left, he has won.
#include "cops-and-robber.lp".
#include "../displacing.lp".

% Each step of Bob's sends one cop from the vertex where he lands to (), which means off the board.
% If another cop stands there too, or if he begins on a cop, he is caught as usual.
displaces(bob, From, To, To, ()) :- step(bob, From, To).

% Alice's place is () once she has no cop left, and then Bob wins wherever he is.
escaped(Bob, ()) :- node(Bob).
