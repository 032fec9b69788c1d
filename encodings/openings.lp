% Restricts where a player may begin. A player who has nowhere left to begin loses.
%
% Takes:
%   cannot_open(Player, Place)          that player may not begin there
%   cannot_open(bob, Place, Alice)      Bob may not begin there if Alice has begun on the place Alice
% Derives the same for states, which board.lp explains:
%   _forbidden_opening(Player, State)   from cannot_open/2
%   _forbidden_reply(Bob, Alice)        from cannot_open/3
%   _illegal_start(Player)              the case gives the player a start that is forbidden

#include "internal/hook_checks.lp".
#defined cannot_open/2.  #defined cannot_open/3.  #defined _cop_in_team/2.

% This fact tells main.lp that this file is present.
_loaded("openings").

% A place matches the state of a player who begins there. A vertex also matches every team that has a cop on it.
_matching_initial_state(Player, Place, State) :- _initial_state(Player, Place, State).
_matching_initial_state(alice, Cop, State)    :- _cop_in_team(Team, Cop), _initial_state(alice, Team, State).

% Each veto applies to all the states that its places match.
_forbidden_opening(Player, State) :- cannot_open(Player, Place), _matching_initial_state(Player, Place, State).
_forbidden_reply(Bob, Alice) :-
    cannot_open(bob, Place, Other),
    _matching_initial_state(bob, Place, Bob), _matching_initial_state(alice, Other, Alice).

% It is an error for a case to give a start that a veto applies to.
_illegal_start(Player) :- _has_start(Player), _opening_state(Player, State), _forbidden_opening(Player, State).
_illegal_start(bob)    :- _has_start(bob), _opening_state(bob, Bob), _opening_state(alice, Alice), _forbidden_reply(Bob, Alice).
error("the rules do not let this player open here", start(Player, Start)) :-
    _illegal_start(Player), start(Player, Start).

% The player and the places that a veto names must exist. checks.lp explains how mistakes are reported.
_player_argument(Player, cannot_open(Player, Place)) :- cannot_open(Player, Place).
error("only Bob opens second, so the first argument must be bob", cannot_open(Player, Place, Other)) :-
    cannot_open(Player, Place, Other), Player != bob.
_names_missing_place(cannot_open(Player, Place)) :-
    cannot_open(Player, Place), player(Player), not _valid_place(Player, Place).
_names_missing_place(cannot_open(bob, Place, Other)) :- cannot_open(bob, Place, Other), not _valid_place(bob, Place).
_names_missing_place(cannot_open(bob, Place, Other)) :- cannot_open(bob, Place, Other), not _valid_place(alice, Other).
