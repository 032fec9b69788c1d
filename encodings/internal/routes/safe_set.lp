% In place of wellfounded.lp on an open board, where the verdict that is wanted is the one that endless play gives.
% Call the player whom that suits the runner. He needs no win, only a set of positions that he need never leave
% and the other cannot. So clasp guesses such a set, and choices with constraints give it short clauses.
%
% Whatever the set, the other wins no position in it. The greatest holds all that she does not win.
% So some set gives that verdict exactly if the definition does. The empty one always fits, and hides no graph.

#include "../../verdict.lp".

_may_keep_the_turn.

{ _safe(Position) } :- position(Position), Position != _finished.

% Every move of the other's stays in the set...
:- _safe(at(Bob, Alice, Turn)), not _endless(Turn), move(at(Bob, Alice, Turn), Next), not _safe(Next).

% ...and so does some move of the runner's, unless he has won.
{ _chosen_move(at(Bob, Alice, Turn), Next) } :- move(at(Bob, Alice, Turn), Next), _endless(Turn).
:- _chosen_move(Position, Next), Next != _finished, not _safe(Next).
:- _safe(at(Bob, Alice, Turn)), _endless(Turn), #false : _chosen_move(at(Bob, Alice, Turn), Next).

_wins(Other, Bob, Alice, Turn) :-
    _asked(Bob, Alice, Turn), _endless(Runner), _rivals(Runner, Other), not _safe(at(Bob, Alice, Turn)).
