% A template, not a program: the driver fills in attacker, defender, k, _now and _before for each round.
% It is a short cut for dense boards, which settles a hunt in a few rounds, without counting.
%
% The driver grounds one round at a time while _needs_next_round holds. Each round is stratified,
% so the grounder stops at the defender's first safe step instead of looking at all of them.
% If the rounds run out, factored.lp does the hunt. Stock clingo always leaves it to that file.

% After round k:
%   _safe   with the attacker to move, the defender survives k more moves of the attacker
%   _safe_on_defender_turn   the same with the defender to move
%   _newly_lost   what was free after the previous round and is not now
% The driver turns _now and _before into the numbers of rounds. The grounder orders a join by
% the sizes of its predicates, so with new ones each round it scans the safe pairs or the steps,
% whichever are fewer. _safe_on_defender_turn repeats the defender's name because a longer atom is matched first.

#include "reachable.lp".

#program decide_to_sweep(attacker, defender).

% The one choice between dense and sparse; it changes the time taken, never a value.
% Counting costs about Degree*Degree for each goal, and a sweep about one step for each pair
% of states. So dense boards try sweeps first, for as many rounds as shallow games need.
#defined _sweeps_solved/2.
_needs_next_round(0, attacker) :-
    _attacks(attacker, defender), not _sweeps_solved(defender, attacker),
    States = #count { There : _reachable_state(defender, There) },
    Steps  = #count { There, Next : _reachable_state(defender, There), _legal_move(defender, There, Next) },
    States > 16, Degree = Steps / States, Degree * Degree >= 2 * States.

#program first_attacker_turn(attacker, defender).

% Before the first round, the defender is both safe and free everywhere but on the goals.
_safe_on_defender_turn_before(attacker, defender, Here, There) :-
    _reachable_state(attacker, Here), _reachable_state(defender, There), not _attacker_terminal(attacker, Here, There).
_has_winning_move_now(attacker, Here, There) :-
    _attacker_terminal(attacker, Next, There), _legal_move(attacker, Here, Next), not _defender_terminal(attacker, Here, There).
_safe_on_attacker_turn_now(attacker, Here, There) :- _safe_on_defender_turn_before(attacker, defender, Here, There), not _has_winning_move_now(attacker, Here, There).

#program later_attacker_turn(attacker, defender).

% The attacker strikes by stepping to where the defender has just fallen. Older falls have had their
% strikes already. Nothing moves on a refuge, so it stays safe and free.
_has_winning_move_now(attacker, Here, There) :-
    _newly_lost_before(attacker, Next, There), _legal_move(attacker, Here, Next), _safe_on_attacker_turn_before(attacker, Here, There),
    not _defender_terminal(attacker, Here, There).
_safe_on_attacker_turn_now(attacker, Here, There) :- _safe_on_attacker_turn_before(attacker, Here, There), not _has_winning_move_now(attacker, Here, There).

#program defender_turn(k, attacker, defender).

% The defender stays free as long as one step is safe.
_safe_on_defender_turn_now(attacker, defender, Here, There) :-
    _safe_on_defender_turn_before(attacker, defender, Here, There), _legal_move(defender, There, Next), _safe_on_attacker_turn_now(attacker, Here, Next).
_safe_on_defender_turn_now(attacker, defender, Here, There) :- _defender_terminal(attacker, Here, There).
_newly_lost_now(attacker, Here, There) :-
    _safe_on_defender_turn_before(attacker, defender, Here, There), not _safe_on_defender_turn_now(attacker, defender, Here, There).

_asked_safe_now(Here, There, attacker) :- _asked_for_attacker(attacker, Here, There, attacker), _safe_on_attacker_turn_now(attacker, Here, There).
_asked_safe_now(Here, There, defender)   :- _asked_for_attacker(attacker, Here, There, defender), _safe_on_defender_turn_now(attacker, defender, Here, There).
_any_asked_safe_now :- _asked_safe_now(Here, There, Turn).
_any_newly_lost_now    :- _newly_lost_now(attacker, Here, There).

% If nothing fell, nothing ever will. If the attacker has won every query, the defender wins none,
% which settles the other hunt too.
_last_round_now          :- not _any_newly_lost_now.
_last_round_now          :- not _any_asked_safe_now.
_sweeps_solved(attacker, attacker) :- _last_round_now.
_sweeps_solved(attacker, defender)   :- not _any_asked_safe_now.
_needs_next_round(k, attacker) :- not _last_round_now, k < 16.

_won_by_sweeps(attacker, Here, There, Turn) :-
    _last_round_now, _asked_for_attacker(attacker, Here, There, Turn), not _asked_safe_now(Here, There, Turn).
