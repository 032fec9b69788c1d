% Replaces wellfounded.lp when `chase find` searches for the verdict that endless play gives.
% Call the player for whom endless play counts the defender ("he"), and the other the attacker ("she").
%
% He needs no win, only a safe set: positions that he need never leave and she cannot. So the solver guesses
% such a set along with the graph. Choices and constraints give it short clauses to work with.
%
% She wins no position in a safe set, and the largest safe set holds every position that she does not win.
% So some safe set gives his verdict exactly if the definition does. The empty set is always safe,
% so these constraints rule out no graph.
%
% Takes position/1 and move/2. Derives:
%   _safe(Position)                    the position is in the guessed set
%   _chosen_move(Position, Next)       a move of his that stays in the set, or ends the game in his favour
%   _wins(Winner, Bob, Alice, Turn)    for verdict.lp: she is taken to win wherever the set does not hold

#include "../../verdict.lp".

% The rules below do not need the turns to alternate, which saves leg_moves.lp some positions.
_may_keep_the_turn.

% Guess the set.
{ _safe(Position) } :- position(Position), Position != _finished.

% Every move of the attacker's stays in the set...
:- _safe(at(Bob, Alice, Turn)), not _endless_counts_for(Turn), move(at(Bob, Alice, Turn), Next), not _safe(Next).

% ...and so does some move of the defender's, unless he has won.
{ _chosen_move(at(Bob, Alice, Turn), Next) } :- move(at(Bob, Alice, Turn), Next), _endless_counts_for(Turn).
:- _chosen_move(Position, Next), Next != _finished, not _safe(Next).
:- _safe(at(Bob, Alice, Turn)), _endless_counts_for(Turn), #false : _chosen_move(at(Bob, Alice, Turn), Next).

% Every position outside the set counts as the attacker's.
_wins(Attacker, Bob, Alice, Turn) :-
    _asked_position(Bob, Alice, Turn), _endless_counts_for(Defender), _opponent(Defender, Attacker), not _safe(at(Bob, Alice, Turn)).
