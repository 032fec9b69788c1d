% The contest's game, by its moves.
#include "move.lp".

init(at(Player, V)) :- start(Player, V).

1 { does(go_to(W)) : edge(V, W) } 1 :- turn(Player), now(at(Player, V)).
next(at(Player, W)) :- turn(Player), does(go_to(W)).
next(at(Player, V)) :- now(at(Player, V)), not turn(Player).

wins(alice) :- now(at(bob, V)), now(at(alice, V)).
stands(Player, V) :- now(at(Player, V)).
