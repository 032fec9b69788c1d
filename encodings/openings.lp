% Vetoes on where a player may begin. A player who is left with no opening loses.
%
%   cannot_open(Player, Place)        that player may not open there
%   cannot_open(bob, Place, Alice)    nor may Bob there, once Alice has picked her place
%
% As in banned/4, a vertex of Alice's stands for any team with a cop on it.

#include "internal/hook_checks.lp".
#defined cannot_open/2.  #defined cannot_open/3.  #defined _cop_of/2.

_loaded("openings").
_stands_for(Player, Place, State) :- _fresh(Player, Place, State).
_stands_for(alice, Cop, State)    :- _cop_of(Team, Cop), _fresh(alice, Team, State).

_closed(Player, State) :- cannot_open(Player, Place), _stands_for(Player, Place, State).
_vetoed(Bob, Alice) :-
    cannot_open(bob, Place, Other), _stands_for(bob, Place, Bob), _stands_for(alice, Other, Alice).

_illegal_start(Player) :- _has_start(Player), _opens(Player, State), _closed(Player, State).
_illegal_start(bob)    :- _has_start(bob), _opens(bob, Bob), _opens(alice, Alice), _vetoed(Bob, Alice).
error("the rules do not let this player open here", start(Player, Start)) :-
    _illegal_start(Player), start(Player, Start).

_names(Player, cannot_open(Player, Place)) :- cannot_open(Player, Place).
error("only Bob opens second, so the first argument must be bob", cannot_open(Player, Place, Other)) :-
    cannot_open(Player, Place, Other), Player != bob.
_misses(cannot_open(Player, Place))     :- cannot_open(Player, Place), player(Player), not _exists(Player, Place).
_misses(cannot_open(bob, Place, Other)) :- cannot_open(bob, Place, Other), not _exists(bob, Place).
_misses(cannot_open(bob, Place, Other)) :- cannot_open(bob, Place, Other), not _exists(alice, Other).
