% Solves a subgame on a dense board round by round, if few rounds are enough. subgames.lp explains the terms.
% A "sweep" is one such round: a pass over the positions that finds those the attacker wins with one more move.
%
% This file is a template. chase/solving/sweeps.py replaces `attacker` and `defender` with the players, `k` with the
% number of the round, and the endings `_now` and `_before` with suffixes for this round and the previous one.
% It grounds one round at a time, for as long as _needs_next_round/2 holds. clingo alone never uses this file.
%
% Takes the predicates of subgames.lp and reachable.lp. In round k it derives:
%   _safe_on_attacker_turn_now   she is to move, and cannot win within k moves
%   _safe_on_defender_turn_now   the same with him to move
%   _newly_lost_now              he is to move, and was safe in the previous round but is not in this one
% and in the last round, for factored.lp:
%   _sweeps_solved(Attacker, Player)             Attacker's sweeps solved the subgame in which Player attacks
%   _won_by_sweeps(Attacker, Here, There, Turn)  she wins this position, which is one of those asked about
%
% The safe positions are the complement of what fixpoint.lp derives, one move at a time. Once they stop shrinking,
% she wins exactly the others. If the rounds run out first, no result is derived and factored.lp solves the subgame.
%
% No round is recursive, so the grounder stops at the defender's first safe move, where fixpoint.lp counts them all.
% Each round has its own predicates because the grounder orders a join by their sizes: it then scans the safe
% positions or the moves, whichever are fewer. _safe_on_defender_turn has the defender as an extra argument
% because the grounder matches a longer atom first.

#include "reachable.lp".

#program decide_to_sweep(attacker, defender).

% This rule decides whether the board is dense enough to sweep. It affects the time taken, and never a result.
% Counting costs about Degree*Degree for each terminal position, and a sweep about one step for each pair of states.
#defined _sweeps_solved/2.
_needs_next_round(0, attacker) :-
    _attacks(attacker, defender), not _sweeps_solved(defender, attacker),
    States = #count { There : _reachable_state(defender, There) },
    Steps  = #count { There, Next : _reachable_state(defender, There), _legal_move(defender, There, Next) },
    States > 16, Degree = Steps / States, Degree * Degree >= 2 * States.

#program first_attacker_turn(attacker, defender).

% Before the first round, the defender is safe wherever the attacker has not won already.
_safe_on_defender_turn_before(attacker, defender, Here, There) :-
    _reachable_state(attacker, Here), _reachable_state(defender, There), not _attacker_terminal(attacker, Here, There).

% On her turn he stays safe unless she can win in one move.
_has_winning_move_now(attacker, Here, There) :-
    _attacker_terminal(attacker, Next, There), _legal_move(attacker, Here, Next),
    not _defender_terminal(attacker, Here, There).
_safe_on_attacker_turn_now(attacker, Here, There) :-
    _safe_on_defender_turn_before(attacker, defender, Here, There), not _has_winning_move_now(attacker, Here, There).

#program later_attacker_turn(attacker, defender).

% She wins by moving to a position that he lost in the previous round. Earlier losses were used in earlier rounds.
% Nobody moves where he has won already, so those positions stay safe.
_has_winning_move_now(attacker, Here, There) :-
    _newly_lost_before(attacker, Next, There), _legal_move(attacker, Here, Next),
    _safe_on_attacker_turn_before(attacker, Here, There), not _defender_terminal(attacker, Here, There).
_safe_on_attacker_turn_now(attacker, Here, There) :-
    _safe_on_attacker_turn_before(attacker, Here, There), not _has_winning_move_now(attacker, Here, There).

#program defender_turn(k, attacker, defender).

% On his turn he stays safe if one of his moves is safe, or if he has won already.
_safe_on_defender_turn_now(attacker, defender, Here, There) :-
    _safe_on_defender_turn_before(attacker, defender, Here, There),
    _legal_move(defender, There, Next), _safe_on_attacker_turn_now(attacker, Here, Next).
_safe_on_defender_turn_now(attacker, defender, Here, There) :- _defender_terminal(attacker, Here, There).
_newly_lost_now(attacker, Here, There) :-
    _safe_on_defender_turn_before(attacker, defender, Here, There),
    not _safe_on_defender_turn_now(attacker, defender, Here, There).

% These rules tell whether any position that is asked about is still safe, and whether this round changed anything.
_asked_safe_now(Here, There, attacker) :-
    _asked_for_attacker(attacker, Here, There, attacker), _safe_on_attacker_turn_now(attacker, Here, There).
_asked_safe_now(Here, There, defender) :-
    _asked_for_attacker(attacker, Here, There, defender), _safe_on_defender_turn_now(attacker, defender, Here, There).
_any_asked_safe_now :- _asked_safe_now(Here, There, Turn).
_any_newly_lost_now :- _newly_lost_now(attacker, Here, There).

% If this round changed nothing, no later one will. If she wins every position that is asked about,
% he wins none of them, and that solves the other subgame too. Otherwise there are up to 16 rounds.
_last_round_now                    :- not _any_newly_lost_now.
_last_round_now                    :- not _any_asked_safe_now.
_sweeps_solved(attacker, attacker) :- _last_round_now.
_sweeps_solved(attacker, defender) :- not _any_asked_safe_now.
_needs_next_round(k, attacker)     :- not _last_round_now, k < 16.

% After the last round, she wins each position that is not safe.
_won_by_sweeps(attacker, Here, There, Turn) :-
    _last_round_now, _asked_for_attacker(attacker, Here, There, Turn), not _asked_safe_now(Here, There, Turn).
