% Vetoes on where a player may begin. A player who is left with no opening loses.
%
%   cannot_open(Player, Place)        that player may not open there
%   cannot_open(bob, Place, Alice)    nor may Bob there, once Alice has picked her place
%
% As in banned/4, a vertex of Alice's stands for any team with a cop on it.

#include "internal/hook_checks.lp".
#defined cannot_open/2.  #defined cannot_open/3.  #defined _cop_in_team/2.

_loaded("openings").
_matching_initial_state(Player, Place, State) :- _initial_state(Player, Place, State).
_matching_initial_state(alice, Cop, State)    :- _cop_in_team(Team, Cop), _initial_state(alice, Team, State).

_forbidden_opening(Player, State) :- cannot_open(Player, Place), _matching_initial_state(Player, Place, State).
_forbidden_reply(Bob, Alice) :-
    cannot_open(bob, Place, Other), _matching_initial_state(bob, Place, Bob), _matching_initial_state(alice, Other, Alice).

_illegal_start(Player) :- _has_start(Player), _opens(Player, State), _forbidden_opening(Player, State).
_illegal_start(bob)    :- _has_start(bob), _opens(bob, Bob), _opens(alice, Alice), _forbidden_reply(Bob, Alice).
error("the rules do not let this player open here", start(Player, Start)) :-
    _illegal_start(Player), start(Player, Start).

_player_argument(Player, cannot_open(Player, Place)) :- cannot_open(Player, Place).
error("only Bob opens second, so the first argument must be bob", cannot_open(Player, Place, Other)) :-
    cannot_open(Player, Place, Other), Player != bob.
_names_missing_place(cannot_open(Player, Place))     :- cannot_open(Player, Place), player(Player), not _valid_place(Player, Place).
_names_missing_place(cannot_open(bob, Place, Other)) :- cannot_open(bob, Place, Other), not _valid_place(bob, Place).
_names_missing_place(cannot_open(bob, Place, Other)) :- cannot_open(bob, Place, Other), not _valid_place(alice, Other).
