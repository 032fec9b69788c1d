% Solves a game with teams or memory one leg at a time, so that no whole move is grounded.
% Read ../fixpoint.lp first. ../teams_and_memory/legs.lp explains legs and stages.
%
% Takes _leg/4 and _step_outcome/4. Derives the input of fixpoint.lp, in which Here and There may be stages,
% and extends two of its predicates to the middle of a move:
%   _won_on_defender_turn   the attacker has just stepped to Here, goes on with her move, and wins
%   _won_on_attacker_turn   the defender has just stepped to There, goes on with his move, and the attacker wins
%
% A whole move is a sequence of legs. So some whole move wins exactly if some first leg can be continued to a win,
% and every whole move loses exactly if every first leg does, however it is continued.

#include "../fixpoint.lp".
#include "../../verdict.lp".

% Each attacker has one subgame, with all her states.
_subgame_attacker(Attacker, Attacker) :- _attacks(Attacker, Defender).
_attacker_state(Attacker, Here)       :- _attacks(Attacker, Defender), _state(Attacker, Here).

% A player is in the middle of a move once some piece has moved.
_mid_move(Player, _side(Moved, Waiting, Memory)) :- _stage(Player, _side(Moved, Waiting, Memory)), Moved != ().
_defender_mid_move(Attacker, There) :- _attacks(Attacker, Defender), _mid_move(Defender, There).

% In the middle of his move, the defender has lost if every leg that he can take next loses.
_won_on_attacker_turn(Attacker, Here, _side(Moved, Waiting, Memory)) :-
    _all_defender_moves_lose(Attacker, Here, _side(Moved, Waiting, Memory)), Moved != ().

% --- A player whose steps do not depend on the opponent

_is_independent(Player) :- player(Player), not _depends_on_opponent(Player).

% fixpoint.lp takes the attacker's first leg for her move. Her later legs pass a win back to the stage before them.
_attacker_move(Attacker, Here, Next) :-
    _is_independent(Attacker), _attacker_state(Attacker, Here), _leg(Attacker, Here, Next, Step).
_later_leg(Attacker, Here, Next) :-
    _attacks(Attacker, Defender), _is_independent(Attacker), _mid_move(Attacker, Here),
    _leg(Attacker, Here, Next, Step).
_won_on_defender_turn(Attacker, Here, There) :-
    _won_on_defender_turn(Attacker, Next, There), _later_leg(Attacker, Here, Next).

% fixpoint.lp takes each of the defender's stages for a state, and each of his legs for a move.
_defender_state(Attacker, There) :- _attacks(Attacker, Defender), _is_independent(Defender), _stage(Defender, There).
_defender_move(Attacker, There, Next) :-
    _attacks(Attacker, Defender), _is_independent(Defender), _leg(Defender, There, Next, Step).
_watched_move(Attacker, There, Last) :-
    _defender_state(Attacker, There), Last = #max { Next : _defender_move(Attacker, There, Next) }.

% --- A player whose steps do depend on the opponent
% fixpoint.lp cannot take such legs as its input, so the rules below derive its results directly.

% _dependent_leg(Player, Stage, Before, Next, After): a leg from Stage to Next, which changes
% the opponent's state from Before to After.
_dependent_leg(Player, Stage, Before, Next, After) :-
    _depends_on_opponent(Player), _leg(Player, Stage, Next, Step), _step_outcome(Player, Step, Before, After).

% The attacker needs one leg that wins, both in the middle of her move and at its beginning.
_won_on_defender_turn(Attacker, Here, There) :-
    _won_on_defender_turn(Attacker, Next, After), _dependent_leg(Attacker, Here, There, Next, After),
    _mid_move(Attacker, Here).
_has_winning_move(Attacker, Here, There) :-
    _won_on_defender_turn(Attacker, Next, After), _dependent_leg(Attacker, Here, There, Next, After),
    not _mid_move(Attacker, Here).

% The defender has lost if all his legs lose. The losing legs have a predicate of their own,
% because with that join inside the #count the grounder would try every pair of states.
_dependent_leg_count(Attacker, Here, There, Count) :-
    _attacks(Attacker, Defender), _depends_on_opponent(Defender), _state(Attacker, Here), _stage(Defender, There),
    Count = #count { Next, After : _dependent_leg(Defender, There, Here, Next, After) }.
_losing_defender_leg(Attacker, Here, There, Next, After) :-
    _won_on_attacker_turn(Attacker, After, Next), _dependent_leg(Defender, There, Here, Next, After),
    Defender != Attacker.
_all_defender_moves_lose(Attacker, Here, There) :-
    _dependent_leg_count(Attacker, Here, There, Count),
    #count { Next, After : _losing_defender_leg(Attacker, Here, There, Next, After) } >= Count.
