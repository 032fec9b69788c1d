% A team's legs as moves, for an open board. That has every edge, so its whole moves are many.

#include "../positions.lp".
#defined _may_keep_the_turn/0.

_moves_are_legs.
_mid_move(alice, _side(Moved, Waiting, Memory)) :- _stage(alice, _side(Moved, Waiting, Memory)), Moved != ().

% Between two legs she keeps the turn. Where turns must alternate, Bob has one instead, and can only wait.
_turn_at(Stage, alice) :- _mid_move(alice, Stage), _may_keep_the_turn.
_turn_at(Stage, bob)   :- _mid_move(alice, Stage), not _may_keep_the_turn.
_turn_at(Alice, bob)   :- _state(alice, Alice).
position(at(Bob, Stage, (alice; Turn)))          :- _mid_move(alice, Stage), _turn_at(Stage, Turn), _state(bob, Bob).
move(at(Bob, Stage, bob), at(Bob, Stage, alice)) :- _mid_move(alice, Stage), _turn_at(Stage, bob), _state(bob, Bob).

_alice_has_next_leg(Bob, Alice) :- _unfinished(Bob, Alice).
_alice_has_next_leg(Bob, Stage) :- _mid_move(alice, Stage), _state(bob, Bob).

move(at(Bob, Stage, alice), at(Bob, Next, Turn)) :-
    _alice_has_next_leg(Bob, Stage), _leg(alice, Stage, Next, Step), not _depends_on_opponent(alice), _turn_at(Next, Turn).
move(at(Bob, Stage, alice), at(After, Next, Turn)) :-
    _alice_has_next_leg(Bob, Stage), _leg(alice, Stage, Next, Step), _step_outcome(alice, Step, Bob, After), _turn_at(Next, Turn).
move(at(Bob, Alice, bob), at(Next, Alice, alice)) :-
    _unfinished(Bob, Alice), _leg(bob, Bob, Next, Step), not _depends_on_opponent(bob).
move(at(Bob, Alice, bob), at(Next, After, alice)) :-
    _unfinished(Bob, Alice), _leg(bob, Bob, Next, Step), _step_outcome(bob, Step, Alice, After).
