% A team's legs as moves, for an open board. That has every edge, so its whole moves are many.

#include "../positions.lp".
#defined _may_keep_the_turn/0.

_moves_are_legs.
_midway(alice, _side(Moved, Waiting, Memory)) :- _stage(alice, _side(Moved, Waiting, Memory)), Moved != ().

% Between two legs she keeps the turn. Where turns must alternate, Bob has one instead, and can only wait.
_turn_at(Stage, alice) :- _midway(alice, Stage), _may_keep_the_turn.
_turn_at(Stage, bob)   :- _midway(alice, Stage), not _may_keep_the_turn.
_turn_at(Alice, bob)   :- _state(alice, Alice).
position(at(Bob, Stage, (alice; Turn)))          :- _midway(alice, Stage), _turn_at(Stage, Turn), _state(bob, Bob).
move(at(Bob, Stage, bob), at(Bob, Stage, alice)) :- _midway(alice, Stage), _turn_at(Stage, bob), _state(bob, Bob).

_goes_on(Bob, Alice) :- _playing(Bob, Alice).
_goes_on(Bob, Stage) :- _midway(alice, Stage), _state(bob, Bob).

move(at(Bob, Stage, alice), at(Bob, Next, Turn)) :-
    _goes_on(Bob, Stage), _leg(alice, Stage, Next, Step), not _interacts(alice), _turn_at(Next, Turn).
move(at(Bob, Stage, alice), at(After, Next, Turn)) :-
    _goes_on(Bob, Stage), _leg(alice, Stage, Next, Step), _meets(alice, Step, Bob, After), _turn_at(Next, Turn).
move(at(Bob, Alice, bob), at(Next, Alice, alice)) :-
    _playing(Bob, Alice), _leg(bob, Bob, Next, Step), not _interacts(bob).
move(at(Bob, Alice, bob), at(Next, After, alice)) :-
    _playing(Bob, Alice), _leg(bob, Bob, Next, Step), _meets(bob, Step, Alice, After).
