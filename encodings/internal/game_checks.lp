% Finds mistakes in rules that state position/1 and move/2 themselves, such as games/win-move.lp.
%
% Takes those two predicates and the states of board.lp. Derives error/2, which checks.lp explains.

#defined position/1.  #defined move/2.

% A position consists of a state of each player, and the player to move.
_well_formed(at(Bob, Alice, Turn)) :-
    position(at(Bob, Alice, Turn)), _state(bob, Bob), _state(alice, Alice), player(Turn).
error("a position must be at(BobsPlace, AlicesPlace, Player)", position(Position)) :-
    position(Position), not _well_formed(Position), Position != _finished.

% A move leads from one position to another, in which the opponent is to move.
error("a move must join two positions that exist", move(From, To)) :- move(From, To), not position(From).
error("a move must join two positions that exist", move(From, To)) :- move(From, To), not position(To).
error("a move must give the turn to the other player", move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Turn))) :-
    move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Turn)).

% Every opening must be a position, or it would count as drawn.
_has_positions :- position(Position).
error("the game lacks this opening position", position(at(Bob, Alice, Turn))) :-
    _has_positions, _asked_position(Bob, Alice, Turn), not position(at(Bob, Alice, Turn)).
