% Steps become positions at(Bob,Alice,Turn) and the moves between them, for wellfounded.lp.

#include "board.lp".
#include "internal/whole_moves.lp".
#include "verdict.lp".

position(at(Bob, Alice, Turn)) :- _state(bob, Bob), _state(alice, Alice), player(Turn).

_unfinished(Bob, Alice) :-
    _state(bob, Bob), _state(alice, Alice), not _game_over(bob, Bob, Alice), not _game_over(alice, Bob, Alice).

% Until the game is over, the player takes any step that is not banned, and the turn passes.
move(at(Bob, Alice, bob), at(To, Alice, alice)) :-
    _unfinished(Bob, Alice), _legal_move(bob, Bob, To), not banned(bob, Bob, Alice, To).
move(at(Bob, Alice, alice), at(Bob, To, bob)) :-
    _unfinished(Bob, Alice), _legal_move(alice, Alice, To), not banned(alice, Bob, Alice, To).

% A player who passes when stuck also does so when every step is banned.
move(at(Bob, Alice, bob), at(Bob, Alice, alice)) :-
    passes_when_stuck(bob), not _has_compound_states, _unfinished(Bob, Alice),
    banned(bob, Bob, Alice, To) : _legal_move(bob, Bob, To).
move(at(Bob, Alice, alice), at(Bob, Alice, bob)) :-
    passes_when_stuck(alice), not _has_compound_states, _unfinished(Bob, Alice),
    banned(alice, Bob, Alice, To) : _legal_move(alice, Alice, To).

% Once it is over the loser has no move, and the winner has one, to where nobody can answer.
% So "whoever cannot move loses" covers every ending.
position(_finished).
move(at(Bob, Alice, Winner), _finished) :- _game_over(Winner, Bob, Alice).
