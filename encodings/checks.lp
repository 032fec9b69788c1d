% Mistakes in the rules that show only on a board. Always used.
% error(Message, Atom) stops the run and warning(Message, Atom) does not; the driver adds the
% file and line of the rule that derived Atom. Variants have error/1 and warning/1.

#defined position/1.  #defined move/2.  #defined error/1.  #defined warning/1.

% Vertices count too: where places are teams, a step between vertices is one member's step.
_exists(Player, Place)  :- _place(Player, Place).
_exists(Player, Vertex) :- player(Player), node(Vertex).

_unused(Player, From, To) :- step(Player, From, To), not _can(Player, From, To).
error("a step must join two places that exist, for bob or alice", step(Player, From, To)) :-
    _unused(Player, From, To), End = (From; To), not _exists(Player, End).

_names(Player, player(Player))                 :- player(Player).
_names(Player, first(Player))                  :- first(Player).
_names(Player, endless(Player))                :- endless(Player).
_names(Player, passes_when_stuck(Player))      :- passes_when_stuck(Player).
_names(Player, place(Player, Place))           :- place(Player, Place).
_names(Player, blocked(Player, From, To))      :- blocked(Player, From, To), not player(Player).
_names(Player, banned(Player, Bob, Alice, To)) :- banned(Player, Bob, Alice, To), not player(Player).
error("the first argument must be bob or alice", Atom) :-
    _names(Player, Atom), Player != bob, Player != alice.

error("these contradict each other: only one player moves first", first(bob; alice)) :-
    first(bob), first(alice).
error("these contradict each other: endless play counts for one player", endless(bob; alice)) :-
    endless(bob), endless(alice).

% Each start stands for one place. Only a player with no piece, at (), can go without.
error("a start must stand for exactly one of the player's places", start(Player, Start)) :-
    start(Player, Start), #count { Place : _opens(Player, Place) } != 1.
error("only one player has a start; give both or neither", start(Player, Start)) :-
    start(Player, Start), _rivals(Player, Other), not _has_start(Other), not _place(Other, ()).

% A veto or an ending that misses the board may be meant for larger boards, so it only warns.
_touches(bob, Bob, caught(Bob, Alice); alice, Alice, caught(Bob, Alice))   :- caught(Bob, Alice).
_touches(bob, Bob, spared(Bob, Alice); alice, Alice, spared(Bob, Alice))   :- spared(Bob, Alice).
_touches(bob, Bob, escaped(Bob, Alice); alice, Alice, escaped(Bob, Alice)) :- escaped(Bob, Alice).
_touches(Player, (From; To), blocked(Player, From, To)) :- blocked(Player, From, To).
warning("this has no effect, as it names a place that does not exist", Atom) :-
    _touches(Player, Place, Atom), not _exists(Player, Place).
warning("this has no effect, as it names a place that does not exist", banned(Player, Bob, Alice, To)) :-
    banned(Player, Bob, Alice, To),
    (Whose, Place) = (bob, Bob; alice, Alice; Player, To), not _exists(Whose, Place).

% A whole game states its own positions and moves.
_well_formed(at(Bob, Alice, Turn)) :-
    position(at(Bob, Alice, Turn)), _place(bob, Bob), _place(alice, Alice), player(Turn).
error("a position must be at(BobsPlace, AlicesPlace, Player)", position(Position)) :-
    position(Position), not _well_formed(Position), Position != _finished.
error("a move must join two positions that exist", move(From, To)) :-
    move(From, To), End = (From; To), not position(End).
error("a move must pass the turn", move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Turn))) :-
    move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Turn)).
_has_positions :- position(Position).
error("the game lacks this opening position", position(at(Bob, Alice, Turn))) :-
    _has_positions, _asked(Bob, Alice, Turn), not position(at(Bob, Alice, Turn)).

#show error/1.    #show error/2.
#show warning/1.  #show warning/2.
