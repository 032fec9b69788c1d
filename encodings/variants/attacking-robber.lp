% When Bob steps onto a cop, that cop is removed. With none left, he has won.
#include "cops-and-robber.lp".
#include "../displacing.lp".

displaces(bob, From, To, To, ()) :- step(bob, From, To).
escaped(Bob, ()) :- node(Bob).

% If another cop stands there too, or if he opens on a cop, he is caught as usual.
