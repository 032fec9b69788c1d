% Gives fixpoint.lp a team's moves leg by leg, so that no whole move is grounded.
% Here and There may now be stages of legs.lp. In the middle of a move,
%
%   _won_on_defender_turn   the attacker has just stepped to Here, goes on, and wins
%   _won_on_attacker_turn   the defender has just stepped to There, goes on, and the attacker wins

#include "../fixpoint.lp".
#include "../../verdict.lp".

_subgame_attacker(Attacker, Attacker)  :- _attacks(Attacker, Defender).
_attacker_state(Attacker, Here) :- _attacks(Attacker, Defender), _state(Attacker, Here).
_mid_move(Player, _side(Moved, Waiting, Memory)) :- _stage(Player, _side(Moved, Waiting, Memory)), Moved != ().
_defender_mid_move(Attacker, There) :- _attacks(Attacker, Defender), _mid_move(Defender, There).
_won_on_attacker_turn(Attacker, Here, _side(Moved, Waiting, Memory)) :-
    _all_defender_moves_lose(Attacker, Here, _side(Moved, Waiting, Memory)), Moved != ().

% --- A side whose steps do not depend on the other side
_is_independent(Player) :- player(Player), not _depends_on_opponent(Player).
_attacker_move(Attacker, Here, Next) :- _is_independent(Attacker), _attacker_state(Attacker, Here), _leg(Attacker, Here, Next, Step).
_later_leg(Attacker, Here, Next) :-
    _attacks(Attacker, Defender), _is_independent(Attacker), _mid_move(Attacker, Here), _leg(Attacker, Here, Next, Step).
_won_on_defender_turn(Attacker, Here, There) :- _won_on_defender_turn(Attacker, Next, There), _later_leg(Attacker, Here, Next).

_defender_state(Attacker, There)       :- _attacks(Attacker, Defender), _is_independent(Defender), _stage(Defender, There).
_defender_move(Attacker, There, Next)  :- _attacks(Attacker, Defender), _is_independent(Defender), _leg(Defender, There, Next, Step).
_watched_move(Attacker, There, Last) :- _defender_state(Attacker, There), Last = #max { Next : _defender_move(Attacker, There, Next) }.

% --- A side whose steps do
% _dependent_leg(Player, Stage, There, Next, After): a leg, with the other side's state before and after.
_dependent_leg(Player, Stage, There, Next, After) :-
    _depends_on_opponent(Player), _leg(Player, Stage, Next, Step), _step_outcome(Player, Step, There, After).

_won_on_defender_turn(Attacker, Here, There) :-
    _won_on_defender_turn(Attacker, Next, After), _dependent_leg(Attacker, Here, There, Next, After), _mid_move(Attacker, Here).
_has_winning_move(Attacker, Here, There) :-
    _won_on_defender_turn(Attacker, Next, After), _dependent_leg(Attacker, Here, There, Next, After), not _mid_move(Attacker, Here).

% Failed legs get a predicate of their own: inside the count, the grounder would try every pair of states.
_dependent_leg_count(Attacker, Here, There, Count) :-
    _attacks(Attacker, Defender), _depends_on_opponent(Defender), _state(Attacker, Here), _stage(Defender, There),
    Count = #count { Next, After : _dependent_leg(Defender, There, Here, Next, After) }.
_losing_defender_leg(Attacker, Here, There, Next, After) :-
    _won_on_attacker_turn(Attacker, After, Next), _dependent_leg(Defender, There, Here, Next, After), Defender != Attacker.
_all_defender_moves_lose(Attacker, Here, There) :-
    _dependent_leg_count(Attacker, Here, There, Count),
    #count { Next, After : _losing_defender_leg(Attacker, Here, There, Next, After) } >= Count.
