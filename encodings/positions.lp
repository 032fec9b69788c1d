% Builds the graph of the game's positions, which wellfounded.lp solves.
%
% Takes the states, moves and endings of board.lp, and banned/4. Derives:
%   position(at(Bob, Alice, Turn))   Bob's state, Alice's state and the player to move
%   move(Position, Next)             the player to move can go from one position to the other

#include "board.lp".
#include "internal/whole_moves.lp".
#include "verdict.lp".

% Any two states make a position, with either player to move.
position(at(Bob, Alice, Turn)) :- _state(bob, Bob), _state(alice, Alice), player(Turn).

% Play goes on in the positions that neither player has won yet.
_unfinished(Bob, Alice) :-
    _state(bob, Bob), _state(alice, Alice), not _game_over(bob, Bob, Alice), not _game_over(alice, Bob, Alice).

% There the player makes any legal move that is not banned, and then it is the opponent's turn.
move(at(Bob, Alice, bob), at(To, Alice, alice)) :-
    _unfinished(Bob, Alice), _legal_move(bob, Bob, To), not banned(bob, Bob, Alice, To).
move(at(Bob, Alice, alice), at(Bob, To, bob)) :-
    _unfinished(Bob, Alice), _legal_move(alice, Alice, To), not banned(alice, Bob, Alice, To).

% A player who passes when stuck also passes when every move is banned.
move(at(Bob, Alice, bob), at(Bob, Alice, alice)) :-
    passes_when_stuck(bob), not _has_compound_states, _unfinished(Bob, Alice),
    banned(bob, Bob, Alice, To) : _legal_move(bob, Bob, To).
move(at(Bob, Alice, alice), at(Bob, Alice, bob)) :-
    passes_when_stuck(alice), not _has_compound_states, _unfinished(Bob, Alice),
    banned(alice, Bob, Alice, To) : _legal_move(alice, Alice, To).

% Once the game is over, the loser has no move. The winner has one, to an extra position that has no moves.
% So the rule "whoever cannot move loses" covers every ending.
position(_finished).
move(at(Bob, Alice, Winner), _finished) :- _game_over(Winner, Bob, Alice).
