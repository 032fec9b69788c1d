% Lets `chase find` play a team's move as one move for each cop. teams_and_memory/legs.lp explains legs and stages.
% While the edges are unknown, every possible edge is grounded, and a team would have far too many whole moves.
%
% Takes _leg/4 and _step_outcome/4, and _may_keep_the_turn if a player may make two moves in a row.
% Derives position/1 and move/2, with extra positions for the middle of Alice's move.
%
% Only Alice has a choice in those positions, and the game cannot end in them. So she has the same
% ways to finish her move as in whole_moves.lp, and every other position has the same winner.

#include "../positions.lp".
#defined _may_keep_the_turn/0.

% This fact switches off the whole moves of whole_moves.lp.
_moves_are_legs.

% Alice is in the middle of her move once some cop has moved.
_mid_move(alice, _side(Moved, Waiting, Memory)) :- _stage(alice, _side(Moved, Waiting, Memory)), Moved != ().

% _turn_at(Stage, Turn): who moves after a leg that ends in Stage. Between two legs she keeps the turn.
% Where turns must alternate, Bob gets a turn there instead, and his only move is to wait.
_turn_at(Stage, alice) :- _mid_move(alice, Stage), _may_keep_the_turn.
_turn_at(Stage, bob)   :- _mid_move(alice, Stage), not _may_keep_the_turn.
_turn_at(Alice, bob)   :- _state(alice, Alice).
position(at(Bob, Stage, (alice; Turn)))          :- _mid_move(alice, Stage), _turn_at(Stage, Turn), _state(bob, Bob).
move(at(Bob, Stage, bob), at(Bob, Stage, alice)) :- _mid_move(alice, Stage), _turn_at(Stage, bob), _state(bob, Bob).

% She may begin a move unless the game is over, and she may always go on with one.
_alice_has_next_leg(Bob, Alice) :- _unfinished(Bob, Alice).
_alice_has_next_leg(Bob, Stage) :- _mid_move(alice, Stage), _state(bob, Bob).

% Each leg is a move. Each player has one rule for steps that ignore the opponent, and one for steps that do not.
move(at(Bob, Stage, alice), at(Bob, Next, Turn)) :-
    _alice_has_next_leg(Bob, Stage), _leg(alice, Stage, Next, Step),
    not _depends_on_opponent(alice), _turn_at(Next, Turn).
move(at(Bob, Stage, alice), at(After, Next, Turn)) :-
    _alice_has_next_leg(Bob, Stage), _leg(alice, Stage, Next, Step),
    _step_outcome(alice, Step, Bob, After), _turn_at(Next, Turn).
move(at(Bob, Alice, bob), at(Next, Alice, alice)) :-
    _unfinished(Bob, Alice), _leg(bob, Bob, Next, Step), not _depends_on_opponent(bob).
move(at(Bob, Alice, bob), at(Next, After, alice)) :-
    _unfinished(Bob, Alice), _leg(bob, Bob, Next, Step), _step_outcome(bob, Step, Alice, After).
