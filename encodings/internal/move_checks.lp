% Mistakes in a game by moves that show only in play. checks.lp says what error/2 means.

#defined node/1.  #defined stands/2.  #defined marked/2.

error("these contradict each other: a position is won by one player", wins(bob; alice)) :- wins(bob), wins(alice).
error("these contradict each other: only one player moves first", first(bob; alice)) :- first(bob), first(alice).
error("these contradict each other: endless play counts for one player", endless(bob; alice)) :-
    endless(bob), endless(alice).

_names(Player, player(Player))         :- player(Player).
_names(Player, first(Player))          :- first(Player).
_names(Player, endless(Player))        :- endless(Player).
_names(Player, wins(Player))           :- wins(Player).
_names(Player, stands(Player, Vertex)) :- stands(Player, Vertex).
error("the first argument must be bob or alice", Atom) :- _names(Player, Atom), Player != bob, Player != alice.

error("this must name a vertex", stands(Player, Vertex)) :- stands(Player, Vertex), not node(Vertex).
error("this must name a vertex", marked(Vertex, Label))  :- marked(Vertex, Label), not node(Vertex).
