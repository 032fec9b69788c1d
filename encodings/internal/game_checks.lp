% Mistakes in a whole game, which states its own positions and moves. Part of checks.lp.

#defined position/1.  #defined move/2.

_well_formed(at(Bob, Alice, Turn)) :-
    position(at(Bob, Alice, Turn)), _state(bob, Bob), _state(alice, Alice), player(Turn).
error("a position must be at(BobsPlace, AlicesPlace, Player)", position(Position)) :-
    position(Position), not _well_formed(Position), Position != _finished.

error("a move must join two positions that exist", move(From, To)) :- move(From, To), not position(From).
error("a move must join two positions that exist", move(From, To)) :- move(From, To), not position(To).
error("a move must pass the turn", move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Turn))) :-
    move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Turn)).

_has_positions :- position(Position).
error("the game lacks this opening position", position(at(Bob, Alice, Turn))) :-
    _has_positions, _asked(Bob, Alice, Turn), not position(at(Bob, Alice, Turn)).
