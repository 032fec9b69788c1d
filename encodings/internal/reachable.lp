% Finds what factored.lp and sweeps.lp can leave out before they solve a subgame. subgames.lp explains the terms.
%
% Takes _asked_position/3 and _legal_move/3 from board.lp. Derives:
%   _reachable_state(Player, State)                    the player can walk there from a position that is asked about
%   _unreachable_state(Player, State)                  the player cannot
%   _no_draws                                          no play goes on for ever, so one subgame gives every winner
%   _asked_for_attacker(Attacker, Here, There, Turn)   _asked_position/3 with the attacker's state first
%
% The winner of a position depends only on the positions that can follow it, so unreachable states cannot matter.

#include "subgames.lp".
#include "whole_moves.lp".

% Each player's reachable states are found separately, since neither player's moves depend on the other.
_reachable_state(bob, Bob; alice, Alice) :- _asked_position(Bob, Alice, Turn).
_reachable_state(Player, To)      :- _reachable_state(Player, From), _legal_move(Player, From, To).
_unreachable_state(Player, State) :- _state(Player, State), not _reachable_state(Player, State).

% There are no draws if every walk of one of the players ends.
_all_walks_end(Player, From) :-
    not _only_verdict, _reachable_state(Player, From), _all_walks_end(Player, To) : _legal_move(Player, From, To).
_no_draws :- not _only_verdict, player(Player), _all_walks_end(Player, State) : _reachable_state(Player, State).

% Each subgame is asked about the same positions.
_asked_for_attacker(alice, Alice, Bob, Turn) :- _attacks(alice, bob), _asked_position(Bob, Alice, Turn).
_asked_for_attacker(bob, Bob, Alice, Turn)   :- _attacks(bob, alice), _asked_position(Bob, Alice, Turn).
