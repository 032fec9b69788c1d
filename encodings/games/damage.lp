% One cop. Bob damages each vertex that he leaves or stays on, and wins only with more than `damage` of them.
#include "../move.lp".
#const damage = 1.

% Refuse a value of the constant that is out of range.
error("damage must be a whole number from 0 to 1000") :- not 0 <= damage <= 1000.

% The cop moves first, and endless play counts for her. A position has the facts at(Player, Vertex) and damaged(Vertex).
first(alice).
endless(alice).

% A piece can move to a neighbour or stay where it is.
near(Vertex, Vertex) :- node(Vertex).
near(Vertex, Next)   :- edge(Vertex, Next).

% The player chooses exactly one vertex to go to: any vertex in the first move, and after that a near one.
% `#false : now(...)` means that there is no such fact, so the player has no piece on the board yet.
1 { does(go_to(Next)) : node(Next) } 1 :- turn(Player), #false : now(at(Player, Vertex)).
1 { does(go_to(Next)) : near(Vertex, Next) } 1 :- turn(Player), now(at(Player, Vertex)).

% The player's piece is then on that vertex, and the opponent's stays where it is.
next(at(Player, Next))   :- turn(Player), does(go_to(Next)).
next(at(Player, Vertex)) :- now(at(Player, Vertex)), not turn(Player).

% Bob damages the vertex on which he begins his move, and damage is permanent.
next(damaged(Vertex)) :- turn(bob), now(at(bob, Vertex)).
next(damaged(Vertex)) :- now(damaged(Vertex)).

% Bob wins as soon as he has damaged enough vertices, even if he is caught in the same move.
% Ending: too many vertices are damaged
wins(bob) :- #count { Vertex : now(damaged(Vertex)) } > damage.
% Ending: Alice catches Bob
wins(alice) :- now(at(bob, Vertex)), now(at(alice, Vertex)), not wins(bob).

% The remaining rules are only for `chase explain`. They point out a move that stays, and say what to draw.
does("stays")           :- turn(Player), now(at(Player, Vertex)), does(go_to(Vertex)).
stands(Player, Vertex)  :- now(at(Player, Vertex)).
marked(Vertex, damaged) :- now(damaged(Vertex)).
