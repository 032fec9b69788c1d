% Finds mistakes in steps, captures and starts, which every game on a board can make.
%
% Takes the predicates of board.lp. Derives error/2 and warning/2, which checks.lp explains, and for other checks:
%   _valid_place(Player, Place)   a rule may name this place for that player
%   _names_missing_place(Atom)    Atom names some other place. Other files add to this, and it is reported here

#defined error/1.  #defined warning/1.

% A rule may name any of the player's places. It may also name a vertex, as it does for the step of one cop in a team.
_valid_place(Player, Place)  :- _place(Player, Place).
_valid_place(Player, Vertex) :- _has_custom_places(Player), node(Vertex).

% Both ends of a step must be valid. If the step follows an edge, the edge is reported, since it is the cause.
_invalid_step(Player, From, To) :- step(Player, From, To), not _valid_place(Player, From).
_invalid_step(Player, From, To) :- step(Player, From, To), not _valid_place(Player, To).
_invalid_edge(From, To)         :- _invalid_step(Player, From, To), edge(From, To), player(Player).
error("an edge must join two vertices; derive node/1 for its ends", edge(From, To)) :- _invalid_edge(From, To).
error("a step must join two places that exist, for bob or alice", step(Player, From, To)) :-
    _invalid_step(Player, From, To), not _invalid_edge(From, To).

% Each start must stand for one place. If one player has a start, the other needs one too,
% unless that player has no piece and so stands on ().
error("this start is not a vertex, nor another place of the player's", start(Player, Start)) :-
    start(Player, Start), #false : _opening_state(Player, Place).
error("a start must stand for exactly one of the player's places", start(Player, Start)) :-
    start(Player, Start), _opening_state(Player, Place), _opening_state(Player, Other), Place < Other.
error("only one player has a start; give both or neither", start(Player, Start)) :-
    start(Player, Start), _opponent(Player, Other), not _has_start(Other), not place(Other, ()).

% A veto or an ending that names a missing place may be meant for larger boards, so it gets only a warning.
_names_missing_place(caught(Bob, Alice)) :- caught(Bob, Alice), not _valid_place(bob, Bob).
_names_missing_place(caught(Bob, Alice)) :- caught(Bob, Alice), not _valid_place(alice, Alice).
warning("this has no effect, as it names a place that does not exist", Atom) :- _names_missing_place(Atom).

#show error/1.    #show error/2.
#show warning/1.  #show warning/2.
