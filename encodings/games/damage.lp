% One cop. Bob damages each vertex that he leaves or stays on, and wins only with more than `damage` of them.
#include "../move.lp".
#const damage = 1.

error("damage must be a whole number from 0 to 1000") :- not 0 <= damage <= 1000.

first(alice).
endless(alice).
near(V, V) :- node(V).
near(V, W) :- edge(V, W).

% A player's first move is to any vertex. After that, each moves or stays.
1 { does(go_to(W)) : node(W) } 1    :- turn(Player), #false : now(at(Player, V)).
1 { does(go_to(W)) : near(V, W) } 1 :- turn(Player), now(at(Player, V)).
next(at(Player, W)) :- turn(Player), does(go_to(W)).
next(at(Player, V)) :- now(at(Player, V)), not turn(Player).

next(damaged(V)) :- turn(bob), now(at(bob, V)).
next(damaged(V)) :- now(damaged(V)).

% Ending: too many vertices are damaged
wins(bob) :- #count { V : now(damaged(V)) } > damage.
% Ending: Alice catches Bob
wins(alice) :- now(at(bob, V)), now(at(alice, V)), not wins(bob).

% The rest is for explanations: the pieces and marks on the board.
stands(Player, V)  :- now(at(Player, V)).
marked(V, damaged) :- now(damaged(V)).
