% Cops and robber, by its moves. All cops begin on Alice's start.
#include "move.lp".
#const cops = 1.

first(alice).
piece(bob, robber; alice, cop(1..cops)).
init(at(Piece, V)) :- start(Player, V), piece(Player, Piece).

1 { next(at(Piece, V)); next(at(Piece, W)) : edge(V, W) } 1 :- turn(Player), piece(Player, Piece), now(at(Piece, V)).
next(at(Piece, V)) :- now(at(Piece, V)), piece(Player, Piece), not turn(Player).

wins(alice) :- now(at(robber, V)), now(at(cop(N), V)).
stands(Player, V) :- now(at(Piece, V)), piece(Player, Piece).
