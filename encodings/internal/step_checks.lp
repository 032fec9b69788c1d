% Mistakes in steps, captures and starts, which every game on a board can make. Part of checks.lp.

#defined error/1.  #defined warning/1.

% Vertices count too: where places are teams, a step between vertices is one member's step.
_valid_place(Player, Place)   :- _place(Player, Place).
_valid_place(Player, Vertex) :- _has_custom_places(Player), node(Vertex).

_invalid_step(Player, From, To) :- step(Player, From, To), not _valid_place(Player, From).
_invalid_step(Player, From, To) :- step(Player, From, To), not _valid_place(Player, To).
_invalid_edge(From, To)    :- _invalid_step(Player, From, To), edge(From, To), player(Player).
error("an edge must join two vertices; derive node/1 for its ends", edge(From, To)) :- _invalid_edge(From, To).
error("a step must join two places that exist, for bob or alice", step(Player, From, To)) :-
    _invalid_step(Player, From, To), not _invalid_edge(From, To).

% Each start stands for one place. Only a player with no piece, at (), can go without.
error("this start is not a vertex, nor another place of the player's", start(Player, Start)) :-
    start(Player, Start), #false : _opens(Player, Place).
error("a start must stand for exactly one of the player's places", start(Player, Start)) :-
    start(Player, Start), _opens(Player, Place), _opens(Player, Other), Place < Other.
error("only one player has a start; give both or neither", start(Player, Start)) :-
    start(Player, Start), _rivals(Player, Other), not _has_start(Other), not place(Other, ()).

% A veto or an ending that misses the board may be meant for larger boards, so it only warns.
_names_missing_place(caught(Bob, Alice))  :- caught(Bob, Alice), not _valid_place(bob, Bob).
_names_missing_place(caught(Bob, Alice))  :- caught(Bob, Alice), not _valid_place(alice, Alice).
warning("this has no effect, as it names a place that does not exist", Atom) :- _names_missing_place(Atom).

#show error/1.    #show error/2.
#show warning/1.  #show warning/2.
